/* Moving through a game's history, playing on from it, and starting the next game. */
#include "server/tables/time_machine.h"
#include "proto/validate.h"
#include "server/hub/unfinished.h"
#include "server/requests/costs.h"
#include "server/requests/cups.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"
#include "server/rooms/rights.h"
#include "server/rooms/room.h"
#include "server/rooms/rounds.h"
#include "server/stage/playback.h"
#include "server/tables/keys.h"
#include "server/tables/phase.h"
#include "server/tables/play.h"

static bool may_travel(Request *request)
{
    return !member_plays(request->session->member) || cups_allow(request, "pause or rewind");
}

/* Whoever is in a review of their own stays in it, whatever their rights. */
static bool moves_room(const Member *member)
{
    return rights_of(member) & RIGHT_REWIND && !member->viewer.review;
}

/* A cup's screen would cut away, so a review is of the table that it shows. */
static void prepare_review(Member *member)
{
    keys_let_go(&member->player);
    viewer_visit(&member->viewer, &member_table(member)->stage);
}

static void seek(Request *request, int tick)
{
    Member *member = request->session->member;
    bool begins = !member->viewer.review;
    if (!may_travel(request))
        return;
    if (moves_room(member)) {
        time_machine_seek(&member->room->table, tick);
        return;
    }
    prepare_review(member);
    viewer_seek(&member->viewer, tick);
    if (begins)
        room_changed(member->room, CHANGED_AUDIENCE);
}

/* A game has only the one speed, so outside a replay even its owner's playback is private. */
void handle_playback(Request *request)
{
    Member *member = request->session->member;
    Playback playback = request_playback(request);
    if (request->refused || !may_travel(request) || !request_defer_if_needed(request))
        return;
    if (member_plays(member) && moves_room(member) && phase_is_moving(member_table(member))) {
        request_refuse(request, ERROR_CONFLICT,
                       "your game would go on without you; freeze it first");
    } else if (member->room->settings.kind == ROOM_REPLAY && moves_room(member)) {
        time_machine_play(&member->room->table, playback);
    } else if (viewer_would_move(&member->viewer, playback)) {
        prepare_review(member);
        viewer_play(&member->viewer, playback);
        room_changed(member->room, CHANGED_AUDIENCE);
    }
}

void handle_freeze(Request *request)
{
    Member *member = request->session->member;
    if (!member->viewer.review && cups_hold(request, true))
        return;
    if (moves_room(member) || request_defer_if_needed(request))
        seek(request, viewer_tick(&member->viewer));
}

void handle_seek(Request *request)
{
    int tick = request_tick(request);
    if (!request->refused && request_defer_if_needed(request))
        seek(request, tick);
}

/* The owner may end a pause in someone else's game, but may not rewind it. */
static bool may_resume(Request *request, const Member *member)
{
    const Table *table = &member->room->table;
    bool is_harmless = !table->phase.frozen || (rights_of(member) & RIGHT_REWIND &&
                                                table->run.head.tick == table->run.timeline.length);
    return (is_harmless || costs_spare_player(request)) && entering_check_growth(request);
}

void handle_resume(Request *request)
{
    Member *member = request->session->member;
    if (member->viewer.review) {
        viewer_return(&member->viewer);
        room_changed(member->room, CHANGED_AUDIENCE);
    } else if (member->room->cup) {
        cups_hold(request, false);
    } else if (rights_resumes_room(member) && may_resume(request, member)) {
        member->room->mover = request->session->payer;
        time_machine_resume(&member->room->table);
    }
}

void handle_retry(Request *request)
{
    Room *room = request->session->member->room;
    bool from_fork = request_flag(request, "from_fork");
    if (room->settings.kind != ROOM_GAME)
        request_refuse(request, ERROR_CONFLICT, "this is a replay; fork it to play");
    if (request->refused || !request_defer_if_needed(request) || !costs_spare_player(request) ||
        !entering_check_growth(request))
        return;
    viewer_return(&request->session->member->viewer);
    time_machine_seek(&room->table, from_fork ? room->table.run.lineage.parent_tick
                                              : time_machine_retry_tick(&room->table));
    time_machine_resume(&room->table);
}

void handle_restart(Request *request)
{
    bool fresh = request_flag(request, "fresh");
    bool starts = request_flag(request, "start");
    Room *room = request->session->member->room;
    if (room->cup)
        request_refuse(request, ERROR_CONFLICT, "a cup's rounds can't be restarted");
    if (request->refused || !request_defer_if_needed(request) ||
        (!fresh && !costs_spare_player(request)))
        return;
    unfinished_keep_from(request->session->member);
    rounds_restart(room, fresh);
    if (starts && room->table.phase.now == PHASE_READY)
        play_start(&room->table);
}

/* Outside a party the next game waits for a first key, and keeps a seed that was chosen, as a
 * race's is. A party's round on the same seed would be nobody's. */
void handle_start(Request *request)
{
    const Member *member = request->session->member;
    Room *room = member->room;
    Table *table = &room->table;
    if (!request_defer_if_needed(request))
        return;
    if (room->cup) {
        cups_start(request);
        return;
    }
    bool is_party = settings_is_party(&room->settings);
    bool is_over = table->phase.now == PHASE_OVER && room->settings.kind == ROOM_GAME;
    bool goes_again = is_over && (is_party || rights_of(member) & RIGHT_MANAGE);
    if (goes_again)
        rounds_restart(room, is_party || !table->run.seed_chosen);
    /* A person who pressed twice, or just after a friend, has what they asked for. */
    bool is_doubled = request_flag(request, "careful") && phase_is_moving(table);
    if (table->phase.now == PHASE_READY && (is_party || !goes_again))
        play_start(table);
    else if (!goes_again && !is_doubled)
        request_refuse(request, ERROR_CONFLICT,
                       table->phase.now == PHASE_OVER
                           ? "the game is over; its owner can start another"
                           : "the game has started already");
}

/* At the very end of a game there is nothing left to take over. */
static int fork_tick(const Member *member, bool playable)
{
    const Table *table = member_table(member);
    int tick = min_int(viewer_tick(&member->viewer), table->run.timeline.length);
    bool is_over =
        tick == table->run.timeline.length && run_final_outcome(&table->run).status != GAME_PLAYING;
    return playable && is_over ? time_machine_retry_tick(table) : tick;
}

/* A fork of a finished game is still its players' until it is rewound. */
static void name_as_source(Run *fork, const Table *source)
{
    RunLabel label;
    table_credits(source, &label);
    run_set_label(fork, source->run.label ? source->run.label : &label);
}

void handle_fork(Request *request)
{
    Member *member = request->session->member;
    Room *source = member->room;
    bool playable = request_flag(request, "playable");
    const Settings *from = &source->settings;
    bool is_stored = from->kind == ROOM_REPLAY;
    bool is_secret = is_stored ? source->table.run.secret : from->private;
    bool private =
        request_field(request, "private") ? request_flag(request, "private") : from->private;
    Settings settings = {.autopilot = from->autopilot,
                         .private = private || is_secret,
                         .vote_ms = from->vote_ms,
                         .turn_ms = from->turn_ms,
                         .max_hz = from->max_hz};
    Control usual =
        from->kind == ROOM_GAME ? from->control : room_fields_usual_control(request, false);
    const char *name = request_valid_text(request, "room", validate_room_name);
    settings.control = request_word(request, "control", control_names, usual);
    settings.shared_by_default = room_fields_leaves_control(request);
    settings.clock = request_word(request, "clock", clock_names, from->clock);
    if (request->refused || !cups_allow(request, "fork") || !request_defer_if_needed(request) ||
        !entering_check_memory(request) || !entering_make_space(request, name, &settings))
        return;
    Run run;
    run_fork(&run, &member_table(member)->run, fork_tick(member, playable), &member->person->user,
             is_stored ? NULL : &request->hub->secrets);
    if (run_outcome(&run).status != GAME_PLAYING)
        name_as_source(&run, member_table(member));
    room_changed(source, CHANGED_DETAILS);
    run_mark(&run, settings.clock != CLOCK_TIMER ? MARK_BOT : 0);
    entering_finish(request, entering_open(request, name, &settings, &run), 0, member->viewer.view);
}
