/* The host's end of the admin socket. A backup or a restore needs no server, and is done here. */
#include "common/atomic_file.h"
#include "server/admin/socket.h"
#include "server/commands/commands.h"
#include "server/store/backup.h"
#include "server/store/folder.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 30, PATIENCE_WITH_RUNS = 600, CHUNK_BYTES = 4096 };

static bool is_about_runs(const char *order)
{
    return strcmp(order, "remove") == 0 || strcmp(order, "delete") == 0;
}

static bool check_usage(const Config *config, Problem *problem)
{
    static const struct {
        const char *order, *usage;
        bool has_operand;
    } orders[] = {{"status", "[--json]", false},
                  {"ban", "NAME | --address NAME | --address ADDRESS", true},
                  {"unban", "NAME", true},
                  {"remove", "RUN | --name NAME", true},
                  {"delete", "RUN | --name NAME", true},
                  {"open", "", false},
                  {"close", "", false},
                  {"backup", "FILE", true},
                  {"restore", "FILE", true}};
    if (config->operand_count == 0)
        return problem_set(problem, "admin needs one of " ADMIN_ORDERS);
    const char *order = config->operands[0];
    bool by_name = config->name && is_about_runs(order);
    bool flags_fit = (!config->name || by_name) &&
                     (!config->json || strcmp(order, "status") == 0) &&
                     (!config->whole_address || strcmp(order, "ban") == 0);
    for (int i = 0; i < COUNT_OF(orders); i++)
        if (strcmp(order, orders[i].order) == 0)
            return (flags_fit &&
                    config->operand_count == 1 + (orders[i].has_operand && !by_name)) ||
                   problem_set(problem, "usage: arcade-server admin %s%s%s", order,
                               orders[i].usage[0] ? " " : "", orders[i].usage);
    return problem_set(problem, "admin does " ADMIN_ORDERS ", not '%s'", order);
}

static cJSON *order_of(const Config *config)
{
    const char *order = config->operands[0];
    cJSON *fields = cJSON_CreateObject();
    json_add_text(fields, "order", order);
    cJSON_AddBoolToObject(fields, "json", config->json);
    cJSON_AddBoolToObject(fields, "address", config->whole_address);
    if (config->name)
        json_add_text(fields, "name", config->name);
    else if (config->operand_count > 1)
        json_add_text(fields, is_about_runs(order) ? "run" : "name", config->operands[1]);
    return fields;
}

/* NULL if no whole reply comes. */
static cJSON *exchange(int socket, const Config *config)
{
    Buffer text = {0};
    json_finish_line(&text, order_of(config));
    signal(SIGPIPE, SIG_IGN);
    struct timeval patience = {.tv_sec = is_about_runs(config->operands[0]) ? PATIENCE_WITH_RUNS
                                                                            : PATIENCE_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    atomic_file_write_all(socket, text.bytes);
    buffer_truncate(&text, 0);
    char chunk[CHUNK_BYTES];
    for (ssize_t size; (size = read(socket, chunk, sizeof chunk)) > 0;)
        buffer_add(&text, chunk, size);
    JsonError error;
    cJSON *reply = json_parse(buffer_text(&text), text.size, MAX_JSON_DEPTH, &error);
    buffer_free(&text);
    return reply;
}

static bool ask_server(const char *folder, const Config *config, Problem *problem)
{
    int socket = admin_socket_connect(folder);
    if (socket < 0 && (errno == ENOENT || errno == ECONNREFUSED))
        return problem_set(problem, "no server is running on %s; is --data right?", folder);
    if (socket < 0)
        return problem_set(problem, "can't reach the server on %s: %s; run this as its user",
                           folder, strerror(errno));
    cJSON *reply = exchange(socket, config);
    close(socket);
    const char *text = json_text(reply, "text", NULL);
    bool done =
        text ? fputs(text, stdout) >= 0
             : problem_set(problem, "%s", json_text(reply, "error", "the server didn't answer"));
    cJSON_Delete(reply);
    return done;
}

/* The copy is made here rather than by the server, which may have no right to write there. */
static bool back_up(const char *folder, const char *path, Problem *problem)
{
    if (!backup_make(folder, path, problem))
        return false;
    printf("backed up to %s\n", path);
    return true;
}

static bool restore(const char *folder, const char *path, Problem *problem)
{
    Buffer report = {0};
    bool done = backup_restore(folder, path, &report, problem);
    fputs(buffer_text(&report), stdout);
    buffer_free(&report);
    return done;
}

int command_admin(const Config *config)
{
    Problem problem;
    if (!check_usage(config, &problem))
        return command_fail(&problem, EXIT_USAGE);
    const char *order = config->operands[0];
    const char *operand = config->operand_count > 1 ? config->operands[1] : "";
    Buffer folder = {0};
    bool done = folder_find(config->data, &folder, &problem) &&
                (strcmp(order, "backup") == 0    ? back_up(folder.bytes, operand, &problem)
                 : strcmp(order, "restore") == 0 ? restore(folder.bytes, operand, &problem)
                                                 : ask_server(folder.bytes, config, &problem));
    buffer_free(&folder);
    return done ? EXIT_SUCCESS : command_fail(&problem, EXIT_FAILURE);
}
