#include "client/terminal/password.h"

#include <signal.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

static void interrupt_reading(int number)
{
    (void)number;
}

/* Ctrl-C ends the line instead of the process, so the echo always comes back. */
bool password_ask(const char *prompt, char *password, size_t size)
{
    struct termios usual;
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return false;
    struct termios quiet = usual;
    quiet.c_lflag = (usual.c_lflag | ICANON) & ~(ECHO | ISIG);
    quiet.c_cc[VEOL] = usual.c_cc[VINTR];
    struct sigaction before;
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = interrupt_reading}, &before);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &quiet);
    fputs(prompt, stderr);
    ssize_t count = read(STDIN_FILENO, password, size);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual);
    sigaction(SIGTERM, &before, NULL);
    fputs("\n", stderr);
    bool entered = count > 0 && password[count - 1] == '\n';
    password[entered ? count - 1 : 0] = '\0';
    return entered;
}
