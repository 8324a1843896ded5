#include "server/admin/socket.h"

#include "common/buffer.h"
#include "server/store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

typedef int Attach(int socket, const struct sockaddr *address, socklen_t size);

/* A socket's path holds about 100 bytes. Where there is /proc, a longer one goes through that. */
static int open_with(const char *folder, Attach *attach)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int handle = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle < 0)
        return -1;
    size_t most = sizeof address.sun_path;
    if ((size_t)snprintf(address.sun_path, most, "%s/" FOLDER_SOCKET, folder) >= most)
        snprintf(address.sun_path, most, "/proc/self/fd/%d/" FOLDER_SOCKET, handle);
    int made = socket(AF_UNIX, SOCK_STREAM, 0);
    bool attached = made >= 0 && attach(made, (struct sockaddr *)&address, sizeof address) == 0;
    int error = errno;
    close(handle);
    if (!attached && made >= 0)
        close(made);
    errno = error;
    return attached ? made : -1;
}

static int bind_privately(int socket, const struct sockaddr *address, socklen_t size)
{
    mode_t before = umask(S_IXUSR | S_IRWXG | S_IRWXO);
    int result = bind(socket, address, size);
    umask(before);
    return result;
}

int admin_socket_bind(const char *folder)
{
    admin_socket_remove(folder);
    return open_with(folder, bind_privately);
}

int admin_socket_connect(const char *folder)
{
    return open_with(folder, connect);
}

void admin_socket_remove(const char *folder)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/" FOLDER_SOCKET, folder);
    unlink(path.bytes);
    buffer_free(&path);
}
