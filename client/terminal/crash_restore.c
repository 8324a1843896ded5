#include "client/terminal/crash_restore.h"

#include "common/base.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { RESTORE_SIZE = 256 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

/* Global, because a signal handler takes no argument. */
static struct {
    struct termios modes;
    char restore[RESTORE_SIZE];
    struct sigaction before[COUNT_OF(fatal_signals)];
} saved;

static void on_fatal_signal(int number)
{
    ssize_t written = write(STDOUT_FILENO, saved.restore, strlen(saved.restore));
    (void)written;
    tcsetattr(STDOUT_FILENO, TCSANOW, &saved.modes);
    crash_restore_disarm();
    raise(number);
}

void crash_restore_arm(const struct termios *modes, const char *restore)
{
    saved.modes = *modes;
    snprintf(saved.restore, sizeof saved.restore, "%s", restore);
    struct sigaction action = {.sa_handler = on_fatal_signal};
    for (int i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, &saved.before[i]);
}

void crash_restore_disarm(void)
{
    for (int i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &saved.before[i], NULL);
}
