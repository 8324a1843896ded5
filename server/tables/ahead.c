#include "server/tables/ahead.h"

#include "server/rooms/events.h"
#include "server/tables/autopilot.h"

#include <stdlib.h>
#include <string.h>

/* A lead covers the round trip, and an eighth more for jitter. */
enum { NEARBY_MS = 15, LONGEST_LEAD_MS = 300, MAX_LEAD_TICKS = 32 };

typedef SeatInput TickInputs[MAX_SEATS];

/* A seat's controls, as they will be at some tick of a forecast. */
typedef struct {
    Controls controls;
    PressedActions pressed_actions;
    int keys_passed;
} FutureSeat;

static int lead_wanted(const Member *member)
{
    const Room *room = member->room;
    if (member->round_trip_ms < NEARBY_MS)
        return 0;
    int ms = min_int(member->round_trip_ms * 9 / 8, LONGEST_LEAD_MS);
    return min_int((ms * timeline_hz(&room->run.timeline) + 999) / 1000, MAX_LEAD_TICKS);
}

static bool is_running(const Room *room)
{
    return !room->frozen && !room->ready && !room_is_over(room);
}

static void pass_key(const EarlyKey *key, Controls *controls, PressedActions *pressed_actions)
{
    controls_key(controls, pressed_actions, key->action, key->event);
}

static void pass_oldest_key(Ahead *ahead)
{
    Member *member = ahead->member;
    pass_key(&ahead->keys[0], &member->room->seats[member->seat].controls,
             &member->pressed_actions);
    memmove(ahead->keys, ahead->keys + 1, --ahead->key_count * sizeof(EarlyKey));
}

static SeatInput future_input(Room *room, const Playhead *head, int seat, FutureSeat *future)
{
    const Ahead *ahead = room->seats[seat].ahead;
    while (ahead && future->keys_passed < ahead->key_count &&
           ahead->keys[future->keys_passed].tick <= head->tick + 1)
        pass_key(&ahead->keys[future->keys_passed++], &future->controls, &future->pressed_actions);
    SeatInput input = controls_take(&future->controls);
    if (room_autopilot_plays(room, seat))
        autopilot_choose(room, head, seat, &input);
    return input;
}

/* Plays `head` on, and notes the inputs. Returns how many of those ticks leave the game going. */
static int play_on(Room *room, Playhead *head, int ticks, TickInputs inputs[])
{
    FutureSeat futures[MAX_SEATS] = {0};
    for (int seat = 0; seat < room_seat_count(room); seat++) {
        const Ahead *ahead = room->seats[seat].ahead;
        futures[seat] = (FutureSeat){room->seats[seat].controls,
                                     .pressed_actions = ahead ? ahead->member->pressed_actions : 0};
    }
    for (int i = 0; i < ticks; i++) {
        for (int seat = 0; seat < room_seat_count(room); seat++)
            inputs[i][seat] = future_input(room, head, seat, &futures[seat]);
        timeline_try(&room->run.timeline, head, inputs[i]);
        if (timeline_outcome(&room->run.timeline, head).status != GAME_PLAYING)
            return i;
    }
    return ticks;
}

static void go_to_present(const Room *room, Playhead *head)
{
    head->tick = room->run.head.tick;
    memcpy(head->state, room->run.head.state, room_game(room)->state_size);
}

static void forecast(Ahead *ahead)
{
    Room *room = ahead->member->room;
    TickInputs inputs[MAX_LEAD_TICKS];
    go_to_present(room, &ahead->head);
    int ticks = play_on(room, &ahead->head, ahead->lead, inputs);
    if (ticks == ahead->lead)
        return;
    go_to_present(room, &ahead->head);
    for (int i = 0; i < ticks; i++)
        timeline_try(&room->run.timeline, &ahead->head, inputs[i]);
}

static void publish(Ahead *ahead)
{
    forecast(ahead);
    feed_publish(&ahead->feed);
}

static void paint(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Ahead *ahead = CONTAINER_OF(feed, Ahead, feed);
    room_paint(ahead->member->room, &ahead->head, frame, screen, state);
    frame->info.length = max_int(frame->info.length, frame->info.tick);
}

/* If the member is looking at `old`, they get what it still owes them, and then their new feed. */
static void move_viewer(Member *member, const Feed *old)
{
    if (member->reader.feed != old)
        return;
    if (!member->outlet->behind)
        reader_flush(&member->reader);
    events_new_view(member);
}

static void begin(Room *room, Seat *seat, Member *member)
{
    Ahead *ahead = seat->ahead = member->ahead = must_alloc(sizeof *ahead);
    ahead->member = member;
    playhead_init(&ahead->head, &room->run.timeline);
    go_to_present(room, &ahead->head);
    feed_init(&ahead->feed, &room->context->feeds, paint);
    move_viewer(member, &room->feed);
}

static void end(Seat *seat)
{
    Ahead *ahead = seat->ahead;
    seat->ahead = ahead->member->ahead = NULL;
    move_viewer(ahead->member, &ahead->feed);
    feed_free(&ahead->feed);
    playhead_free(&ahead->head);
    free(ahead);
}

/* A lead lasts until the game stops, since a shorter one would make the picture stall. */
static Member *who_is_ahead(const Room *room, const Seat *seat)
{
    if (!seat->players.first || room->clock != CLOCK_TIMER || room->control == CONTROL_VOTE)
        return NULL;
    Member *first = CONTAINER_OF(seat->players.first, Member, in_seat);
    return lead_wanted(first) > 0 || (first->ahead && is_running(room)) ? first : NULL;
}

void ahead_update(Room *room, bool play_changed)
{
    bool running = is_running(room);
    room->under_way &= running;
    for (Seat *seat = room->seats; seat < room->seats + room_seat_count(room); seat++) {
        Member *member = who_is_ahead(room, seat);
        if (seat->ahead && seat->ahead->member != member)
            end(seat);
        if (member && !seat->ahead)
            begin(room, seat, member);
        if (seat->ahead && !running)
            seat->ahead->lead = 0;
    }
    for (int seat = 0; play_changed && seat < room_seat_count(room); seat++)
        if (room->seats[seat].ahead)
            publish(room->seats[seat].ahead);
}

void ahead_close(Room *room)
{
    for (int seat = 0; seat < room_seat_count(room); seat++)
        if (room->seats[seat].ahead)
            end(&room->seats[seat]);
}

void ahead_keep_key(Member *member, int action, KeyEvent event, int seen)
{
    Ahead *ahead = member->ahead;
    if (ahead->key_count == MAX_EARLY_KEYS)
        pass_oldest_key(ahead);
    int tick = min_int(seen, member->room->run.head.tick + ahead->lead) + 1;
    ahead->keys[ahead->key_count++] = (EarlyKey){tick, action, event};
    if (ahead->lead > 0)
        publish(ahead);
}

void ahead_pass_keys(Room *room)
{
    for (int seat = 0; seat < room_seat_count(room); seat++) {
        Ahead *ahead = room->seats[seat].ahead;
        while (ahead && ahead->key_count > 0 && ahead->keys[0].tick <= room->run.head.tick + 1)
            pass_oldest_key(ahead);
    }
}

static int shortfall(const Ahead *ahead)
{
    return ahead ? lead_wanted(ahead->member) - ahead->lead : 0;
}

/* Those who are furthest away set out first, so that at a start everyone's picture runs evenly. */
bool ahead_gain_lead(Room *room)
{
    int most = 0;
    for (int seat = 0; seat < room_seat_count(room); seat++)
        most = max_int(most, shortfall(room->seats[seat].ahead));
    for (int seat = 0; most > 0 && seat < room_seat_count(room); seat++)
        if (shortfall(room->seats[seat].ahead) == most)
            room->seats[seat].ahead->lead++;
    return most > 0 && (!room->under_way || room->players.count == 1);
}
