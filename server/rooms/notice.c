#include "server/rooms/notice.h"

#include "server/games/list.h"
#include "server/rooms/queue.h"
#include "server/rooms/rights.h"
#include "server/tables/ranking.h"

#include <stdarg.h>
#include <stdio.h>

enum { LINE_SIZE = 8 * NAME_SIZE };

void notice_say(cJSON *notice, const char *format, ...)
{
    char line[LINE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    if (line[0])
        cJSON_AddItemToArray(json_get(notice, "lines"), cJSON_CreateString(line));
}

void notice_say_who_acts(cJSON *notice, const Room *room, const Member *who, const char *what)
{
    const Member *owner = room->owner;
    if (owner && (owner->player.cut_off || room->owner_away))
        notice_say(notice, "%s %s", owner->person->name,
                   owner->is_placeholder   ? "is watching a replay"
                   : owner->player.cut_off ? "has lost the connection"
                                           : "is away");
    if (who && who->player.cut_off && !room->owner_away)
        notice_say(notice, "waiting for them to come back");
    else
        notice_say(notice, "waiting for %s to %s",
                   who && !room->owner_away ? who->person->name : "a player", what);
    cJSON_AddTrueToObject(notice, "waits");
}

static const Member *starter(const Room *room)
{
    const List *players = &room->table.players;
    const Member *only = players->count == 1 ? room_player_at(players->first) : NULL;
    return rights_sole_starter(room) ? rights_sole_starter(room)
           : players->count          ? only
                                     : room->owner;
}

/* Only the leaders fit. */
static void say_tally(cJSON *notice, const Room *room)
{
    enum { MOST_NAMED = 4 };
    Buffer text = {0};
    int named = 0;
    for (int wins = match_round(&room->match); wins > 0; wins--)
        for (const Standing *one = room->match.standings;
             one < room->match.standings + room->match.count; one++)
            if (one->wins == wins && named++ < MOST_NAMED)
                buffer_printf(&text, "%s%s %d", text.size ? " · " : "", one->person->name, wins);
    bool is_contest = table_seat_count(&room->table) > 1 &&
                      !setup_is_cooperative(&room->table.run.timeline.setup);
    if (room->settings.first_to && (is_contest || named))
        buffer_printf(&text, "%sfirst to %d", named ? " · " : "", room->settings.first_to);
    notice_say(notice, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void say_next_up(cJSON *notice, const Room *room)
{
    Buffer names = {0};
    const Member *next = room_next_in_queue(room, NULL);
    for (int seat = 0; next && seat < table_seat_count(&room->table); seat++) {
        if (room->table.seats[seat].players.count != 1 ||
            !queue_is_rotated_out(room_first_player(room, seat)))
            continue;
        buffer_printf(&names, "%s%s", names.size ? ", " : "next up: ", next->person->name);
        next = room_next_in_queue(room, next);
    }
    notice_say(notice, "%s", buffer_text(&names));
    buffer_free(&names);
}

/* What a first key would spend, or NULL. */
static const char *daily_rule(const Room *room)
{
    const Run *run = &room->table.run;
    if (run->timeline.length > run->lineage.parent_tick || room->settings.kind != ROOM_GAME)
        return NULL;
    if (run->day[0])
        return run->marks & MARK_REWOUND ? "practice: this seed was played or watched before"
                                         : "one attempt, from the first key";
    return room->context->listener->has_daily_seed(room)
               ? "this is a daily seed: playing it uses up your one attempt"
               : NULL;
}

static bool is_open_to_sharers(const Room *room)
{
    const Settings *settings = &room->settings;
    return settings->control != CONTROL_SEATS && !settings->shared_by_default &&
           ranking_of(&room->table.run, settings).board == BOARD_SOLO;
}

static void say_rewound(cJSON *notice, const Match *match)
{
    if (match->winner)
        notice_say(notice, "this was rewound, so it is nobody's; %s's win stands",
                   match->winner->name);
    else
        notice_say(notice, "this round was rewound, so it is nobody's");
}

static cJSON *before_play(const Room *room, NoticeKind kind, const char *title)
{
    const Run *run = &room->table.run;
    cJSON *notice = frame_new_notice(kind, title);
    if (daily_rule(room))
        notice_say(notice, "%s", daily_rule(room));
    if (kind == NOTICE_READY && is_open_to_sharers(room))
        notice_say(notice, "if others join in, it goes on the crowd board");
    if (kind == NOTICE_READY && run->ghost)
        notice_say(notice, "a race against %s's ghost", run->ghost->name);
    const Game *game = table_game(&room->table);
    if (kind == NOTICE_READY && game->rules < games_find(game->id)->rules)
        notice_say(notice, "under earlier rules (v%d)", game->rules);
    if (!settings_is_party(&room->settings))
        return notice;
    if (run->marks & MARK_REWOUND)
        say_rewound(notice, &room->match);
    if (room->match.champion)
        notice_say(notice, "★ %s wins the match ★", room->match.champion->name);
    else
        say_tally(notice, room);
    return notice;
}

void notice_add_winner(cJSON *notice, const Person *person)
{
    cJSON *winners = json_get(notice, "winners");
    cJSON_AddItemToArray(winners ? winners : cJSON_AddArrayToObject(notice, "winners"),
                         cJSON_CreateString(person->id));
}

/* Those who steered the winning seat, or any seat if all won together. Returns what to call them.
 */
static const char *add_players_as_winners(cJSON *notice, const Table *table, int seat)
{
    const Player *sitter = table_first_player(table, max_int(0, seat));
    const char *name = NULL;
    for (const Contributor *one = table->run.contributors;
         one < table->run.contributors + table->run.contributor_count; one++) {
        if (seat != NO_SEAT && (one->seat != seat || table_autopilot_plays(table, seat)))
            continue;
        notice_add_winner(notice, one->person);
        name = name ? "the team" : one->person->name;
    }
    if (name || !sitter || table->run.marks & MARK_BOT)
        return name ? name : "the autopilot";
    notice_add_winner(notice, sitter->person);
    return sitter->person->name;
}

static void say_score(cJSON *notice, const Room *room, const GameOutcome *outcome)
{
    long long total = 0;
    for (int seat = 0; seat < table_seat_count(&room->table); seat++)
        total += outcome->scores[seat];
    if (table_seat_count(&room->table) == 1)
        notice_say(notice, "score %lld", total);
    else if (setup_is_cooperative(&room->table.run.timeline.setup))
        notice_say(notice, "team score %lld", total);
    else
        notice_say(notice, "a draw");
}

/* Failing a name, it goes by what the board calls that seat. */
static void say_who_won_elsewhere(cJSON *notice, const RunLabel *label, int seat)
{
    if (label && label_winner_at(label, seat))
        notice_say(notice, "%s wins", label_winner_at(label, seat));
    else
        notice_say(notice, "P%d wins", seat + 1);
}

static cJSON *game_ending(const Room *room, const GameOutcome *outcome)
{
    bool is_replay = room->settings.kind == ROOM_REPLAY;
    bool won = outcome->winner != NO_SEAT || outcome->status == GAME_WON;
    cJSON *notice = frame_new_notice(NOTICE_END, is_replay ? "END OF THE RUN" : "GAME OVER");
    bool elsewhere =
        is_replay || room->table.run.timeline.length <= room->table.run.lineage.parent_tick;
    if (elsewhere && outcome->winner != NO_SEAT)
        say_who_won_elsewhere(notice, room->table.run.label, outcome->winner);
    else if (won && !elsewhere)
        notice_say(notice, "%s wins",
                   add_players_as_winners(notice, &room->table, outcome->winner));
    if (outcome->winner == NO_SEAT)
        say_score(notice, room, outcome);
    if (room->table.run.ghost) {
        Frame race = {0};
        ghost_paint(room->table.run.ghost, room->table.run.head.tick, &race, false);
        notice_say(notice, "%s's ghost had %d by then", race.info.ghost, race.info.ghost_score);
    }
    return notice;
}

/* Among several autopilots, it goes by what the board calls that seat. */
static void say_round_winner(cJSON *notice, const Room *room, int seat)
{
    const Match *match = &room->match;
    if (!match->winner && table_seat_count(&room->table) - room->table.players.count > 1)
        notice_say(notice, "the autopilot wins round %d, as P%d", match_round(match), seat + 1);
    else
        notice_say(notice, "%s wins round %d",
                   match->winner ? match->winner->name : "the autopilot", match_round(match));
}

static cJSON *round_ending(const Room *room, const GameOutcome *outcome)
{
    const Match *match = &room->match;
    bool rewound = room->table.run.marks & MARK_REWOUND;
    const Person *winner = match->champion ? match->champion : match->winner;
    if (!rewound && !winner && outcome->winner == NO_SEAT)
        return game_ending(room, outcome);
    bool crowns = match->champion && !rewound;
    cJSON *notice = frame_new_notice(crowns ? NOTICE_CHAMPION : NOTICE_END,
                                     crowns ? "★ WE HAVE A CHAMPION ★" : "ROUND OVER");
    if (rewound)
        say_rewound(notice, match);
    else if (crowns)
        notice_say(notice, "%s wins the match", winner->name);
    else
        say_round_winner(notice, room, outcome->winner);
    if (winner && !rewound)
        notice_add_winner(notice, winner);
    return notice;
}

static cJSON *ending(const Room *room)
{
    GameOutcome outcome = run_outcome(&room->table.run);
    if (!settings_is_party(&room->settings))
        return game_ending(room, &outcome);
    cJSON *notice = (room->match.decided ? round_ending : game_ending)(room, &outcome);
    say_tally(notice, room);
    say_next_up(notice, room);
    if (room->table.run.seed_chosen)
        notice_say(notice, "the next round has a new seed");
    notice_say_who_acts(notice, room, starter(room),
                        room->match.champion ? "start a new match" : "start the next round");
    return notice;
}

cJSON *notice_of(const Room *room)
{
    const Table *table = &room->table;
    Phase phase = table->phase.now;
    if (phase == PHASE_RUNNING)
        return table_is_turn_based(table) && daily_rule(room)
                   ? before_play(room, NOTICE_READY, "READY")
                   : NULL;
    if (table->run.head.tick < table->run.timeline.length)
        return NULL;
    if (phase == PHASE_OVER)
        return ending(room);
    /* A run that was saved in mid-game stops at the very moment that is worth a look. */
    if (room->settings.kind == ROOM_REPLAY)
        return NULL;
    char number[sizeof "-2147483648"];
    snprintf(number, sizeof number, "%d", table->phase.countdown);
    cJSON *notice = phase == PHASE_COUNTDOWN ? frame_new_notice(NOTICE_COUNT, number)
                    : phase == PHASE_READY   ? before_play(room, NOTICE_READY, "READY")
                                             : before_play(room, NOTICE_PAUSE, "PAUSE");
    if (phase == PHASE_COUNTDOWN)
        notice_say(notice, "round %d", match_round(&room->match));
    else if (phase == PHASE_READY)
        notice_say_who_acts(notice, room, starter(room), "start");
    else
        notice_say_who_acts(notice, room, room->deputy ? room->deputy : room->owner, "resume");
    return notice;
}
