/* How well a simulated player does on a terminal without key releases, and from far away. */
#include "server/games/list.h"
#include "tests/bench/median.h"
#include "tests/bench/targets.h"
#include "tests/bench/trial.h"

#include <stdio.h>

enum { SEEDS = 101, DUELS = 400 };

static int median_score(Trial trial)
{
    int scores[SEEDS];
    for (int seed = 0; seed < SEEDS; seed++)
        scores[seed] = trial_play(&trial, seed + 1).outcome.scores[0];
    return median_of(scores, SEEDS);
}

static Trial alone_at(const char *game)
{
    return (Trial){.game = game, .rules = games_find(game)->rules, .seats = 1};
}

static int percent_of(Trial trial, int score)
{
    return (200 * median_score(trial) / max_int(1, score) + 1) / 2;
}

static void measure_keyboards(const char *game)
{
    enum { TARGET = 75 };
    static const Keyboard holding[] = {{KEYBOARD_REPEATS, 250 * MILLISECOND, SECOND / 30, false},
                                       {KEYBOARD_REPEATS, 660 * MILLISECOND, SECOND / 6, false}};
    Trial trial = alone_at(game);
    int best = median_score(trial);
    printf("%-10s %13d", game, best);
    for (int i = 0; i < COUNT_OF(holding); i++) {
        trial.keyboard = holding[i];
        printf(" %13d%%", percent_of(trial, best));
    }
    trial.keyboard = (Keyboard){.kind = KEYBOARD_STICKY};
    int sticky = percent_of(trial, best);
    trial.keyboard = (Keyboard){.kind = KEYBOARD_RELEASES, .keeps_firing = true};
    printf(" %6d%%%s %17d%%\n", sticky, target_mark(sticky >= TARGET), percent_of(trial, best));
}

static void measure_distance(Trial trial)
{
    static const struct {
        int ms, target;
    } distances[] = {{100, 80}, {200, 60}};
    int local = median_score(trial);
    printf("%-10s %5d %-8s %7d", trial.game, trial.rules,
           trial.keyboard.kind == KEYBOARD_STICKY ? "sticky" : "", local);
    for (int i = 0; i < COUNT_OF(distances); i++) {
        Trial far = trial;
        far.round_trip_ms = distances[i].ms;
        int reacts = percent_of(far, local);
        far.trusts_keys = true;
        int trusts = percent_of(far, local);
        far.old_client = true;
        int late_trusts = percent_of(far, local);
        far.trusts_keys = false;
        int late_reacts = percent_of(far, local);
        printf("   %4d%% %4d%% %5d%%%s %4d%%%s", late_trusts, late_reacts, trusts,
               target_mark(trusts >= distances[i].target), reacts,
               target_mark(reacts > late_reacts));
    }
    printf("\n");
}

static void measure_novice(void)
{
    enum { TARGET = 30, FEWEST_WINS = 40, MOST_WINS = 60 };
    Trial trial = alone_at("snake");
    trial.novice = true;
    int score = median_score(trial);
    trial.rules = 1;
    printf("\nA novice at Snake scores %d%s, and %d under rules 1.\n", score,
           target_mark(score >= TARGET), median_score(trial));
    trial =
        (Trial){.game = "snake", .rules = games_find("snake")->rules, .seats = 2, .novice = true};
    for (trial.rival = SKILL_HARD; skill_names[trial.rival]; trial.rival++) {
        int wins = 0;
        int draws = 0;
        for (int seed = 1; seed <= DUELS; seed++) {
            int winner = trial_play(&trial, seed).outcome.winner;
            wins += winner == 0;
            draws += winner == GAME_NO_WINNER;
        }
        int percent = 100 * wins / DUELS;
        printf("Of %d duels against %-6s they win %2d%%%s and draw %d.\n", DUELS,
               skill_names[trial.rival], percent,
               trial.rival == SKILL_EASY
                   ? target_mark(percent >= FEWEST_WINS && percent <= MOST_WINS)
                   : " ",
               draws);
    }
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("Median scores of %d games by a simulated player.\n\n", SEEDS);
    printf("                          holding keys, with auto-repeat\n"
           "           with releases   250 ms, 30/s    660 ms, 6/s  sticky  releases, fire held\n");
    measure_keyboards("invaders");
    measure_keyboards("asteroids");
    printf("\nA player who trusts their keys, and one who reacts to each frame:\n"
           "                                    100 ms                      200 ms\n"
           "           rules keys      nearby   keys late     run ahead     keys late     run "
           "ahead\n");
    measure_distance((Trial){.game = "snake", .rules = 1, .seats = 1});
    static const char *const games[] = {"snake", "slasher", "invaders", "asteroids"};
    for (int i = 0; i < COUNT_OF(games); i++)
        measure_distance(alone_at(games[i]));
    Trial sticky = alone_at("invaders");
    sticky.keyboard.kind = KEYBOARD_STICKY;
    measure_distance(sticky);
    sticky.game = "asteroids";
    measure_distance(sticky);
    measure_novice();
}
