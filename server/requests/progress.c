/* How the caller is doing at one game. */

#include "server/games/list.h"
#include "server/hub/results.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"

typedef struct {
    Job job;
    const Game *game;
    char day[DAY_SIZE];

    PersonalBest bests[BOARD_TEAM + 1];
    PersonalBest earlier_bests[BOARD_TEAM + 1]; /* where there is none of those */
    int streak;
} Record;

/* Under any version of the rules. */
static bool ranked_that_day(Database *database, const Record *record, int days_ago)
{
    char day[DAY_SIZE];
    daily_day_before(record->day, days_ago, day);
    for (int rules = games_find(record->game->id)->rules; rules >= 1; rules--) {
        BoardKey key = {record->game->id, rules, board_names[BOARD_DAILY], day};
        if (boards_best_of(database, &key, &record->job.payer.user).run[0])
            return true;
    }
    return false;
}

/* A streak isn't broken until today is over. */
static void read_record(Job *job, Database *database)
{
    Record *record = (Record *)job;
    for (int board = 0; board < COUNT_OF(record->bests); board++) {
        BoardKey key = {record->game->id, record->game->rules, board_names[board],
                        board == BOARD_DAILY ? record->day : ""};
        record->bests[board] = boards_best_of(database, &key, &record->job.payer.user);
        if (!record->bests[board].run[0])
            record->earlier_bests[board] =
                boards_earlier_best_of(database, &key, &record->job.payer.user);
    }
    record->streak = ranked_that_day(database, record, 0);
    for (int days_ago = 1; ranked_that_day(database, record, days_ago); days_ago++)
        record->streak++;
}

static void reply_with_record(Request *request)
{
    const Record *record = (Record *)request->job;
    cJSON *bests = cJSON_AddObjectToObject(request->reply, "bests");
    cJSON *earlier_bests = cJSON_AddObjectToObject(request->reply, "earlier_bests");
    for (int board = 0; board < COUNT_OF(record->bests); board++) {
        results_add_best(bests, board_names[board], &record->bests[board]);
        results_add_best(earlier_bests, board_names[board], &record->earlier_bests[board]);
    }
    json_add_int(request->reply, "streak", record->streak);
    json_add_text(request->reply, "day", record->day);
    cJSON_AddBoolToObject(
        request->reply, "daily_spent",
        daily_is_spent(request->hub, record->day, record->game, &record->job.payer.user));
    json_add_int(request->reply, "next_day", daily_end_of(record->day));
}

void handle_progress(Request *request)
{
    Record asked = {{.work = read_record}, .game = room_fields_read_game(request)};
    room_fields_read_day(request, asked.day);
    if (request->refused || !request_await_own_writes(request))
        return;
    request_await(request, must_copy(&asked, sizeof asked), reply_with_record);
    store_read(request->hub->store, request->job);
}
