#include "server/tables/moves.h"

#include "server/tables/keys.h"
#include "server/tables/ticker.h"

enum { USUAL_TURN_MS = 500 };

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
    if (++table->moves_made >= table_present_players(table))
        end_turn(&table->turn_deadline);
    else if (table->moves_made == 1)
        agenda_at(agenda, &table->turn_deadline, agenda->now + ms * MILLISECOND);
}
