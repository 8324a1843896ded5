#include "server/net/port_owner.h"

#include "common/base.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LINE_SIZE = 256, PROGRAM_NAME_SIZE = 32, HEX = 16, DECIMAL = 10 };

/* The inode of the socket that listens on `port` in one of /proc/net's tables, or 0. */
static ino_t find_socket(const char *table, int port)
{
    enum { LOCAL_ADDRESS = 1, STATE = 3, INODE = 9, COLUMNS };
    FILE *file = fopen(table, "r");
    if (!file)
        return 0;
    ino_t inode = 0;
    for (char line[LINE_SIZE]; !inode && fgets(line, sizeof line, file);) {
        char *columns[COLUMNS] = {0};
        char *rest = NULL;
        for (int i = 0; i < COLUMNS; i++)
            columns[i] = strtok_r(i ? NULL : line, " ", &rest);
        const char *colon = columns[INODE] ? strchr(columns[LOCAL_ADDRESS], ':') : NULL;
        if (colon && strtol(colon + 1, NULL, HEX) == port && strcmp(columns[STATE], "0A") == 0)
            inode = strtoul(columns[INODE], NULL, DECIMAL);
    }
    fclose(file);
    return inode;
}

static long find_process(ino_t inode)
{
    glob_t descriptors = {0};
    long process = 0;
    glob("/proc/[0-9]*/fd/*", GLOB_NOSORT, NULL, &descriptors);
    for (size_t i = 0; i < descriptors.gl_pathc && !process; i++) {
        struct stat status;
        const char *path = descriptors.gl_pathv[i];
        if (stat(path, &status) == 0 && S_ISSOCK(status.st_mode) && status.st_ino == inode)
            process = strtol(path + strlen("/proc/"), NULL, DECIMAL);
    }
    globfree(&descriptors);
    return process;
}

const char *port_owner(int port, char owner[PORT_OWNER_SIZE])
{
    ino_t inode = find_socket("/proc/net/tcp", port);
    if (!inode)
        inode = find_socket("/proc/net/tcp6", port);
    long process = inode ? find_process(inode) : 0;
    char path[LINE_SIZE];
    char name[PROGRAM_NAME_SIZE];
    snprintf(path, sizeof path, "/proc/%ld/comm", process);
    FILE *file = fopen(path, "r");
    if (file && fgets(name, sizeof name, file))
        snprintf(owner, PORT_OWNER_SIZE, "%.*s (process %ld)", (int)strcspn(name, "\n"), name,
                 process);
    else
        snprintf(owner, PORT_OWNER_SIZE, "another program");
    if (file)
        fclose(file);
    return owner;
}
