#include "tests/bench/trial.h"

#include "server/tables/ahead.h"
#include "server/tables/keys.h"
#include "server/tables/play.h"
#include "tests/bench/player.h"
#include "tests/support/fake_transport.h"
#include "tests/support/offline.h"
#include "tests/support/require.h"

#include <string.h>

#define LONGEST_GAME (600 * SECOND)
#define USUAL_ERROR (35 * MILLISECOND)
#define NOVICE_ERROR (55 * MILLISECOND)

enum { MAX_IN_FLIGHT = 256, JITTER_PERCENT = 20, LONGEST_WATCH_SECONDS = 3600 };

typedef struct {
    Stroke stroke; /* `at` is when it arrives */
    int tick;      /* that was on screen */
} SentKey;

typedef struct {
    const Trial *trial;
    Hub hub;
    FakeTransport *transport;
    Member *member;
    SimulatedPlayer player;
    Rng jitter;
    Playhead settled, last_sent;
    Sight frames[MAX_IN_FLIGHT]; /* both queues have the oldest first */
    SentKey keys[MAX_IN_FLIGHT];
    int frame_count, key_count;
} Sitting;

static Time earlier(Time a, Time b)
{
    return a < b ? a : b;
}

/* TCP keeps the order, so nothing arrives `before` what was sent ahead of it. */
static Time arrival(Sitting *sitting, Time before)
{
    Time one_way = sitting->trial->round_trip_ms * MILLISECOND / 2;
    Time at = sitting->hub.agenda.now + one_way +
              one_way * rng_between(&sitting->jitter, -JITTER_PERCENT, JITTER_PERCENT) / 100;
    return at > before ? at : before;
}

static Playhead copy_of(const Sitting *sitting, const Playhead *head)
{
    return (Playhead){head->tick,
                      must_copy(head->state, table_game(&sitting->member->room->table)->state_size),
                      head->story};
}

static void send_frame_if_new(Sitting *sitting)
{
    const Timeline *timeline = &sitting->member->room->table.run.timeline;
    const Playhead *shown = sitting->member->player.ahead
                                ? forecast_play(sitting->member->viewer.forecast)
                                : &sitting->member->room->table.run.head;
    if (shown->tick == sitting->last_sent.tick &&
        memcmp(shown->state, sitting->last_sent.state, timeline->setup.game->state_size) == 0)
        return;
    playhead_free(&sitting->last_sent);
    sitting->last_sent = copy_of(sitting, shown);
    int ticks_on_the_way = (sitting->trial->round_trip_ms * timeline_hz(timeline) + 999) / 1000;
    timeline_seek(timeline, &sitting->settled, shown->tick - ticks_on_the_way);
    REQUIRE(sitting->frame_count < MAX_IN_FLIGHT);
    Time before = sitting->frame_count ? sitting->frames[sitting->frame_count - 1].arrives : 0;
    sitting->frames[sitting->frame_count++] = (Sight){
        arrival(sitting, before), copy_of(sitting, shown), copy_of(sitting, &sitting->settled)};
}

static void send_key(Sitting *sitting, Stroke stroke)
{
    REQUIRE(sitting->key_count < MAX_IN_FLIGHT);
    stroke.at =
        arrival(sitting, sitting->key_count ? sitting->keys[sitting->key_count - 1].stroke.at : 0);
    sitting->keys[sitting->key_count++] = (SentKey){stroke, sitting->player.sight.shown.tick};
}

static void deliver_key(Sitting *sitting)
{
    SentKey key = sitting->keys[0];
    memmove(sitting->keys, sitting->keys + 1, --sitting->key_count * sizeof(SentKey));
    const GameAction *action =
        &table_game(&sitting->member->room->table)->actions[key.stroke.action];
    keys_receive(&sitting->member->player, action->keys[0], key.stroke.event, key.tick, true);
}

static void deliver_frame(Sitting *sitting)
{
    player_see(&sitting->player, &sitting->frames[0]);
    memmove(sitting->frames, sitting->frames + 1, --sitting->frame_count * sizeof(Sight));
}

/* Does the next thing that is due, or else lets time pass until then. */
static void advance(Sitting *sitting)
{
    Agenda *agenda = &sitting->hub.agenda;
    Time frame = sitting->frame_count ? sitting->frames[0].arrives : NEVER;
    Time key = sitting->key_count ? sitting->keys[0].stroke.at : NEVER;
    Stroke stroke;
    if (frame <= agenda->now) {
        deliver_frame(sitting);
    } else if (player_next(&sitting->player) <= agenda->now) {
        player_decide(&sitting->player);
    } else if (hands_take(&sitting->player.hands, agenda->now, &stroke)) {
        send_key(sitting, stroke);
    } else if (key <= agenda->now) {
        deliver_key(sitting);
        send_frame_if_new(sitting);
    } else if (agenda_run_one(agenda)) {
        send_frame_if_new(sitting);
    } else {
        Time player = earlier(player_next(&sitting->player), hands_next(&sitting->player.hands));
        agenda->now = earlier(earlier(frame, key), earlier(player, agenda_next(agenda)));
    }
}

static void open_room(Sitting *sitting, int seed, Role role)
{
    const Trial *trial = sitting->trial;
    offline_init(&sitting->hub, &(HubSettings){.max_clients = 1, .max_rooms = 1}, seed);
    sitting->transport = fake_transport_open(&sitting->hub, "", SIZE_MAX);
    buffer_printf(&sitting->transport->up,
                  "{\"type\":\"hello\",\"protocol\":1}\n"
                  "{\"type\":\"ping\",\"round_trip_ms\":%d}\n"
                  "{\"type\":\"create\",\"game\":\"%s\",\"rules\":%d,\"seats\":%d,"
                  "\"options\":%s,\"autopilot\":\"%s\",\"role\":\"%s\"}\n",
                  trial->old_client ? 0 : trial->round_trip_ms, trial->game, trial->rules,
                  trial->seats, trial->options ? trial->options : "{}", skill_names[trial->rival],
                  role_names[role]);
    fake_transport_carry_up(sitting->transport, SIZE_MAX);
    offline_run(&sitting->hub, MILLISECOND, 1);
    sitting->member = sitting->transport->session.member;
    REQUIRE(sitting->member && sitting->member->room);
    /* The player reads states, so nothing needs drawing. */
    viewer_detach(&sitting->member->viewer);
}

static TrialResult close_room(Sitting *sitting)
{
    const Run *run = &sitting->member->room->table.run;
    TrialResult result = {run_outcome(run),
                          .seconds = run->head.tick / timeline_hz(&run->timeline)};
    fake_transport_close(sitting->transport);
    arcade_free(&sitting->hub);
    return result;
}

TrialResult trial_play(const Trial *trial, int seed)
{
    static Sitting sitting;
    sitting = (Sitting){.trial = trial, .jitter = {~(uint64_t)seed}};
    open_room(&sitting, seed, ROLE_PLAY);
    Room *room = sitting.member->room;
    playhead_init(&sitting.settled, &room->table.run.timeline);
    playhead_init(&sitting.last_sent, &room->table.run.timeline);
    Hands hands = {table_game(&room->table), trial->keyboard,
                   trial->novice ? NOVICE_ERROR : USUAL_ERROR, .rng = {seed}};
    sitting.player =
        (SimulatedPlayer){&room->table.run.timeline, hands, .trusts_keys = trial->trusts_keys};
    keys_receive(&sitting.member->player, "space", KEY_TAP, 0, true);
    send_frame_if_new(&sitting);
    for (Time end = sitting.hub.agenda.now + LONGEST_GAME;
         room->table.phase.now != PHASE_OVER && sitting.hub.agenda.now < end;)
        advance(&sitting);

    while (sitting.frame_count)
        sight_free(&sitting.frames[--sitting.frame_count]);
    playhead_free(&sitting.settled);
    playhead_free(&sitting.last_sent);
    player_free(&sitting.player);
    return close_room(&sitting);
}

TrialResult trial_watch(const Trial *trial, int seed)
{
    static Sitting sitting;
    sitting = (Sitting){.trial = trial};
    open_room(&sitting, seed, ROLE_WATCH);
    Table *table = &sitting.member->room->table;
    int hz = timeline_hz(&table->run.timeline);
    int last_in[MAX_SEATS] = {0};
    int longest_wait = 0;
    while (table->run.head.tick < LONGEST_WATCH_SECONDS * hz && play_advance(table) == PLAY_MOVED) {
        GameOutcome outcome = run_outcome(&table->run);
        for (int seat = 0; seat < trial->seats; seat++) {
            last_in[seat] = outcome.out[seat] ? last_in[seat] : table->run.head.tick;
            longest_wait = max_int(longest_wait, table->run.head.tick - last_in[seat]);
        }
    }
    TrialResult result = close_room(&sitting);
    result.longest_wait = longest_wait / hz;
    return result;
}
