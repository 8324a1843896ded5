#include "tests/sim/cups.h"

#include "server/tables/ticker.h"
#include "tests/support/require.h"

/* Everyone has the same game, nobody pauses it, and nobody gets more of it than a round. */
static void check_table(const Cup *cup, const CupTable *own)
{
    const Table *table = &own->table;
    REQUIRE(setup_equal(&table->run.timeline.setup, &cup->setup));
    REQUIRE(!table->phase.frozen && table->run.head.tick == table->run.timeline.length);
    REQUIRE(!(table->run.marks & (MARK_REWOUND | MARK_HINTED)));
    REQUIRE(table_is_turn_based(table) ||
            table->run.head.tick <= cup->plan.seconds * cup_ticks_per_second(cup));
    REQUIRE((cup_is_playing(cup) && !cup->counting) || table->phase.now == PHASE_OVER);
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        REQUIRE(own->entrants[seat]->table == own);
        REQUIRE(table_first_player(table, seat) == own->entrants[seat]->player);
    }
}

static void check_member(const Cup *cup, const Member *member)
{
    const Entrant *entrant = member->entrant;
    REQUIRE(!member->place && member_plays(member) == (entrant && entrant->table));
    REQUIRE(!entrant || (entrant->person == member->person && entrant->listed &&
                         entrant->player == &member->player));
    const Viewer *viewer = &member->viewer;
    REQUIRE(!viewer->home || viewer_is_reviewing(viewer));
    REQUIRE((viewer->home ? viewer->home : viewer->stage) ==
                cup_stage_for(cup, entrant, member->looks_at) ||
            (cup->has_latecomer && member->looks_at[0]));
}

void cups_check(const Room *room)
{
    const Cup *cup = room->cup;
    int entered = 0;
    LIST_FOR_EACH (link, &room->members) {
        check_member(cup, room_member_at(link));
        entered += room_member_at(link)->entrant != NULL;
    }
    REQUIRE(entered == cup->standings.entered.count && (room->owner || entered == 0));
    LIST_FOR_EACH (link, &cup->tables)
        check_table(cup, cup_table_at(link));
    REQUIRE(!cup->old_tables.first && (room->table.shows != NULL) == (cup->tables.count > 0));
    bool runs_itself = cup_is_playing(cup) || (!cup_awaits_start(cup) && cup_count_present(cup, 1));
    REQUIRE(!runs_itself || agenda_holds(room->context->agenda, &cup->beat));
}

/* Worked out by the rule, for a round whose points wait for the disk. */
static int points_due(const Cup *cup, const Entrant *entrant)
{
    int due = 1;
    for (int i = 0; i < cup->standings.count; i++) {
        const Result *other = &cup->standings.by_points[i]->result;
        due += other->played && other->merit < entrant->result.merit;
    }
    return cup->counting && entrant->listed && entrant->result.played ? due : 0;
}

void cups_add_facts(const Cup *cup, Buffer *facts)
{
    int finished = cup->round - (cup->repeats || (cup_is_playing(cup) && !cup->counting));
    buffer_printf(facts, " cup %d %d %d %d", cup->plan.rounds, cup->plan.seconds, finished,
                  cup->held);
    for (Link *link = cup->standings.all.first; link && finished <= cup->plan.rounds;
         link = link->next) {
        const Entrant *entrant = CONTAINER_OF(link, Entrant, in_all);
        if (entrant->points + points_due(cup, entrant) > 0)
            buffer_printf(facts, " %s %d %d", entrant->person->id, entrant->listed,
                          entrant->points + points_due(cup, entrant));
    }
    LIST_FOR_EACH (link, &cup->standings.entered)
        buffer_printf(facts, " %s", room_entered_at(link)->ticket.text);
}

/* A beat, whose time is then taken back. */
static void beat_in_place(Cup *cup)
{
    Agenda *agenda = cup->screen->agenda;
    bool has_break = cup->stage == CUP_BREAK && !cup->held && cup_count_present(cup, 1);
    cup->break_left += has_break ? CUP_BEAT : 0;
    agenda_cancel(agenda, &cup->beat);
    cup->beat.due = agenda->now;
    cup->beat.run(&cup->beat);
    cup->clock -= CUP_BEAT;
    cup->clock_read_at = agenda->now - CUP_BEAT;
    if (agenda_holds(agenda, &cup->beat))
        agenda_at(agenda, &cup->beat, agenda->now + SECOND);
}

bool cups_hold_still(Cup *cup)
{
    Agenda *agenda = cup->screen->agenda;
    const Table *shown = cup->screen->shows;
    bool moved = cup->has_news || cup->counting;
    if (agenda_holds(agenda, &cup->beat))
        beat_in_place(cup);
    LIST_FOR_EACH (link, &cup->tables) {
        Table *table = &cup_table_at(link)->table;
        moved |=
            agenda_holds(agenda, &table->ticker) || agenda_holds(agenda, &table->turn_deadline);
        if (agenda_holds(agenda, &table->ticker)) /* its next tick would have shown its standing */
            table_changed(table, CHANGED_PLAY);
        agenda_cancel(agenda, &table->ticker);
    }
    return moved || cup->remark.text[0] || cup->counting || shown != cup->screen->shows;
}

void cups_let_go_on(Cup *cup)
{
    LIST_FOR_EACH (link, &cup->tables)
        table_changed(&cup_table_at(link)->table, CHANGED_AUDIENCE);
}
