#include "server/tables/table.h"

#include "server/tables/ranking.h"

#include <stdio.h>
#include <string.h>

#define TIME_TO_STAND_IN (10 * SECOND)

bool table_is_turn_based(const Table *table)
{
    return timeline_hz(&table->run.timeline) == 0;
}

bool table_is_ready(const Table *table)
{
    const PhaseState *phase = &table->phase;
    return (phase->now == PHASE_PAUSED ? phase->interrupted : phase->now) == PHASE_READY;
}

bool table_is_left_to_autopilots(const Table *table)
{
    if (!settings_is_party(table->settings) || table->phase.now != PHASE_RUNNING ||
        table_present_players(table) == 0 || table_game(table)->seats_come_back)
        return false;
    GameOutcome outcome = run_outcome(&table->run);
    for (int seat = 0; seat < table_seat_count(table); seat++)
        if (!outcome.out[seat] && !table_autopilot_plays(table, seat))
            return false;
    return outcome.status == GAME_PLAYING;
}

bool table_is_unfinished(const Table *table)
{
    const Run *run = &table->run;
    return table->settings->kind == ROOM_GAME && run->timeline.length > run->lineage.parent_tick &&
           run_final_outcome(run).status == GAME_PLAYING;
}

const Person *table_sole_player(const Table *table)
{
    int board = ranking_of(&table->run, table->settings).board;
    bool is_theirs = (board == BOARD_SOLO || board == BOARD_DAILY) &&
                     table->run.contributor_count > 0 && table_is_unfinished(table);
    return is_theirs ? table->run.contributors[0].person : NULL;
}

int table_present_players(const Table *table)
{
    int count = 0;
    for (int seat = 0; seat < table_seat_count(table); seat++)
        count += table->seats[seat].present;
    return count;
}

Player *table_first_player(const Table *table, int seat)
{
    Link *first = table->seats[seat].players.first;
    return first ? CONTAINER_OF(first, Player, in_seat) : NULL;
}

Time table_autopilot_from(const Table *table, int seat)
{
    const Seat *place = &table->seats[seat];
    if (!table_game(table)->autopilot || place->present || table->settings->kind == ROOM_CUP)
        return NEVER;
    return place->players.count == 0 ? 0 : place->deserted_at + TIME_TO_STAND_IN;
}

bool table_autopilot_plays(const Table *table, int seat)
{
    return table_autopilot_from(table, seat) <= table->agenda->now;
}

Person *table_winner(const Table *table)
{
    int seat = run_outcome(&table->run).winner;
    bool counts = seat != NO_SEAT && !table_autopilot_plays(table, seat) &&
                  !(table->run.marks & MARK_REWOUND) && table_first_player(table, seat);
    return counts ? table_first_player(table, seat)->person : NULL;
}

/* Returns their place, or -1 if there is no space for them. */
static int add_to_credits(Credits *credits, const Person *person)
{
    for (int i = 0; i < credits->count; i++)
        if (strcmp(credits->people[i], person->id) == 0)
            return i;
    if (credits->count == MAX_RUN_NAMES)
        return -1;
    credits->users[credits->count] = person->user;
    memcpy(credits->people[credits->count], person->id, PERSON_ID_SIZE);
    snprintf(credits->names[credits->count], NAME_SIZE, "%s", person->name);
    return credits->count++;
}

/* Whoever sits down at a fork of a finished game has played no part of it. */
static void credit(const Table *table, int seat, const Person *person, Credits *credits,
                   RunLabel *label)
{
    int place = add_to_credits(credits, person);
    memcpy(label->names, credits->names, sizeof label->names);
    label->name_count = credits->count;
    if (!table->run.label)
        label_seat(label, seat, place);
}

Credits table_credits(const Table *table, RunLabel *label)
{
    const Run *run = &table->run;
    Credits credits = {0};
    if (run->label && table->settings->kind == ROOM_REPLAY) {
        *label = *run->label;
        label->marks = run->marks;
        memcpy(credits.names, label->names, sizeof credits.names);
        credits.count = label->name_count;
        return credits;
    }
    *label = (RunLabel){.marks = run->marks};
    for (int seat = 0; seat < table_seat_count(table); seat++) {
        for (int i = 0; i < run->contributor_count; i++)
            if (run->contributors[i].seat == seat)
                credit(table, seat, run->contributors[i].person, &credits, label);
        const Player *sitter = table_first_player(table, seat);
        if (sitter && !run_first_contributor(run, seat))
            credit(table, seat, sitter->person, &credits, label);
        label->seats[seat].autopilot =
            !run->label && run->marks & MARK_BOT && table_autopilot_plays(table, seat);
    }
    return credits;
}

/* A finished board keeps the names of those who played it, whoever has sat down since. */
static const char *name_at(const Table *table, int seat)
{
    if (table->run.label)
        return label_name_at(table->run.label, seat);
    const Player *sitter = table_first_player(table, seat);
    bool looks_back = table->phase.now == PHASE_OVER || table->settings->kind == ROOM_CUP;
    const Person *player = looks_back ? run_first_contributor(&table->run, seat) : NULL;
    return player ? player->name : sitter ? sitter->person->name : NULL;
}

static void add_votes(const Table *table, FrameInfo *info)
{
    Time vote_left = table->vote_ends - table->agenda->now;
    bool shows_vote = table->settings->vote_ms && agenda_holds(table->agenda, &table->ballot_timer);
    info->votes.seat_count = table->settings->control == CONTROL_VOTE ? info->seats : 0;
    info->running_votes.seat_count = shows_vote ? info->seats : 0;
    info->vote_seconds = shows_vote ? max_int(1, (int)((vote_left + SECOND - 1) / SECOND)) : 0;
    for (int seat = 0; seat < info->votes.seat_count; seat++) {
        info->votes.seats[seat] = table->seats[seat].ballot.last_count;
        if (shows_vote)
            info->running_votes.seats[seat] =
                ballot_count(&table->seats[seat].ballot, table_game(table));
    }
}

Scene table_scene(const Stage *stage)
{
    const Table *table = table_shown(CONTAINER_OF(stage, Table, stage));
    const Settings *settings = table->settings;
    const PhaseState *phase = &table->phase;
    const Run *run = &table->run;
    bool is_final = settings->kind == ROOM_CUP && table_seat_count(table) > 1;
    Scene scene = {.notice = table->notice,
                   .is_party = settings_is_party(settings) || is_final,
                   .is_a_final = is_final,
                   .is_borrowed = stage != &table->stage,
                   .ghost = run->ghost};
    FrameInfo *info = &scene.info;
    info->phase = phase->now;
    info->status = table_is_ready(table) ? STATUS_READY : STATUS_PLAYING;
    info->mode = phase->frozen                   ? MODE_FROZEN
                 : settings->kind == ROOM_REPLAY ? MODE_REPLAY
                                                 : MODE_LIVE;
    info->countdown = phase->now == PHASE_COUNTDOWN ? phase->countdown : 0;
    info->lead_in = phase->lead_in || info->countdown;
    info->seats = table_seat_count(table);
    info->marks = run->marks;
    info->speed = settings->kind == ROOM_REPLAY ? table->speed : 0;
    Settings played = {.kind = ROOM_GAME, .private = run->secret}; /* as a replay's run once was */
    info->board = ranking_of(run, settings->kind == ROOM_REPLAY ? &played : settings).board;
    info->parent_tick = run->lineage.parent_tick;
    info->par = max_int(0, run->par);
    add_votes(table, info);
    if (table_is_turn_based(table) && settings->kind != ROOM_DEMO && settings->clock == CLOCK_TIMER)
        info->played_ms = run_played_ms(run);
    for (int seat = 0; seat < info->seats; seat++)
        scene.names[seat] = name_at(table, seat);
    scene.draws_names =
        scene.is_party || (run->label && label_board_names(run->label, info->seats, scene.names));
    if (table->listener->amend)
        table->listener->amend(table, info);
    return scene;
}

FrameInfo table_info(const Table *table)
{
    Scene scene = table_scene(&table->stage);
    FrameInfo info;
    scene_fill_info(&scene, table->stage.timeline, table->stage.head, &info);
    return info;
}
