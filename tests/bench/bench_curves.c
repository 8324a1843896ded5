/* How long games last, for a novice and for each autopilot, and how contests and teams end. */
#include "server/games/list.h"
#include "tests/bench/median.h"
#include "tests/bench/targets.h"
#include "tests/bench/trial.h"

#include <stdio.h>

enum { SEEDS = 101, LONGEST_CONTEST = 180, LONGEST_WAIT = 30 };

typedef struct {
    int score, seconds; /* medians */
    int most_seconds, longest_wait, draws;
} Summary;

static Summary summarise(Trial trial, TrialResult (*run)(const Trial *trial, int seed))
{
    int scores[SEEDS];
    int seconds[SEEDS];
    Summary summary = {0};
    for (int i = 0; i < SEEDS; i++) {
        TrialResult result = run(&trial, i + 1);
        scores[i] = result.outcome.scores[0];
        seconds[i] = result.seconds;
        summary.most_seconds = max_int(summary.most_seconds, result.seconds);
        summary.longest_wait = max_int(summary.longest_wait, result.longest_wait);
        summary.draws += result.outcome.winner == GAME_NO_WINNER;
    }
    summary.score = median_of(scores, SEEDS);
    summary.seconds = median_of(seconds, SEEDS);
    return summary;
}

static Trial newest(const char *game, int seats)
{
    return (Trial){game, games_find(game)->rules, .seats = seats};
}

static void measure_novice(const char *game)
{
    Trial trial = newest(game, 1);
    trial.novice = true;
    int now = summarise(trial, trial_play).seconds;
    trial.rules--;
    int before = summarise(trial, trial_play).seconds;
    printf("%-10s %6d s %6d s%s\n", game, before, now, target_mark(now >= before));
}

static void measure_skills(const char *game)
{
    Summary by_skill[SKILL_EASY + 1];
    Trial trial = newest(game, 1);
    printf("%-10s", game);
    for (int skill = SKILL_EASY; skill >= SKILL_HARD; skill--) {
        trial.rival = skill;
        by_skill[skill] = summarise(trial, trial_watch);
        printf(" %7d in %3d s", by_skill[skill].score, by_skill[skill].seconds);
    }
    double ratio = (double)by_skill[SKILL_HARD].score / by_skill[SKILL_EASY].score;
    printf(" %6.1f%s\n", ratio, target_mark(ratio >= 2));
}

static void measure_ending(const char *game, int seats, const char *options, bool is_contest)
{
    Trial trial = newest(game, seats);
    trial.options = options;
    trial.rival = SKILL_NORMAL;
    Summary all = summarise(trial, trial_watch);
    printf("%-10s %d %-8s %5d s %5d s%s %5d s%s", game, seats, is_contest ? "rivals" : "friends",
           all.seconds, all.most_seconds,
           target_mark(!is_contest || all.most_seconds <= LONGEST_CONTEST), all.longest_wait,
           target_mark(all.longest_wait <= LONGEST_WAIT));
    if (is_contest)
        printf(" %5d%s", all.draws, target_mark(all.draws == 0));
    puts("");
}

int main(void)
{
    static const char *const games[] = {"snake", "slasher", "invaders", "asteroids"};
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("Medians of %d games.\n\nA novice lasts, under the rules before and the newest:\n",
           SEEDS);
    for (int i = 0; i < COUNT_OF(games); i++)
        measure_novice(games[i]);
    printf("\nAn autopilot scores:   easy           normal             hard  hard/easy\n");
    for (int i = 1; i < COUNT_OF(games); i++)
        measure_skills(games[i]);
    printf("\nNormal autopilots:     median  longest  wait, out  draws\n");
    measure_ending("snake", 2, NULL, true);
    measure_ending("snake", 8, NULL, true);
    measure_ending("slasher", 4, NULL, true);
    measure_ending("asteroids", 4, "{\"versus\":true}", true);
    measure_ending("asteroids", 4, NULL, false);
    measure_ending("invaders", 4, NULL, false);
}
