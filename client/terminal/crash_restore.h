/* Gives the user a working terminal back if the program crashes. */
#pragma once

#include <termios.h>

/* On a fatal signal: write `restore`, set `modes`, and let the signal take its course. */
void crash_restore_arm(const struct termios *modes, const char *restore);
void crash_restore_disarm(void);
