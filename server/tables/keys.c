#include "server/tables/keys.h"

#include "server/tables/ahead.h"
#include "server/tables/phase.h"
#include "server/tables/ticker.h"

#include <string.h>

#define BALLOT_TIME (SECOND / 4)
#define TURN_BASED_BALLOT_TIME (SECOND / 2)

void keys_close_ballots(Table *table)
{
    for (int number = 0; number < table_seat_count(table); number++) {
        Seat *seat = &table->seats[number];
        int winner = ballot_close(&seat->ballot, table_game(table));
        /* In a slow game a ballot can end before any tick has played the last one's tap. */
        bool unplayed = seat->elected != NO_ACTION &&
                        table_game(table)->actions[seat->elected].kind != ACTION_HOLD;
        if (winner != NO_ACTION || !unplayed)
            seat->elected = winner;
    }
}

/* A vote whose length was chosen is shown a few times a second as it goes. */
static void await_votes(Table *table)
{
    Agenda *agenda = table->agenda;
    Time next_look = agenda->now + BALLOT_TIME;
    agenda_at(agenda, &table->ballot_timer,
              table->settings->vote_ms && next_look < table->vote_ends ? next_look
                                                                       : table->vote_ends);
}

static void open_ballots(Table *table)
{
    Agenda *agenda = table->agenda;
    if (table->settings->clock != CLOCK_TIMER || agenda_holds(agenda, &table->ballot_timer))
        return;
    Time usual = table_is_turn_based(table) ? TURN_BASED_BALLOT_TIME : BALLOT_TIME;
    table->vote_ends =
        agenda->now + (table->settings->vote_ms ? table->settings->vote_ms * MILLISECOND : usual);
    await_votes(table);
}

/* Ballots follow each other until one has no votes, so a quiet table sets no timer. */
static void on_ballot_timer(Task *task)
{
    Table *table = CONTAINER_OF(task, Table, ballot_timer);
    if (table->agenda->now < table->vote_ends) {
        await_votes(table);
        table_changed(table, CHANGED_PLAY);
        return;
    }
    keys_close_ballots(table);
    for (int seat = 0; seat < table_seat_count(table); seat++)
        if (table->seats[seat].ballot.last_count.keys[0].count)
            open_ballots(table);
    if (table_is_turn_based(table))
        play_advance(table);
    table_changed(table, CHANGED_PLAY);
}

static void credit(Table *table, const Player *player)
{
    unsigned marks = table->run.marks;
    run_mark(&table->run, player->bot ? MARK_BOT : 0);
    if (run_add_contributor(&table->run, player->person, player->seat) || marks != table->run.marks)
        table_changed(table, CHANGED_PLAY | CHANGED_DETAILS);
}

/* A turn-based game refuses some moves, and nobody has played by trying one. */
static bool is_possible(const Table *table, int seat, int action)
{
    return !table_is_turn_based(table) || table_game(table)->actions[action].kind == ACTION_HINT ||
           timeline_is_legal(&table->run.timeline, &table->run.head, seat, action);
}

static PlayResult press(Table *table, Player *player, int action, KeyEvent event, int seen)
{
    Seat *seat = &table->seats[player->seat];
    bool is_vote = table->settings->control == CONTROL_VOTE;
    if (event != KEY_RELEASE && (is_vote || is_possible(table, player->seat, action)))
        credit(table, player);
    if (player->ahead) {
        ahead_keep_key(player, action, event, seen);
    } else if (!is_vote && !table_is_turn_based(table)) {
        controls_key(&seat->controls, &player->pressed_actions, action, event);
    } else if (event != KEY_RELEASE && is_vote) {
        ballot_cast(&seat->ballot, &player->vote, action);
        open_ballots(table);
    } else if (event != KEY_RELEASE) {
        return play_move(table, player->seat, action);
    }
    return PLAY_STILL;
}

PlayResult keys_receive(Player *player, const char *key, KeyEvent event, int seen, bool may_start)
{
    Table *table = player->table;
    int action = game_find_action(table_game(table), key);
    bool starts = table->phase.now == PHASE_READY && event != KEY_RELEASE && may_start &&
                  (action != NO_ACTION || strcmp(key, "space") == 0);
    if (player->cut_off || viewer_is_reviewing(player->viewer) ||
        !(starts || phase_is_moving(table)))
        return PLAY_STILL;
    bool is_early = table_is_turn_based(table) && table->phase.now != PHASE_RUNNING;
    PlayResult result =
        action == NO_ACTION || is_early ? PLAY_STILL : press(table, player, action, event, seen);
    if (result == PLAY_MOVED)
        table_changed(table, CHANGED_PLAY);
    if (starts)
        play_start(table);
    return result;
}

void keys_click(Player *player, Point cell)
{
    const Game *game = table_game(player->table);
    SeatInput input = {0};
    if (game->click)
        game->click(player->table->run.head.state, cell, &input);
    for (int i = 0; i < input.tap_count; i++)
        keys_receive(player, game->actions[input.taps[i]].keys[0], KEY_TAP, 0, false);
}

bool keys_is_hint(const Table *table, const char *key)
{
    int action = game_find_action(table_game(table), key);
    return action != NO_ACTION && table_game(table)->actions[action].kind == ACTION_HINT;
}

void keys_let_go(Player *player)
{
    if (player->seat == NO_SEAT)
        return;
    Seat *seat = &player->table->seats[player->seat];
    if (player->ahead)
        player->ahead->key_count = 0;
    controls_let_go(&seat->controls, &player->pressed_actions);
    ballot_withdraw(&seat->ballot, &player->vote);
}

void keys_release_all(Table *table)
{
    LIST_FOR_EACH (link, &table->players)
        keys_let_go(CONTAINER_OF(link, Player, in_table));
    for (int number = 0; number < table_seat_count(table); number++) {
        Seat *seat = &table->seats[number];
        controls_forget(&seat->controls);
        ballot_discard(&seat->ballot);
        seat->elected = NO_ACTION;
    }
    agenda_cancel(table->agenda, &table->ballot_timer);
    agenda_cancel(table->agenda, &table->turn_deadline);
    table->turn++;
    table->moves_made = 0;
}

void keys_init(Table *table)
{
    table->ballot_timer = (Task){.run = on_ballot_timer};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        table->seats[seat].controls = (Controls){.game = table_game(table)};
        table->seats[seat].elected = NO_ACTION;
    }
}
