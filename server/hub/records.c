#include "server/hub/records.h"

#include "server/games/list.h"

#define SHELF_LIFE (10 * SECOND)

typedef struct {
    Job job;
    Records *records;
    const Agenda *agenda;
    TopScores games[GAMES_WITH_RECORDS];
} Reading;

static int count_games(void)
{
    return min_int(games_count(), GAMES_WITH_RECORDS);
}

static void read_boards(Job *job, Database *database)
{
    for (int i = 0; i < count_games(); i++) {
        TopScores *top = &((Reading *)job)->games[i];
        BoardKey key = {games_at(i)->id, games_at(i)->rules, board_names[BOARD_SOLO], ""};
        top->count = boards_top(database, &key, top->rows, RECORDS_PER_GAME);
        while (top->count == 0 && --key.rules >= 1) {
            top->count = boards_top(database, &key, top->rows, RECORDS_PER_GAME);
            top->is_earlier = top->count > 0;
        }
    }
}

static void on_read(Job *job)
{
    const Reading *reading = (Reading *)job;
    if (!job->failed)
        memcpy(reading->records->games, reading->games, sizeof reading->games);
    reading->records->read_again_at = reading->agenda->now + SHELF_LIFE;
}

const TopScores *records_of(Records *records, Store *store, Agenda *agenda, const Game *game)
{
    static const TopScores none;
    if (store && agenda->now >= records->read_again_at) {
        Reading *reading = must_alloc(sizeof *reading);
        *reading = (Reading){{.work = read_boards, .done = on_read}, records, .agenda = agenda};
        records->read_again_at = NEVER;
        store_read(store, &reading->job);
    }
    for (int i = 0; i < count_games(); i++)
        if (games_at(i) == game)
            return &records->games[i];
    return &none;
}
