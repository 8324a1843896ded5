/* A list that the server gives a page at a time, for a screen that begins with a PagedList. */
#pragma once

#include "client/screens/screen.h"

typedef struct {
    Screen screen;
    void (*fetch)(Screen *screen); /* asks for the page at `offset` */
    cJSON *rows;                   /* of that page; NULL until the first reply */
    int total, offset;
    int selected, first; /* of those rows: the chosen one, and the top one in view */
} PagedList;

/* Opens such a screen, and fetches its first page. */
void paged_list_open(App *app, const ScreenType *type, void (*fetch)(Screen *screen));
/* The selected row, or NULL. */
const cJSON *paged_list_selection(const Screen *screen);

/* For the screen's bindings. Each goes round at the end. */
void paged_list_move_up(Screen *screen);
void paged_list_move_down(Screen *screen);
void paged_list_page_back(Screen *screen);
void paged_list_page_on(Screen *screen);
bool paged_list_has_pages(const Screen *screen);

/* For the screen's type. */
void paged_list_release(Screen *screen);
