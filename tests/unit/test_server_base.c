#include "common/rng.h"
#include "server/base/map.h"
#include "server/base/rate.h"
#include "server/base/secret.h"
#include "tests/support/unit.h"

#include <stdio.h>

typedef struct {
    Task task;
    int *clock;
    int ran_at;
} Probe;

static void note_run(Task *task)
{
    Probe *probe = CONTAINER_OF(task, Probe, task);
    probe->ran_at = ++*probe->clock;
}

TEST(timers_run_in_order_despite_moves_and_cancels)
{
    Agenda agenda = {.now = 1000};
    Rng rng = {1};
    int clock = 0;
    Probe probes[200];
    for (int i = 0; i < COUNT_OF(probes); i++)
        probes[i] = (Probe){{.run = note_run}, &clock, 0};
    for (int i = 0; i < 3 * COUNT_OF(probes); i++)
        agenda_at(&agenda, &probes[i % COUNT_OF(probes)].task, rng_below(&rng, 1000));
    for (int i = 0; i < COUNT_OF(probes); i += 3)
        agenda_cancel(&agenda, &probes[i].task);
    while (agenda_run_one(&agenda))
        continue;
    for (int i = 0; i < COUNT_OF(probes); i++) {
        assert_int_equal(probes[i].ran_at == 0, i % 3 == 0);
        for (int j = 0; j < COUNT_OF(probes); j++)
            if (probes[j].ran_at && probes[j].ran_at < probes[i].ran_at)
                assert_true(probes[j].task.due <= probes[i].task.due);
    }
    assert_true(agenda_next(&agenda) == NEVER);
    agenda_free(&agenda);
}

TEST(timers_go_before_chores_but_never_starve_them)
{
    Agenda agenda = {0};
    int clock = 0;
    Probe timer = {{.run = note_run}, &clock, 0};
    Probe chore = timer;
    agenda_soon(&agenda, &chore.task);
    while (!chore.ran_at && clock < 1000) {
        agenda_at(&agenda, &timer.task, 0);
        agenda_run_one(&agenda);
    }
    assert_in_range(chore.ran_at, 2, 100);
    agenda_free(&agenda);
}

TEST(a_patient_timer_waits_for_its_time_and_then_for_other_timers)
{
    Agenda agenda = {0};
    int clock = 0;
    Probe low_priority = {{.run = note_run, .priority = PRIORITY_CHORE}, &clock, 0};
    Probe tick = {{.run = note_run}, &clock, 0};
    agenda_at(&agenda, &low_priority.task, 1);
    agenda_at(&agenda, &tick.task, 2);
    assert_false(agenda_run_one(&agenda));
    agenda.now = 2;
    while (agenda_run_one(&agenda))
        continue;
    assert_int_equal(tick.ran_at, 1);
    assert_int_equal(low_priority.ran_at, 2);
    agenda_free(&agenda);
}

TEST(a_map_keeps_its_records_as_it_grows)
{
    Map table = {.salt = 5};
    char key[16];
    for (int i = 0; i < 1000; i++) {
        snprintf(key, sizeof key, "%d", i);
        *(int *)map_ensure(&table, key, sizeof(int)) = i;
        if (i % 2)
            map_remove(&table, key);
    }
    for (int i = 0; i < 1000; i++) {
        snprintf(key, sizeof key, "%d", i);
        const int *record = map_find(&table, key);
        assert_int_equal(record ? *record : -1, i % 2 ? -1 : i);
    }
    map_clear(&table);
}

TEST(a_bucket_allows_a_burst_and_then_the_rate)
{
    Bucket bucket = {0};
    int taken = 0;
    for (Time now = SECOND; now <= 3 * SECOND; now += MILLISECOND / 10)
        taken += rate_take(&bucket, now, 200, 400);
    assert_int_equal(taken, 400 + 2 * 200);
}

TEST(only_its_own_tokens_are_known_to_a_server)
{
    Secrets ours = {.token_key = {1}};
    Secrets theirs = {.token_key = {2}};
    char token[SECRET_TOKEN_SIZE];
    secret_issue_token(&ours, token);
    assert_true(secret_knows_token(&ours, token));
    assert_false(secret_knows_token(&theirs, token));
    token[0] ^= 1;
    assert_false(secret_knows_token(&ours, token));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_run_in_order_despite_moves_and_cancels),
        cmocka_unit_test(timers_go_before_chores_but_never_starve_them),
        cmocka_unit_test(a_patient_timer_waits_for_its_time_and_then_for_other_timers),
        cmocka_unit_test(a_map_keeps_its_records_as_it_grows),
        cmocka_unit_test(a_bucket_allows_a_burst_and_then_the_rate),
        cmocka_unit_test(only_its_own_tokens_are_known_to_a_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
