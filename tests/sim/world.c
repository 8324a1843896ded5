#include "tests/sim/world.h"

#include "server/hub/demos.h"
#include "server/relay/relay_client.h"
#include "server/rooms/room.h"
#include "tests/sim/checks.h"
#include "tests/sim/cups.h"
#include "tests/sim/disk.h"
#include "tests/sim/faults.h"
#include "tests/sim/random_requests.h"
#include "tests/support/offline.h"
#include "tests/support/require.h"

#define STEP (30 * MILLISECOND)
#define PAST_ANY_TICKET (601 * SECOND)

enum {
    QUIET_STEPS = 70, /* longer than any event is held back */
    MAX_CALM_STEPS = 5000,
    TIGHT_BUDGET = 256 * 1024,
    TIGHT_DISK = 288 * 1024,
    SPARE_DISK = 8 * 1024,
};

static void start_server(World *world, HubSettings settings)
{

    offline_init(&world->hub, &settings, rng_next(&world->rng));
    if (world->relays.count > 0)
        world->hub.agenda.now = world->relays.each[0].hub.agenda.now; /* the relays' clocks go on */
    if (world->plan.folder) {
        disk_open(&world->hub, world->plan.folder);
        disk_wake_rooms(&world->hub);
    }
    demos_open(&world->hub);
}

static void begin(World *world)
{
    Rng *rng = &world->rng;
    const Plan *plan = &world->plan;
    int count = world->visitor_count = rng_between(rng, plan->fewest_visitors, plan->most_visitors);
    world->visitors = must_alloc(count * sizeof *world->visitors);
    for (int i = 0; i < count; i++)
        world->visitors[i].promises = &world->promises;
    world->request_odds = rng_between(rng, 2, 12) * (plan->crowded ? count / 20 : 1);
    world->fault_odds = rng_between(rng, 30, 300) * (plan->crowded ? 4 : 1);
    world->lurch_odds = world_one_in(world, 4) && !plan->crowded ? 3 : 200;
    world->task_time = rng_between(rng, 20, 500);
    HubSettings settings = {.max_clients = count * 2};
    if (world_one_in(world, 8))
        settings.max_clients = count - 1;
    settings.max_rooms = rng_between(rng, 2, 12);
    settings.rate_limits = world_one_in(world, 2);
    settings.max_history = world_one_in(world, 4) ? TIGHT_BUDGET : 0;
    settings.max_disk = plan->ranked && world_one_in(world, 2) ? TIGHT_DISK : 0;
    settings.max_relayed = settings.max_clients;
    start_server(world, settings);
    relays_begin(&world->relays, &world->hub, plan->relays, plan->relays ? rng_next(rng) : 0);
    durability_begin(&world->durability, &world->hub);
}

static void watch(World *world)
{
    durability_watch(&world->durability, &world->hub);
    if (world->plan.ranked)
        ranks_watch(&world->ranks, &world->hub);
}

static void step(World *world)
{
    if (!world->plan.folder)
        offline_run(&world->hub, STEP, world->task_time);
    for (Time end = world->hub.agenda.now + STEP;
         world->plan.folder && world->hub.agenda.now < end;) {
        if (offline_run_one(&world->hub, end, world->task_time))
            watch(world);
    }
    relays_step(&world->relays, world->task_time);
    disk_catch_up(&world->hub);
    if (world->plan.folder)
        watch(world);
    check_invariants(world);
}

/* There is disk space for some of their games, but seldom for all. */
static void leave_together(World *world)
{
    Hub *hub = &world->hub;
    if (hub->settings.max_disk)
        hub->settings.max_disk = hub->journal.disk_bytes + rng_between(&world->rng, 1, SPARE_DISK);
    random_requests_all_leave(world);
}

/* As if its core were full, for about a second. */
static void strain(World *world, Hub *hub)
{
    enum { BEYOND_ANY_STRAIN = 100 };
    Load *load = &hub->context.tables.feeds.load;
    if (world_one_in(world, 40))
        *load = (Load){.since = hub->agenda.now - SECOND / 10, .strain = BEYOND_ANY_STRAIN};
    load_update(load, hub->agenda.now);
}

/* One that ends in a restart is cut short, late on, just after a game has ranked. */
static void storm(World *world, bool ends_in_restart)
{
    int ranked = 0;
    for (int steps = 0; steps < world->plan.storm_steps; steps++) {
        if (ends_in_restart && steps > world->plan.storm_steps / 2 && world->ranks.endings > ranked)
            break;
        ranked = world->ranks.endings;
        if (world->plan.ranked && world_one_in(world, 150))
            leave_together(world);
        for (int i = 0; i < world->visitor_count; i++) {
            faults_strike(world, &world->visitors[i]);
            random_requests_send(world, &world->visitors[i]);
            faults_carry(world, &world->visitors[i]);
        }
        relays_strike(&world->relays);
        strain(world, &world->hub);
        for (int i = 0; i < world->relays.count; i++)
            strain(world, &world->relays.each[i].hub);
        /* A server that is suspended or overloaded sees its clock jump. */
        if (world_one_in(world, world->lurch_odds))
            world->hub.agenda.now += world_one_in(world, 20) ? PAST_ANY_TICKET : SECOND;
        if (world->plan.folder && world_one_in(world, 30))
            disk_set_full(world_one_in(world, 2));
        step(world);
    }
    disk_set_full(false);
    relays_heal(&world->relays);
}

/* A real game never stops in full flight, so what waits for its next tick is sent here. */
static void land(Viewer *viewer)
{
    const Feed *feed = viewer && !viewer->reader.remote ? viewer->reader.feed : NULL;
    if (feed && feed->in_flight &&
        (feed->stale || feed->shared->readers >= SERVER_READERS_PER_TICK))
        viewer_flush(viewer);
}

/* Returns whether it has nothing left to send or to wait for. */
static bool carry_all(Visitor *visitor)
{
    const Visit *visit = &visitor->visit;
    if (!visit->transport)
        return true;
    bool idle = visit->asked == visit->answered && !visit->transport->hung_up &&
                !visit->transport->session.beats.overdue && !visit->transport->paused;
    land(visit->transport->session.viewer);
    visitor_answer_beat(visitor);
    fake_transport_carry_up(visit->transport, SIZE_MAX);
    do
        visitor_read(visitor, SIZE_MAX);
    while (visit->transport && visit->transport->down.size > 0);
    return idle;
}

/* Returns whether some timer had set it going again, or is yet to. */
static bool hold_still(Room *room)
{
    bool moved = agenda_holds(room->context->agenda, &room->table.ticker) ||
                 agenda_holds(room->context->agenda, &room->table.stand_in) ||
                 agenda_holds(room->context->agenda, &room->table.ballot_timer) ||
                 agenda_holds(room->context->agenda, &room->table.par_work);
    agenda_cancel(room->context->agenda, &room->table.ticker);

    agenda_cancel(room->context->agenda, &hub_room_of(room)->demo_restart);
    return (room->cup && cups_hold_still(room->cup)) || moved;
}

/* Returns whether their review was playing. */
static bool stop_playback(Visitor *visitor)
{
    const Visit *visit = &visitor->visit;
    const Session *session = visit->transport ? &visit->transport->session : NULL;
    bool in_room = session && (session->client ? session->client->in_room
                                               : session->member && session->member->room);
    bool plays = in_room && visit->frame.info.mode == MODE_REVIEW && visit->frame.info.speed;
    if (plays && visit->asked == visit->answered)
        visitor_ask(visitor, protocol_message("freeze"));
    return plays;
}

/* The games are held still, so that no later frame can make up for one that was lost. */
static void calm(World *world)
{
    for (int steps = 0, quiet = 0; quiet < QUIET_STEPS; steps++, quiet++) {
        REQUIRE(steps < MAX_CALM_STEPS);
        step(world);
        if (!relays_are_settled(&world->relays))
            quiet = 0;
        LIST_FOR_EACH (link, &world->hub.rooms)
            if (hold_still(hub_room_at(link)))
                quiet = 0;
        for (int i = 0; i < world->visitor_count; i++)
            if (!carry_all(&world->visitors[i]) || stop_playback(&world->visitors[i]))
                quiet = 0;
    }
}

static void let_games_go_on(World *world)
{
    LIST_FOR_EACH (link, &world->hub.rooms) {
        room_changed(hub_room_at(link), CHANGED_AUDIENCE);
        if (hub_room_at(link)->cup)
            cups_let_go_on(hub_room_at(link)->cup);
    }
}

static void send_everyone_home(World *world)
{
    for (int i = 0; i < world->visitor_count; i++)
        visitor_go_home(&world->visitors[i]);
}

static void restart_server(World *world, Summary *summary)
{
    uint64_t before = check_sum_of_rooms(&world->hub);
    bool crash = world_one_in(world, 2);
    (crash ? disk_crash : disk_close)(&world->hub);
    relays_server_stops(&world->relays, crash);
    for (int i = 0; i < world->visitor_count; i++) {
        visitor_leave_hub(&world->visitors[i], &world->hub);
        /* The latest people may not have been written. */
        world->visitors[i].may_be_another |= crash;
    }
    arcade_free(&world->hub);
    start_server(world, world->hub.settings);
    relays_server_started(&world->relays);
    if (crash)
        durability_require(&world->durability, &world->hub);
    else
        REQUIRE(check_sum_of_rooms(&world->hub) == before);
    durability_require_tidy(&world->hub);
    summary->promises_checked = promises_require(&world->promises, &world->hub);
    if (crash)
        ranks_forget_sights(&world->ranks);
    if (world->plan.ranked)
        ranks_require_on_disk(&world->ranks, &world->hub);
    durability_begin(&world->durability, &world->hub);
}

static void end(World *world)
{
    send_everyone_home(world);
    relays_end(&world->relays);
    world->hub.agenda.now += PAST_ANY_TICKET;
    offline_run(&world->hub, 10 * SECOND, world->task_time);
    disk_close(&world->hub);
    offline_run(&world->hub, 10 * SECOND, world->task_time);
    check_deserted(&world->hub);
    arcade_free(&world->hub);
    ranks_free(&world->ranks);
    promises_free(&world->promises);
    free(world->visitors);
}

Summary world_run(const Plan *plan, uint64_t seed)
{
    World world = {.plan = *plan, .rng = {seed}};
    Summary summary = {0};
    begin(&world);
    for (int round = 0; round < plan->rounds; round++) {
        storm(&world, plan->folder);
        if (plan->folder) {
            restart_server(&world, &summary);
            storm(&world, false);
        }
        calm(&world);
        check_everyone_agrees(&world, &summary);
        let_games_go_on(&world);
    }
    for (int i = 0; i < world.visitor_count; i++)
        summary.digest += world.visitors[i].digest;
    summary.sights_checked = world.ranks.sights_checked;
    end(&world);
    return summary;
}
