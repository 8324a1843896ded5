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
} rescue;

static void on_fatal_signal(int number)
{
    ssize_t written = write(STDOUT_FILENO, rescue.restore, strlen(rescue.restore));
    (void)written;
    tcsetattr(STDOUT_FILENO, TCSANOW, &rescue.modes);
    rescue_disarm();
    raise(number);
}

void rescue_arm(const struct termios *modes, const char *restore)
{
    rescue.modes = *modes;
    snprintf(rescue.restore, sizeof rescue.restore, "%s", restore);
    struct sigaction action = {.sa_handler = on_fatal_signal};
    for (int i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, &rescue.before[i]);
}

void rescue_disarm(void)
{
    for (int i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &rescue.before[i], NULL);
}
