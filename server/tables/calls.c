#include "server/tables/calls.h"

void calls_send(const Tables *tables, const Player *player, const char *text)
{
    Outlet *outlet = player->viewer->outlet;
    if (player->bot || player == tables->actor || !outlet || outlet->behind)
        return;
    cJSON *event = protocol_message("call");
    json_add_text(event, "text", text);
    Buffer line = {0};
    json_finish_line(&line, event);
    outlet->write(outlet, line.bytes, line.size);
    buffer_free(&line);
}

static bool can_move(const Table *table, int seat)
{
    const GameAction *actions = table_game(table)->actions;
    for (int action = 0; action < GAME_MAX_ACTIONS && actions[action].label; action++)
        if (actions[action].kind == ACTION_TAP &&
            timeline_is_legal(&table->run.timeline, &table->run.head, seat, action))
            return true;
    return false;
}

/* A pause changes nobody's turn. */
void calls_note_movers(Table *table)
{
    if (table_seat_count(table) == 1 || !table_is_turn_based(table) ||
        table->phase.now == PHASE_PAUSED)
        return;
    for (int number = 0; number < table_seat_count(table); number++) {
        Seat *seat = &table->seats[number];
        bool could_move = seat->can_move;
        seat->can_move = table->phase.now == PHASE_RUNNING && can_move(table, number);
        if (could_move || !seat->can_move || table->players.count == seat->players.count)
            continue;
        LIST_FOR_EACH (link, &seat->players)
            calls_send(table->shared, CONTAINER_OF(link, Player, in_seat), "Your move");
    }
}
