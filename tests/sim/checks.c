#include "tests/sim/checks.h"

#include "server/history/packing.h"
#include "server/requests/verbs.h"
#include "server/rooms/room.h"
#include "server/tables/ahead.h"
#include "server/tables/seats.h"
#include "tests/sim/cups.h"
#include "tests/sim/truth.h"
#include "tests/support/require.h"

enum {
    MAX_BACKLOG = 256 * 1024, /* one write: a turn's replies, or a few frames */
    MAX_ROOM_EXCESS = 256 * 1024,
    MAX_PILED = 2048, /* on top of that: a minute of beats, and a goodbye */
};

/* A forecast stays within its lead, and shows an ending only when it has come. It is played on a
 * copy, since the real one is played only for a picture, and perhaps by a relay. */
static void check_ahead(const Room *room, const Seat *seat)
{
    const Ahead *ahead = seat->ahead;
    const Run *run = &room->table.run;
    REQUIRE(seat->players.first == &ahead->player->in_seat && ahead->player->ahead == ahead);
    REQUIRE(ahead->lead <= timeline_hz(&run->timeline) * 3 / 10 + 1);
    Viewer *viewer = ahead->player->viewer;
    Aside copy = {viewer, .forecast = viewer->forecast->forecast};
    playhead_init(&copy.head, &run->timeline);
    const Playhead *head = forecast_play(&copy);
    REQUIRE(copy.forecast.ticks <= ahead->lead);
    REQUIRE(head->tick >= run->head.tick && head->tick <= run->head.tick + ahead->lead);
    REQUIRE(timeline_outcome(&run->timeline, head).status == run_outcome(run).status);
    playhead_free(&copy.head);
}

static void check_seat(const Room *room, const Seat *seat)
{
    if (seat->ahead)
        check_ahead(room, seat);
    int present = 0;
    LIST_FOR_EACH (link, &seat->players)
        present += !CONTAINER_OF(link, Player, in_seat)->cut_off;
    REQUIRE(seat->present == present);
    REQUIRE(seat->players.count > 0 || !room_next_in_queue(room, NULL));
}

/* Nobody is both seated and in line, or in a seat that the game lacks; and a tally adds up. */
static void check_party(const Room *room)
{
    int seated = 0;
    int place = 0;
    for (int seat = 0; seat < table_seat_count(&room->table); seat++)
        seated += room->table.seats[seat].players.count;
    REQUIRE(seated == room->table.players.count);
    LIST_FOR_EACH (link, &room->queue) {
        const Member *member = room_queued_at(link);
        REQUIRE(member->place == ++place && !member_plays(member) && member->room == room);
    }
    int wins = 0;
    for (int i = 0; i < room->match.count; i++) {
        const Person *person = room->match.standings[i].person;
        const Digest *holder = names_holder(&person->people->names, person->name, true);
        REQUIRE(holder && digest_equal(holder, &person->user));
        wins += room->match.standings[i].wins;
    }
    REQUIRE(wins <= room->match.rounds_before + room->match.decided);
    REQUIRE(room->match.decided || !room->match.winner);
}

static void check_room(const Room *room)
{
    REQUIRE(room->settings.kind == ROOM_DEMO ? !room->owner : !room_is_deserted(room));
    REQUIRE(room->settings.kind == ROOM_GAME || room->table.players.count == 0);
    REQUIRE(room->owner || room->table.players.count == 0);
    REQUIRE(!room->owner || room->owner->room == room);
    REQUIRE((room->settings.kind == ROOM_CUP) == (room->cup != NULL));
    if (room->cup) {
        cups_check(room);
        return;
    }
    check_party(room);
    const Table *table = &room->table;
    REQUIRE((table->phase.now == PHASE_OVER) == (run_outcome(&table->run).status != GAME_PLAYING));
    REQUIRE(table->phase.now == PHASE_OVER ||
            (table->phase.now == PHASE_PAUSED) == table->phase.frozen);
    REQUIRE(room->table.run.head.tick <= room->table.run.timeline.length);
    for (int seat = 0; seat < table_seat_count(&room->table); seat++)
        check_seat(room, &room->table.seats[seat]);
    LIST_FOR_EACH (link, &room->table.stage.reviews)
        REQUIRE(CONTAINER_OF(link, Aside, link)->head.tick <= room->table.run.timeline.length);
}

static void check_backlog(const FakeTransport *transport)
{
    if (!transport)
        return;
    REQUIRE(transport->down.size <= transport->window + MAX_BACKLOG);
    /* A relay also has what was on its way when it told the server of the backlog. */
    REQUIRE(transport->piled <= MAX_PILED || transport->session.service != &arcade_service);
}

/* Each room may be a step, and a check's worth of growth, past what is allowed. A cup's tables
 * are bounded by the length of a round instead. */
static void check_budgets(const Hub *hub)
{
    int64_t held = 0;
    LIST_FOR_EACH (link, &hub->accounts) {
        REQUIRE(CONTAINER_OF(link, Account, link)->meter.bytes >= 0);
        held += CONTAINER_OF(link, Account, link)->meter.bytes;
    }
    int64_t tables = hub->rooms.count;
    LIST_FOR_EACH (link, &hub->rooms)
        tables += hub_room_at(link)->cup ? hub_room_at(link)->cup->tables.count : 0;
    REQUIRE(held <= hub->settings.max_history / 4 * 5 + tables * MAX_ROOM_EXCESS);
    REQUIRE(hub->journal.closed.count <= hub->settings.max_rooms * 2);
}

void check_invariants(const World *world)
{
    check_budgets(&world->hub);
    const Hub *hub = &world->hub;
    REQUIRE(hub->users_rooms <= hub->settings.max_rooms);
    REQUIRE(hub->sessions.count - hub->relayed <= hub->settings.max_clients &&
            hub->relayed <= hub->settings.max_relayed);
    LIST_FOR_EACH (link, &hub->rooms)
        check_room(hub_room_at(link));
    for (int i = 0; i < world->visitor_count; i++) {
        check_backlog(world->visitors[i].visit.transport);
        check_backlog(world->visitors[i].forsaken);
    }
}

void check_everyone_agrees(World *world, Summary *summary)
{
    for (int i = 0; i < world->visitor_count; i++) {
        const Visit *visit = &world->visitors[i].visit;
        const Member *member = visit->transport ? visit->transport->session.member : NULL;
        if (visit->transport && visit->transport->session.hub != &world->hub)
            member = relays_member_of(&world->relays, &visit->transport->session);
        if (!member || !member->room)
            continue;
        truth_require(visit, member);
        summary->views_checked++;
        summary->tallies_checked += visitor_require_tally(&world->visitors[i]);
        summary->cup_views_checked += member->room->cup && member->room->cup->round > 0;
        summary->podiums_checked += member->room->cup && cup_champion(member->room->cup);
        summary->denials_checked += visit->denials;
        summary->relayed_views_checked += member->viewer.reader.remote;
    }
}

void check_deserted(const Hub *hub)
{
    REQUIRE(hub->users_rooms == 0 && hub->waiting.count == 0 && hub->sessions.count == 0);
    REQUIRE(hub->tickets.count == 0 && hub->origins.count == 0);
    REQUIRE(agenda_next(&hub->agenda) == NEVER && !hub->journal.jobs.first);
}

static uint64_t sum_of_room(const Room *room)
{
    const Run *run = &room->table.run;
    Buffer facts = {0};
    buffer_printf(&facts, "%s %s %d %d %d %d %d %u %s", room->name, run->timeline.setup.seed,
                  room->settings.control, room->settings.autopilot, room->settings.clock,
                  room->settings.private, run->head.tick, run->marks, room->owner->ticket.text);
    LIST_FOR_EACH (link, &room->table.players) {
        const Member *player = room_player_at(link);
        buffer_printf(&facts, " %s %d %d", player->ticket.text, player->player.seat,
                      player->viewer.view);
    }
    LIST_FOR_EACH (link, &room->queue)
        buffer_printf(&facts, " %s", room_queued_at(link)->ticket.text);
    for (int i = 0; i < room->sanction_count; i++)
        buffer_printf(&facts, " %d %s", room->sanctions[i].kind, room->sanctions[i].person->id);
    for (int i = 0; i < room->match.count; i++)
        buffer_printf(&facts, " %s %d", room->match.standings[i].person->id,
                      room->match.standings[i].wins);
    if (room->cup)
        cups_add_facts(room->cup, &facts);
    cJSON *party = match_to_json(&room->match);
    /* A name may reach the disk in another batch than its room does. */
    cJSON_DeleteItemFromObject(party, "standings");
    cJSON_ReplaceItemInObject(party, "winner", cJSON_CreateBool(room->match.winner != NULL));
    cJSON_ReplaceItemInObject(party, "champion", cJSON_CreateBool(room->match.champion != NULL));
    settings_to_json(&room->settings, party);
    json_finish_line(&facts, party);
    packing_add(&facts, &run->timeline.log, 0, run->timeline.length);
    Rng sum = {0};
    for (size_t i = 0; i < facts.size; i++)
        sum.state = rng_next(&sum) ^ (uint8_t)facts.bytes[i];
    buffer_free(&facts);
    return sum.state;
}

/* Only players and owners are waited for, so a room of watchers doesn't come back. */
uint64_t check_sum_of_rooms(const Hub *hub)
{
    uint64_t sum = 0;
    LIST_FOR_EACH (link, &hub->rooms) {
        const Room *room = hub_room_at(link);
        sum += room->owner ? sum_of_room(room) : 0;
    }
    return sum;
}
