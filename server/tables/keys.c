#include "server/tables/keys.h"

#include "server/rooms/changes.h"
#include "server/tables/ahead.h"

#include <string.h>

#define BALLOT_TIME (SECOND / 4)
#define TURN_BASED_BALLOT_TIME (SECOND / 2)

void keys_close_ballots(Room *room)
{
    for (int number = 0; number < room_seat_count(room); number++) {
        Seat *seat = &room->seats[number];
        int winner = ballot_close(&seat->ballot, room_game(room));
        /* In a slow game a round can end before any tick has played the last one's tap. */
        bool unplayed = seat->elected != NO_ACTION &&
                        room_game(room)->actions[seat->elected].kind != ACTION_HOLD;
        if (winner != NO_ACTION || !unplayed)
            seat->elected = winner;
    }
}

/* A vote whose length was chosen is shown a few times a second as it goes. */
static void await_votes(Room *room)
{
    Agenda *agenda = room->context->agenda;
    Time next_look = agenda->now + BALLOT_TIME;
    agenda_at(agenda, &room->ballot_timer,
              room->format.vote_ms && next_look < room->vote_ends ? next_look : room->vote_ends);
}

static void open_ballots(Room *room)
{
    Agenda *agenda = room->context->agenda;
    if (room->clock != CLOCK_TIMER || agenda_holds(agenda, &room->ballot_timer))
        return;
    Time usual = room_is_turn_based(room) ? TURN_BASED_BALLOT_TIME : BALLOT_TIME;
    room->vote_ends =
        agenda->now + (room->format.vote_ms ? room->format.vote_ms * MILLISECOND : usual);
    await_votes(room);
}

/* Rounds follow each other until one has no votes, so a quiet room sets no timer. */
static void on_ballot_timer(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, ballot_timer);
    if (room->context->agenda->now < room->vote_ends) {
        await_votes(room);
        room_changed(room, CHANGED_PLAY);
        return;
    }
    keys_close_ballots(room);
    for (int seat = 0; seat < room_seat_count(room); seat++)
        if (room->seats[seat].ballot.last_count.keys[0].count)
            open_ballots(room);
    if (room_is_turn_based(room))
        play_advance(room);
    room_changed(room, CHANGED_PLAY);
}

/* With several seats, the one in charge says when everyone is there. */
static bool may_start(const Room *room, const Member *member)
{
    const Member *chief = room->deputy ? room->deputy : room->owner;
    return room_seat_count(room) == 1 || member == chief || chief->seat == NO_SEAT ||
           room->owner_away;
}

static void credit(Room *room, const Member *member)
{
    unsigned marks = room->run.marks;
    if (!run_add_contributor(&room->run, member->person, member->seat) && marks == room->run.marks)
        return;
    run_mark(&room->run, room->context->listener->first_press(member));
    room_changed(room, CHANGED_PLAY | CHANGED_DETAILS);
}

static PlayResult press(Room *room, Member *member, int action, KeyEvent event, int seen)
{
    Seat *seat = &room->seats[member->seat];
    if (event != KEY_RELEASE)
        credit(room, member);
    if (member->ahead) {
        ahead_keep_key(member, action, event, seen);
    } else if (room->control != CONTROL_VOTE && !room_is_turn_based(room)) {
        controls_key(&seat->controls, &member->pressed_actions, action, event);
    } else if (event != KEY_RELEASE && room->control == CONTROL_VOTE) {
        ballot_cast(&seat->ballot, &member->vote, action);
        open_ballots(room);
    } else if (event != KEY_RELEASE) {
        return play_move(room, member->seat, action);
    }
    return PLAY_STILL;
}

PlayResult keys_receive(Member *member, const char *key, KeyEvent event, int seen)
{
    Room *room = member->room;
    if (member->cut_off || member_is_reviewing(member) || room->frozen || room_is_over(room))
        return PLAY_STILL;
    int action = game_find_action(room_game(room), key);
    bool starts = room->ready && event != KEY_RELEASE && may_start(room, member) &&
                  (action != NO_ACTION || strcmp(key, "space") == 0);
    if (room->ready && !starts)
        return PLAY_STILL;
    PlayResult result = action == NO_ACTION ? PLAY_STILL : press(room, member, action, event, seen);
    if (result == PLAY_MOVED)
        room_changed(room, CHANGED_PLAY);
    if (starts)
        play_start(room);
    return result;
}

void keys_click(Member *member, Point cell)
{
    const Game *game = room_game(member->room);
    SeatInput input = {0};
    if (game->click)
        game->click(member->room->run.head.state, cell, &input);
    for (int i = 0; i < input.tap_count; i++)
        keys_receive(member, game->actions[input.taps[i]].keys[0], KEY_TAP, 0);
}

bool keys_is_hint(const Room *room, const char *key)
{
    int action = game_find_action(room_game(room), key);
    return action != NO_ACTION && room_game(room)->actions[action].kind == ACTION_HINT;
}

void keys_let_go(Member *member)
{
    if (member->seat == NO_SEAT)
        return;
    Seat *seat = &member->room->seats[member->seat];
    if (member->ahead)
        member->ahead->key_count = 0;
    controls_let_go(&seat->controls, &member->pressed_actions);
    ballot_withdraw(&seat->ballot, &member->vote);
}

void keys_release_all(Room *room)
{
    LIST_FOR_EACH (link, &room->players)
        keys_let_go(CONTAINER_OF(link, Member, in_players));
    for (int number = 0; number < room_seat_count(room); number++) {
        Seat *seat = &room->seats[number];
        controls_forget(&seat->controls);
        ballot_discard(&seat->ballot);
        seat->elected = NO_ACTION;
    }
    agenda_cancel(room->context->agenda, &room->ballot_timer);
    agenda_cancel(room->context->agenda, &room->turn_deadline);
    room->turn++;
    room->moves_made = 0;
}

void keys_init(Room *room)
{
    room->ballot_timer = (Task){.run = on_ballot_timer};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        room->seats[seat].controls = (Controls){.game = room_game(room)};
        room->seats[seat].elected = NO_ACTION;
    }
}
