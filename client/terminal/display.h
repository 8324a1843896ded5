/* Output, through ncurses, which writes only the cells that changed. A process has one display. */
#pragma once

#include "client/terminal/surface.h"

typedef struct {
    void *curses;
    int colours;
    Surface surface;
} Display;

/* Takes over standard output until display_close, or a crash. Handle SIGINT, SIGTERM, SIGTSTP and
 * SIGWINCH before this call: ncurses claims whichever is still free. */
bool display_open(Display *display, bool ascii, Problem *problem);
void display_close(Display *display);

/* Hands the terminal back as it was found, and takes it again. */
void display_leave(void);
void display_enter(void);
/* Adopts the terminal's present size. The next picture is painted afresh. */
void display_refit(void);

/* A blank picture to draw on, and then to show. */
Area display_begin(Display *display);
void display_show(const Display *display);
