#include "server/hub/records.h"

#include "server/games/list.h"
#include "server/store/boards.h"
#include "server/store/store.h"
#include "server/tables/ranking.h"

#define SHELF_LIFE (10 * SECOND)

typedef struct {
    Job job;
    Records *records;
    Agenda *agenda;
    BoardKey keys[MOST_RECORDS];
    int scores[MOST_RECORDS];
} Reading;

static int count_games(void)
{
    return min_int(games_count(), MOST_RECORDS);
}

static void read_scores(Job *job, Database *database)
{
    Reading *reading = (Reading *)job;
    for (int i = 0; i < MOST_RECORDS && reading->keys[i].game; i++)
        reading->scores[i] = (int)-boards_best_sort_key(database, &reading->keys[i]);
}

static void on_read(Job *job)
{
    const Reading *reading = (Reading *)job;
    if (!job->failed)
        memcpy(reading->records->scores, reading->scores, sizeof reading->scores);
    reading->records->read_again_at = reading->agenda->now + SHELF_LIFE;
}

static void read_again(Records *records, Store *store, Agenda *agenda)
{
    Reading *reading = must_alloc(sizeof *reading);
    *reading = (Reading){{.work = read_scores, .done = on_read}, records, .agenda = agenda};
    for (int i = 0; i < count_games(); i++)
        reading->keys[i] =
            (BoardKey){games_at(i)->id, games_at(i)->rules, board_names[BOARD_SOLO], ""};
    records->read_again_at = NEVER;
    store_read(store, &reading->job);
}

int records_to_beat(Records *records, Store *store, const Table *table)
{
    const Game *game = table_game(table);
    if (!store || game->low_score_wins ||
        ranking_of(&table->run, table->settings).board != BOARD_SOLO)
        return 0;
    if (table->agenda->now >= records->read_again_at)
        read_again(records, store, table->agenda);
    for (int i = 0; i < count_games(); i++)
        if (games_at(i) == game)
            return records->scores[i];
    return 0;
}
