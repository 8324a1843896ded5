#include "server/hub/sightings.h"

#include "common/rng.h"
#include "server/hub/kicks.h"
#include "server/hub/stakes.h"

static const Setup *setup_of(const Room *room)
{
    return &room->table.run.timeline.setup;
}

static bool has_played(const Room *room, const Digest *user)
{
    const Run *run = &room->table.run;
    bool played = digest_equal(&run->challenger, user);
    for (int i = 0; i < run->contributor_count; i++)
        played |= digest_equal(&run->contributors[i].person->user, user);
    for (int seat = 0; seat < setup_of(room)->seats && run->timeline.length > 0; seat++)
        played |= room_first_player(room, seat) &&
                  digest_equal(&room_first_player(room, seat)->person->user, user);
    return played;
}

bool sightings_seed_is_free(Hub *hub, const Setup *setup, const Digest *user, Problem *question)
{
    const Room *room = stakes_find_room(hub, setup, user);
    const char *day = daily_day_of(setup);
    if ((room && has_played(room, user)) || stakes_find_waiting(hub, setup, user))
        return problem_set(question, "See more of this seed? Your unfinished game won't rank.");
    return !day || !daily_is_open(hub, day) || daily_is_spent(hub, day, setup->game, user) ||
           problem_set(question, "See the daily of %s? That uses up your attempt.", day);
}

bool sightings_room_is_free(Room *room, const Member *member, Problem *question)
{
    const Digest *user = &member->person->user;
    return !run_may_show_more(&room->table.run, user) ||
           sightings_seed_is_free(hub_of(room->context), setup_of(room), user, question);
}

bool sightings_is_free_to_all(const Hub *hub, const Setup *setup, bool shows_more)
{
    return !daily_is_open_seed(hub, setup) && !(shows_more && stakes_exist(hub, setup));
}

void sightings_note(Hub *hub, const Setup *setup, const Payer *who)
{
    if (daily_day_of(setup))
        daily_attempt(hub, daily_day_of(setup), setup->game, who);
    stakes_inform(hub, setup, who);
}

static void note_member(const Member *member)
{
    const Room *room = member->room;
    Payer who = member_payer(member);
    if (run_shows_more(&room->table.run, &who.user))
        sightings_note(hub_of(room->context), setup_of(room), &who);
}

void sightings_note_arrival(Member *member)
{
    bool pays = !sightings_room_is_free(member->room, member, &(Problem){0});
    member->seed_accepted = pays ? rng_seed_from_text(setup_of(member->room)->seed) : 0;
    note_member(member);
}

/* Whether they would pay for something that somebody else is doing. */
static bool must_be_spared(Room *room, const Member *member)
{
    const Digest *user = &member->person->user;
    bool asked_for_it =
        member->room && (digest_equal(user, &room->mover.user) ||
                         member->seed_accepted == rng_seed_from_text(setup_of(room)->seed));
    return !asked_for_it && !sightings_room_is_free(room, member, &(Problem){0});
}

static Member *find_one_to_spare(Room *room, const List *members)
{
    LIST_FOR_EACH (link, members)
        if (must_be_spared(room, room_member_at(link)))
            return room_member_at(link);
    return NULL;
}

/* One at a time, since the last to go closes the room. */
static void on_sparing(Task *task)
{
    Room *room = &CONTAINER_OF(task, HubRoom, sparing)->room;
    Member *member = find_one_to_spare(room, &room->previewers);
    if (!member)
        member = find_one_to_spare(room, &room->members);
    if (!member)
        return;
    agenda_soon(room->context->agenda, task);
    kicks_put_out(member, "that room now plays a seed which would cost you a rank to see");
}

static void note_attempt(Room *room)
{
    Run *run = &room->table.run;
    Payer challenger = {run->challenger, room->mover.origin};
    run_note_attempt(
        run, daily_attempt(hub_of(room->context), run->day, table_game(&room->table), &challenger));
}

void sightings_note_play(Room *room)
{
    Run *run = &room->table.run;
    if (run->day[0] && !run->attempted)
        note_attempt(room);
    if (!run->strays && !run->day[0])
        return;
    LIST_FOR_EACH (link, &room->members)
        if (!must_be_spared(room, room_member_at(link)))
            note_member(room_member_at(link));
    Task *sparing = &hub_room_of(room)->sparing;
    sparing->run = on_sparing;
    sparing->payer = &room->table.payer;
    agenda_soon(room->context->agenda, sparing);
}
