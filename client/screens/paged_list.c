#include "client/screens/paged_list.h"

void paged_list_open(App *app, const ScreenType *type, void (*fetch)(Screen *screen))
{
    PagedList *list = screen_open(app, type);
    list->fetch = fetch;
    fetch(&list->screen);
}

const cJSON *paged_list_selection(const Screen *screen)
{
    const PagedList *list = (const PagedList *)screen;
    return cJSON_GetArrayItem(list->rows, list->selected);
}

static void move(Screen *screen, int by)
{
    PagedList *list = (PagedList *)screen;
    list->selected = wrap_int(list->selected + by, max_int(1, cJSON_GetArraySize(list->rows)));
}

void paged_list_move_up(Screen *screen)
{
    move(screen, -1);
}

void paged_list_move_down(Screen *screen)
{
    move(screen, 1);
}

static void turn_page(Screen *screen, int by)
{
    PagedList *list = (PagedList *)screen;
    int pages = max_int(0, list->total - 1) / PAGE_ROWS + 1;
    list->offset = wrap_int(list->offset / PAGE_ROWS + by, pages) * PAGE_ROWS;
    list->fetch(screen);
}

void paged_list_page_back(Screen *screen)
{
    turn_page(screen, -1);
}

void paged_list_page_on(Screen *screen)
{
    turn_page(screen, 1);
}

bool paged_list_has_pages(const Screen *screen)
{
    return ((const PagedList *)screen)->total > PAGE_ROWS ||
           ((const PagedList *)screen)->offset > 0;
}

void paged_list_release(Screen *screen)
{
    cJSON_Delete(((PagedList *)screen)->rows);
}
