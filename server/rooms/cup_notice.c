#include "server/rooms/cup_notice.h"

#include "server/cups/cup_table.h"
#include "server/rooms/notice.h"

#include <stdio.h>

enum { TITLE_SIZE = 32 };

static cJSON *waiting(const Room *room)
{
    const Cup *cup = room->cup;
    cJSON *notice = frame_new_notice(NOTICE_READY, "THE CUP");
    notice_say(notice, "%d round%s of %d seconds%s", cup->plan.rounds,
               cup->plan.rounds > 1 ? "s" : "", cup->plan.seconds,
               cup->plan.final ? ", and a final" : "");
    notice_say(notice, "everyone plays at once, and your best try counts");
    notice_say_who_acts(notice, room, room->owner, "start");
    return notice;
}

static void say_round_winner(cJSON *notice, const Standings *standings)
{
    if (standings->played == 0)
        return;
    const Entrant *best = standings->by_result[0];
    if (standings_is_tied(standings))
        notice_say(notice, "a tie at the top, with %s", best->result.text);
    else
        notice_say(notice, "%s wins it with %s", best->person->name, best->result.text);
}

static void say_next(cJSON *notice, const Cup *cup)
{
    if (cup_next_round(cup) <= cup->plan.rounds) {
        notice_say(notice, "next: %s%s", cup_next_game(cup)->title,
                   cup_next_game(cup)->low_score_wins ? ", and the quickest wins" : "");
        return;
    }
    Entrant *finalists[FINALISTS];
    int count = cup_find_finalists(cup, finalists);
    Buffer names = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", finalists[i]->person->name);
    notice_say(notice, "next: the final, in %s, for the cup", cup_next_game(cup)->title);
    notice_say(notice, "%s", buffer_text(&names));
    buffer_free(&names);
}

static cJSON *in_break(const Room *room)
{
    const Cup *cup = room->cup;
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "ROUND %d OVER", cup->round);
    cJSON *notice = frame_new_notice(NOTICE_END, cup->repeats ? "THE SERVER RESTARTED" : title);
    if (cup->repeats)
        notice_say(notice, "points are safe; that round is played again");
    else
        say_round_winner(notice, &cup->standings);
    say_next(notice, cup);
    if (cup->held)
        notice_say_who_acts(notice, room, room->owner, "go on");
    return notice;
}

static cJSON *on_podium(const Room *room)
{
    const Cup *cup = room->cup;
    const Entrant *champion = cup_champion(cup);
    cJSON *notice = frame_new_notice(NOTICE_CHAMPION, "★ WE HAVE A CHAMPION ★");
    if (champion) {
        notice_say(notice, "%s wins the cup%s", champion->person->name,
                   cup_was_won_on_a_tie(cup) ? " on a tie-break" : "");
        notice_add_winner(notice, champion->person);
    }
    notice_say_who_acts(notice, room, room->owner, "start another cup");
    return notice;
}

static cJSON *counting_down(const Cup *cup, const Table *table)
{
    char number[TITLE_SIZE];
    snprintf(number, sizeof number, "%d", table->phase.countdown);
    cJSON *notice = frame_new_notice(NOTICE_COUNT, number);
    if (cup->stage == CUP_FINAL)
        notice_say(notice, "the final");
    else
        notice_say(notice, "round %d of %d", cup->round, cup->plan.rounds);
    return notice;
}

static cJSON *after_final(const CupTable *table)
{
    GameOutcome outcome = run_outcome(&table->table.run);
    cJSON *notice = frame_new_notice(NOTICE_END, "THE FINAL IS OVER");
    if (outcome.winner != NO_SEAT && !outcome.by_lot)
        notice_say(notice, "%s wins", table->entrants[outcome.winner]->person->name);
    return notice;
}

static cJSON *after_try(const CupTable *table)
{
    const Entrant *entrant = table->entrants[0];
    bool may_try = cup_table_may_try_again(table);
    cJSON *notice = frame_new_notice(NOTICE_END, cup_table_is_solved(table) ? "SOLVED"
                                                 : may_try                  ? "GAME OVER"
                                                                            : "TIME IS UP");
    notice_say(notice, "%s %s", cup_table_is_solved(table) ? "in" : "best", table->results[0].text);
    if (!may_try)
        return notice;
    notice_say(notice, "waiting for %s to go again", entrant->person->name);
    cJSON_AddTrueToObject(notice, "waits");
    return notice;
}

cJSON *cup_notice_of(const Room *room, const CupTable *table)
{
    const Cup *cup = room->cup;
    if (!cup_is_playing(cup))
        return (cup->stage == CUP_WAITING ? waiting
                : cup->stage == CUP_BREAK ? in_break
                                          : on_podium)(room);
    Phase phase = table ? table->table.phase.now : PHASE_RUNNING;
    if (phase == PHASE_COUNTDOWN)
        return counting_down(cup, &table->table);
    if (phase != PHASE_OVER)
        return NULL;
    return table_seat_count(&table->table) > 1 ? after_final(table) : after_try(table);
}
