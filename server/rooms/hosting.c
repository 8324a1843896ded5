#include "server/rooms/hosting.h"

#include "server/cups/stages.h"
#include "server/games/options.h"
#include "server/rooms/cup_notice.h"
#include "server/rooms/events.h"
#include "server/rooms/excursions.h"
#include "server/rooms/lifecycle.h"
#include "server/rooms/rights.h"
#include "server/rooms/seating.h"
#include "server/tables/calls.h"
#include "server/tables/lifecycle.h"

#include <stdio.h>
#include <stdlib.h>

static Room *room_of(const Cup *cup)
{
    return CONTAINER_OF(cup->screen, Room, table);
}

static void on_changed(Cup *cup, bool urgent)
{
    Room *room = room_of(cup);
    if (!urgent) {
        events_room_changed(room);
        return;
    }
    events_announce_now(room);
    room->context->listener->changed(room, CHANGED_DETAILS);
}

static void follow(Member *member)
{
    Stage *stage = cup_stage_for(member->room->cup, member->entrant, member->looks_at);
    if (!member->entrant && stage == member->viewer.stage && !member->viewer.home)
        return;
    viewer_move(&member->viewer, stage);
    events_role(member);
    viewer_flush(&member->viewer);
}

/* A reviewer keeps the table that the screen had, for as long as that is in play. */
static bool stays_to_review(const Member *member)
{
    const Cup *cup = member->room->cup;
    if (member->viewer.home != cup_stage_for(cup, member->entrant, member->looks_at))
        return false;
    const CupTable *table = CONTAINER_OF(member_table(member), CupTable, table);
    return cup_is_playing(cup) && table->entrants[0]->table == table;
}

static void on_staged(Cup *cup)
{
    Room *room = room_of(cup);
    LIST_FOR_EACH (link, &room->members) {
        Member *member = room_member_at(link);
        if (!cup_is_playing(cup))
            viewer_return(&member->viewer);
        if (!stays_to_review(member))
            follow(member);
    }
    room->players_rights = rights_of_players(room);
    if (agenda_holds(room->context->agenda, &room->tiles.work))
        agenda_soon(room->context->agenda, &room->tiles.work);
}

static void on_round_ended(Cup *cup)
{
    room_of(cup)->context->listener->cup_round_ended(room_of(cup));
}

static void call_to_round(const Room *room, const Player *player)
{
    bool is_final = room->cup->stage == CUP_FINAL;
    calls_send(&room->context->tables, player, is_final ? "The final begins" : "The round begins");
}

/* Those who have only gone to see one of its runs can be back in time. */
static void on_calling(Cup *cup)
{
    const Room *room = room_of(cup);
    for (int i = 0; i < cup->standings.count; i++) {
        const Entrant *entrant = cup->standings.by_points[i];
        bool is_here =
            entrant->player && !CONTAINER_OF(entrant->player, Member, player)->is_placeholder;
        if (is_here && entrant->table && cup_is_playing(cup))
            call_to_round(room, entrant->player);
        if (is_here)
            continue;
        LIST_FOR_EACH (link, &entrant->person->connections) {
            Member *member = CONTAINER_OF(link, Member, in_person);
            if (member->room && member->room != room)
                events_recall(member, room);
            if (cup->stage == CUP_ROUND && member->away_from == room)
                call_to_round(room, &member->player);
        }
    }
}

static cJSON *on_notice(const CupTable *table)
{
    return cup_notice_of(room_of(table->cup), table);
}

static void open_cup(Room *room, const CupPlan *plan)
{
    static const CupListener listener = {on_changed, on_staged, on_round_ended, on_calling,
                                         on_notice};
    room->cup = must_alloc(sizeof(Cup));
    stages_open(room->cup, &room->table, room->context->secrets, &listener, plan);
}

Setup hosting_screen_setup(const CupPlan *plan, Secrets *secrets)
{
    Setup setup = {plan->games[0], .seats = 1};
    options_from_json(setup.game, NULL, setup.seats, &setup.options, &(Problem){0});
    setup_random_seed(&setup, secrets);
    return setup;
}

/* Everyone becomes a watcher of the room's own table. Returns those who took part, up to a NULL. */
static Member **clear_room(Room *room)
{
    Member **players = must_alloc((room->members.count + 1) * sizeof(Member *));
    int count = 0;
    if (room->cup)
        table_show(&room->table, NULL);
    LIST_FOR_EACH (link, &room->members) {
        Member *member = room_member_at(link);
        if (member_takes_part(member))
            players[count++] = member;
        queue_stand_up(member);
        excursion_end(member);
        member->looks_at[0] = '\0';
        member->lent_table = false;
        viewer_move(&member->viewer, &room->table.stage);
        viewer_flush(&member->viewer);
    }
    room_close_cup(room);
    return players;
}

/* A person who sat on two connections has one table, on one that is connected if possible. */
static void enter(Member *member)
{
    Member *twin = room_find_entered(member->room, member->person);
    if (twin && !twin->player.cut_off)
        return;
    if (twin)
        queue_stand_up(twin);
    queue_sit_down(member, 0);
}

void hosting_begin(Room *room, const CupPlan *plan)
{
    Member **players = clear_room(room);
    Setup setup = hosting_screen_setup(plan, room->context->secrets);
    room->settings.kind = ROOM_CUP;
    table_change_game(&room->table, &setup, true, true);
    open_cup(room, plan);
    for (Member **player = players; *player; player++)
        enter(*player);
    free(players);
    if (room->members.count == 0)
        return;
    events_announce_now(room);
    LIST_FOR_EACH (link, &room->members)
        events_update_soon(room_member_at(link));
    seating_settle(room);
}

void hosting_end(Room *room)
{
    Member **players = clear_room(room);
    room->settings.kind = ROOM_GAME;
    room->absent_host = (AbsentHost){0};
    for (Member **player = players; *player; player++)
        if (!(*player)->player.cut_off)
            queue_join(*player);
    for (Member **player = players; *player; player++) {
        queue_join(*player);
        (*player)->news = (*player)->player.cut_off ? NULL : "the cup is over; this is a party now";
        if (!(*player)->place)
            events_update_soon(*player);
    }
    free(players);
}

void hosting_restore(Room *room, const CupPlan *plan, People *people, const cJSON *fields)
{
    open_cup(room, plan);
    stages_restore(room->cup, people, fields);
}

void hosting_look(Member *member, const char *person_id)
{
    snprintf(member->looks_at, sizeof member->looks_at, "%s", person_id);
    follow(member);
    events_role(member);
}
