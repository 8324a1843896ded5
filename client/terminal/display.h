/* Output, through ncurses, which writes only the cells that changed. A process has one display. */
#pragma once

#include "client/terminal/surface.h"

typedef enum { BACKGROUND_AUTO, BACKGROUND_DARK, BACKGROUND_LIGHT } Background;

/* What the user has asked for. */
typedef struct {
    bool ascii;
    Background background;
} Look;

typedef struct {
    void *curses;
    int colours;
    Look look;
    bool light;               /* the background is, as far as we know */
    const char *only_drawing; /* the lines, blocks and symbols that it can show; NULL for all */
    Surface surface;
} Display;

/* Takes over standard output until display_close, or a crash. Handle SIGINT, SIGTERM, SIGTSTP and
 * SIGWINCH before this call: ncurses claims whichever is still free. */
bool display_open(Display *display, Look look, Problem *problem);
void display_close(Display *display);

/* Hands the terminal back as it was found, and takes it again. */
void display_leave(void);
void display_enter(const Display *display);
/* ANSWER_RECEIPT will follow once all before this is on screen. */
void display_ask_receipt(void);
/* Stops reports of keys and the mouse. ANSWER_DONE will follow the last that is on its way. */
void display_hush(void);
void display_ring(void);
/* Adopts the terminal's present size. The next picture is painted afresh. */
void display_refit(void);

/* A blank picture to draw on, and then to show. */
Area display_begin(Display *display);
void display_show(const Display *display);
