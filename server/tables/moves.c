#include "server/tables/moves.h"

#include "server/tables/keys.h"
#include "server/tables/ticker.h"

enum { USUAL_TURN_MS = 500, MISSES_FORGIVEN = 4 };

static void end_turn(Task *task)
{
    Table *table = CONTAINER_OF(task, Table, turn_deadline);
    agenda_cancel(table->agenda, task);
    keys_close_ballots(table);
    if (play_advance(table) == PLAY_THINKING) {
        agenda_soon(table->agenda, task);
        return;
    }
    table->turn++;
    table->moves_made = 0;
    table_changed(table, CHANGED_PLAY);
}

void moves_init(Table *table)
{
    table->turn_deadline = (Task){.run = end_turn, .payer = &table->payer};
}

bool moves_has_moved(const Player *player)
{
    return player->moved_until > player->table->turn;
}

/* A cup doesn't keep waiting for a bot that hangs, or that has stopped because it is out. */
static bool is_turn_complete(const Table *table)
{
    if (table->settings->kind != ROOM_CUP)
        return table->moves_made >= table_present_players(table);
    GameOutcome outcome = run_outcome(&table->run);
    LIST_FOR_EACH (link, &table->players) {
        const Player *player = CONTAINER_OF(link, Player, in_table);
        bool hangs = table->turn - player->moved_until >= MISSES_FORGIVEN;
        if (!moves_has_moved(player) && !player->cut_off && !hangs && !outcome.out[player->seat])
            return false;
    }
    return true;
}

Time moves_allowed_at(const Table *table)
{
    return table->settings->max_hz ? table->moved_at + SECOND / table->settings->max_hz : 0;
}

/* A press that is released at once counts for exactly one tick. */
void moves_take(Player *player, const int actions[], int count)
{
    Table *table = player->table;
    Agenda *agenda = table->agenda;
    player->moved_until = table->turn + 1;
    for (int i = 0; i < count; i++) {
        const char *key = table_game(table)->actions[actions[i]].keys[0];
        keys_receive(player, key, KEY_PRESS, 0, false);
        keys_receive(player, key, KEY_RELEASE, 0, false);
    }
    int ms = table->settings->turn_ms ? table->settings->turn_ms : USUAL_TURN_MS;
    table->moves_made++;
    if (is_turn_complete(table))
        end_turn(&table->turn_deadline);
    else if (table->moves_made == 1)
        agenda_at(agenda, &table->turn_deadline, agenda->now + ms * MILLISECOND);
}
