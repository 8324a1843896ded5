#include "server/tables/seats.h"

#include "server/tables/ahead.h"
#include "server/tables/keys.h"
#include "server/tables/phase.h"
#include "server/tables/ticker.h"
#include "server/tables/time_machine.h"

int seats_emptiest(const Table *table, int count)
{
    int best = 0;
    for (int seat = 1; seat < count; seat++)
        if (table->seats[seat].players.count < table->seats[best].players.count)
            best = seat;
    return best;
}

bool seats_any_free(const Table *table)
{
    return table->seats[seats_emptiest(table, table_seat_count(table))].players.count == 0;
}

/* In anyone else's game, it is a bot's first key that counts. */
static void mark_if_bots_own(const Player *player)
{
    Table *table = player->table;
    bool is_own = table->players.count == 1 && table->run.contributor_count == 0;
    if (player->bot && is_own && run_mark(&table->run, MARK_BOT))
        table_changed(table, CHANGED_PLAY);
}

void seats_sit_down(Table *table, Player *player, int number)
{
    Seat *seat = &table->seats[number];
    if (player->table != table || table->settings->kind == ROOM_CUP)
        player->moved_until = table->turn;
    player->table = table;
    player->seat = number;
    list_append(&table->players, &player->in_table);
    list_append(&seat->players, &player->in_seat);
    table->has_news |= seat->players.count == 1;
    seat->present += !player->cut_off;
    if (player->cut_off)
        seat->deserted_at = table->agenda->now;
    mark_if_bots_own(player);
}

static void step_away(Player *player)
{
    Table *table = player->table;
    Seat *seat = &table->seats[player->seat];
    keys_let_go(player);
    if (--seat->present == 0) {
        seat->deserted_at = table->agenda->now;
        controls_forget(&seat->controls);
    }
    if (table_present_players(table) == 0 && phase_is_moving(table) &&
        table->settings->kind != ROOM_CUP)
        time_machine_freeze(table);
}

void seats_stand_up(Player *player)
{
    if (player->seat == NO_SEAT)
        return;
    Seat *seat = &player->table->seats[player->seat];
    if (!player->cut_off)
        step_away(player);
    if (player->ahead)
        ahead_end(seat);
    player->table->has_news |= !player->in_seat.previous;
    list_remove(&player->table->players, &player->in_table);
    list_remove(&seat->players, &player->in_seat);
    player->seat = NO_SEAT;
}

/* The turns that went by meanwhile don't count as missed. */
static void come_back(Player *player)
{
    Table *table = player->table;
    table->seats[player->seat].present++;
    if (player->moved_until < table->turn)
        player->moved_until = table->turn;
}

void seats_set_cut_off(Player *player, bool cut_off)
{
    bool counts = player->cut_off != cut_off && player->seat != NO_SEAT;
    player->cut_off = cut_off;
    if (counts && cut_off)
        step_away(player);
    else if (counts)
        come_back(player);
}
