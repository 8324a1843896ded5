#include "server/hangup.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* A bit for each standard stream that is a working terminal, and one for the controlling one. */
static unsigned find_terminals(void)
{
    int controlling = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    unsigned found = controlling >= 0;
    if (controlling >= 0)
        close(controlling);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        found = found << 1 | (unsigned)isatty(stream);
    return found;
}

/* `nohup` starts a program with the signal ignored. */
Hangup hangup_init(void)
{
    struct sigaction inherited;
    sigaction(SIGHUP, NULL, &inherited);
    return (Hangup){inherited.sa_handler == SIG_IGN ? 0 : find_terminals()};
}

bool hangup_terminal_is_gone(const Hangup *hangup)
{
    return hangup->terminals & ~find_terminals();
}
