#include "server/cups/refreshing.h"

#include "server/cups/cup_table.h"

#define REST (4 * MILLISECOND)

enum { TABLES_AT_A_TIME = 64 };

static void on_due(Task *task)
{
    Cup *cup = CONTAINER_OF(task, Cup, refreshing);
    for (int done = 0; done < TABLES_AT_A_TIME && cup->stale_tables.first; done++) {
        CupTable *table = CONTAINER_OF(cup->stale_tables.first, CupTable, in_stale);
        list_remove(&cup->stale_tables, &table->in_stale);
        cup_table_refresh(table, table->has_news);
    }
    if (cup->stale_tables.first)
        agenda_at(cup->screen->agenda, task, cup->screen->agenda->now + REST);
}

static void put_in_line(CupTable *table, bool has_news)
{
    List *stale = &table->cup->stale_tables;
    bool waits = list_holds(stale, &table->in_stale);
    table->has_news = has_news || (waits && table->has_news);
    if (!waits)
        list_append(stale, &table->in_stale);
}

void refreshing_begin(Cup *cup, bool has_news)
{
    Agenda *agenda = cup->screen->agenda;
    LIST_FOR_EACH (link, &cup->tables)
        if (cup->tables.count < LARGE_CUP)
            cup_table_refresh(cup_table_at(link), has_news);
        else
            put_in_line(cup_table_at(link), has_news);
    cup->refreshing.run = on_due;
    if (cup->stale_tables.first && !agenda_holds(agenda, &cup->refreshing))
        agenda_at(agenda, &cup->refreshing, agenda->now);
}
