/* SIM_SEED is the first seed, SIM_SEEDS is how many, and SIM_ONLY is a pattern for cases' names. */
#include "tests/sim/world.h"
#include "tests/support/require.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <limits.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_UNTIL_HUNG = 300 };

static const Plan everyday = {
    .fewest_visitors = 3, .most_visitors = 30, .rounds = 4, .storm_steps = 80};

static int number_from(const char *variable, int fallback)
{
    const char *text = getenv(variable);
    int number = fallback;
    if (text && !parse_int(text, 0, INT_MAX / 2, &number))
        fail_msg("%s must be a whole number", variable);
    return number;
}

/* What the seeds of one plan have checked between them. Their processes share it. */
static Summary *total;

/* In a process of its own, so that a crash, a hang or a leak is pinned on its seed too. */
static bool survives(const Plan *plan, int seed)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL); /* cmocka would go on to the next case */
        signal(SIGFPE, SIG_DFL);
        alarm(SECONDS_UNTIL_HUNG);
        Summary summary = world_run(plan, seed);
        total->tallies_checked += summary.tallies_checked;
        total->denials_checked += summary.denials_checked;
        total->sights_checked += summary.sights_checked;
        total->promises_checked += summary.promises_checked;
        total->cup_views_checked += summary.cup_views_checked;
        total->podiums_checked += summary.podiums_checked;
        total->views_checked += summary.views_checked;
        total->relayed_views_checked += summary.relayed_views_checked;
        exit(EXIT_SUCCESS);
    }
    int status;
    return waitpid(child, &status, 0) == child && status == 0;
}

static bool survives_on_disk(const Plan *plan, int seed)
{
    char folder[] = "/tmp/arcade-sim-XXXXXX";
    Plan with_folder = *plan;
    with_folder.folder = mkdtemp(folder);
    assert_non_null(with_folder.folder);
    bool survived = survives(&with_folder, seed);
    scratch_remove(folder);
    return survived;
}

static void try_seeds(bool (*try)(const Plan *, int), const Plan *plan, int usual_count)
{
    int first = number_from("SIM_SEED", 1);
    int count = number_from("SIM_SEEDS", getenv("SIM_SEED") ? 1 : usual_count);
    total = mmap(NULL, sizeof *total, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(total != MAP_FAILED);
    for (int seed = first; seed < first + count; seed++)
        if (!try(plan, seed))
            fail_msg("to see this again, set SIM_SEED=%d", seed);
    /* One seed may end with nobody in a room, but a plan that checks few has shown nothing. */
    if (count >= usual_count) {
        assert_in_range(total->views_checked, count * plan->rounds * plan->fewest_visitors / 2,
                        INT_MAX);
        assert_in_range(total->sights_checked, plan->ranked ? count : 0, INT_MAX);
        assert_in_range(total->promises_checked, plan->ranked ? count : 0, INT_MAX);
        assert_in_range(total->cup_views_checked, plan->cups ? count : 0, INT_MAX);
        assert_in_range(total->podiums_checked, plan->cups, INT_MAX);
        assert_in_range(total->denials_checked, count, INT_MAX);
        assert_in_range(total->tallies_checked, plan->party ? count / 8 : 0, INT_MAX);
        assert_in_range(total->relayed_views_checked, plan->relays ? count : 0, INT_MAX);
    }
    munmap(total, sizeof *total);
}

TEST(everyone_agrees_after_a_storm)
{
    try_seeds(survives, &everyday, 20);
}

TEST(a_tally_follows_people_through_renames_reconnects_and_restarts)
{
    const Plan party = {
        .fewest_visitors = 8, .most_visitors = 12, .rounds = 8, .storm_steps = 150, .party = true};
    try_seeds(survives, &party, 12);
    try_seeds(survives_on_disk, &party, 12);
}

TEST(cups_outlast_late_joins_drops_crashes_and_relays)
{
    Plan cups = {
        .fewest_visitors = 6, .most_visitors = 14, .rounds = 3, .storm_steps = 250, .cups = true};
    try_seeds(survives, &cups, 8);
    cups.relays = 2;
    try_seeds(survives_on_disk, &cups, 8);
}

TEST(a_crowd_agrees_after_a_storm)
{
    const Plan crowd = {.fewest_visitors = 600,
                        .most_visitors = 1100,
                        .rounds = 1,
                        .storm_steps = 90,
                        .crowded = true};
    try_seeds(survives, &crowd, 2);
}

TEST(rooms_outlast_crashes_and_full_disks_in_a_storm)
{
    const Plan small = {.fewest_visitors = 4, .most_visitors = 12, .rounds = 3, .storm_steps = 70};
    try_seeds(survives_on_disk, &small, 6);
}

TEST(no_rank_is_spoilt_and_what_is_said_to_be_kept_is_kept)
{
    const Plan ranked = {
        .fewest_visitors = 4, .most_visitors = 10, .rounds = 4, .storm_steps = 250, .ranked = true};
    try_seeds(survives_on_disk, &ranked, 8);
}

TEST(everyone_behind_relays_agrees_after_a_storm)
{
    const Plan relayed = {
        .fewest_visitors = 4, .most_visitors = 30, .rounds = 3, .storm_steps = 200, .relays = 2};
    try_seeds(survives, &relayed, 12);
}

TEST(relays_outlast_their_servers_crashes)
{
    const Plan relayed = {
        .fewest_visitors = 4, .most_visitors = 12, .rounds = 2, .storm_steps = 100, .relays = 3};
    try_seeds(survives_on_disk, &relayed, 4);
}

TEST(a_seed_repeats_its_run)
{
    Summary first = world_run(&everyday, 1);
    assert_true(first.views_checked > 0);
    assert_true(world_run(&everyday, 1).digest == first.digest);
    assert_true(world_run(&everyday, 2).digest != first.digest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_agrees_after_a_storm),
        cmocka_unit_test(a_tally_follows_people_through_renames_reconnects_and_restarts),
        cmocka_unit_test(cups_outlast_late_joins_drops_crashes_and_relays),
        cmocka_unit_test(a_crowd_agrees_after_a_storm),
        cmocka_unit_test(rooms_outlast_crashes_and_full_disks_in_a_storm),
        cmocka_unit_test(no_rank_is_spoilt_and_what_is_said_to_be_kept_is_kept),
        cmocka_unit_test(everyone_behind_relays_agrees_after_a_storm),
        cmocka_unit_test(relays_outlast_their_servers_crashes),
        cmocka_unit_test(a_seed_repeats_its_run),
    };
    cmocka_set_test_filter(getenv("SIM_ONLY"));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
