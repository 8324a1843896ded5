/* A relay's copy of a room, fed by hand. The simulation and the end-to-end tests do the rest. */
#include "server/games/invaders/invaders.h"
#include "server/games/list.h"
#include "server/history/packing.h"
#include "server/relay/checksum.h"
#include "server/relay/follower.h"
#include "server/relay/mirror_update.h"
#include "tests/support/random_run.h"
#include "tests/support/unit.h"

typedef struct {
    Agenda agenda;
    Feeds feeds;
    RandomRun run;
    Mirror *mirror;
    Outlet outlet;
    Follower follower;
    int writes, failures, missed;
    bool checks_picture;
    bool loads_between; /* two records */
} Rig;

static void count_write(Outlet *outlet, const char *bytes, size_t size)
{
    (void)bytes, (void)size;
    CONTAINER_OF(outlet, Rig, outlet)->writes++;
}

static void ignore(Follower *follower)
{
    (void)follower;
}

static void count_failure(Follower *follower, const char *why)
{
    assert_non_null(strstr(why, "come out differently"));
    CONTAINER_OF(follower, Rig, follower)->failures++;
}

static void count_missed(Follower *follower, const Buffer *event)
{
    (void)event;
    CONTAINER_OF(follower, Rig, follower)->missed++;
}

static void finish_loading(Rig *rig)
{
    while (agenda_run_one(&rig->agenda))
        continue;
}

static void give(Rig *rig, RecordKind kind, Buffer *bytes)
{
    mirror_update(rig->mirror, &(Record){kind, 1, bytes->bytes, bytes->size}, false);
    buffer_free(bytes);
    if (rig->loads_between)
        finish_loading(rig);
}

static void start_run(Rig *rig, const char *game, const char *seed)
{
    Setup setup = random_run_setup(games_find(game), NULL, 1, seed);
    rig->run = random_run_start(&setup, 1, 100);
    Buffer bytes = {0};
    cJSON *fields = cJSON_CreateObject();
    setup_to_json(&setup, fields);
    json_finish_line(&bytes, fields);
    give(rig, RECORD_SETUP, &bytes);
}

static void change_run(Rig *rig, const char *game)
{
    random_run_end(&rig->run);
    start_run(rig, game, "another");
    give(rig, RECORD_GHOST, &(Buffer){0});
}

static void play(Rig *rig, int ticks, uint32_t error)
{
    const Timeline *timeline = &rig->run.timeline;
    int before = timeline->length;
    while (timeline->length < before + ticks)
        assert_true(random_run_step(&rig->run));
    Buffer bytes = {0};
    Canvas scratch = {0};
    record_add_number(&bytes, rig->checks_picture * TICKS_CHECK_PICTURE, 1);
    record_add_number(&bytes, before, RECORD_NUMBER_BYTES);
    record_add_number(&bytes, timeline->length, RECORD_NUMBER_BYTES);
    record_add_number(
        &bytes,
        checksum_of_tick(timeline, &rig->run.head, rig->checks_picture ? &scratch : NULL) + error,
        RECORD_NUMBER_BYTES);
    packing_add(&bytes, &timeline->log, before, timeline->length);
    give(rig, RECORD_TICKS, &bytes);
    canvas_free(&scratch);
}

static void begin(Rig *rig)
{
    static const FollowerEvents events = {ignore, count_failure, count_missed};
    *rig = (Rig){.feeds = {.agenda = &rig->agenda},
                 .checks_picture = true,
                 .outlet = {.write = count_write},
                 .follower = {&events, .viewer = {.outlet = &rig->outlet}}};
    rig->mirror = mirror_new(&rig->feeds, 1, TICKS_PER_SLICE);
    start_run(rig, "fifteen", "mirror");
    follower_attach(&rig->follower, rig->mirror, VIEW_SCREEN, false);
}

static void end(Rig *rig)
{
    mirror_abandon(rig->mirror);
    follower_detach(&rig->follower);
    random_run_end(&rig->run);
    feeds_free(&rig->feeds);
    agenda_free(&rig->agenda);
}

TEST(a_tick_with_another_checksum_is_never_shown)
{
    Rig rig;
    begin(&rig);
    play(&rig, 5, 0);
    assert_int_equal(rig.writes, 1);
    play(&rig, 1, 1);
    play(&rig, 1, 0);
    follower_attach(&rig.follower, rig.mirror, VIEW_SCREEN, false);
    finish_loading(&rig);
    assert_int_equal(rig.writes, 1);
    assert_int_equal(rig.failures, 2);
    end(&rig);
}

TEST(between_pictures_a_wrong_score_is_caught_at_once)
{
    Rig rig;
    begin(&rig);
    change_run(&rig, "invaders");
    rig.checks_picture = false;
    play(&rig, 5, 0);
    ((InvadersState *)rig.mirror->end.state)->ships[0].score += 10;
    play(&rig, 1, 0);
    assert_int_equal(rig.failures, 1);
    assert_int_equal(rig.writes, 1);
    end(&rig);
}

TEST(a_difference_that_changes_no_score_is_caught_by_the_next_picture)
{
    Rig rig;
    begin(&rig);
    change_run(&rig, "invaders");
    rig.checks_picture = false;
    play(&rig, 5, 0);
    ((InvadersState *)rig.mirror->end.state)->bunkers[0][0] = 1;
    play(&rig, 1, 0);
    assert_int_equal(rig.failures, 0);
    rig.checks_picture = true;
    play(&rig, 1, 0);
    assert_int_equal(rig.failures, 1);
    end(&rig);
}

TEST(a_long_history_loads_in_turns_while_the_game_goes_on)
{
    Rig rig;
    begin(&rig);
    play(&rig, 5000, 0);
    play(&rig, 1, 0);
    int turns = 0;
    for (; follower_waits(&rig.follower); turns++) {
        assert_int_equal(rig.writes, 0);
        assert_true(agenda_run_one(&rig.agenda));
    }
    assert_true(turns > 5);
    assert_int_equal(viewer_tick(&rig.follower.viewer), 5001);
    assert_int_equal(rig.writes, 1);
    end(&rig);
}

TEST(a_run_that_changes_while_it_loads_is_no_mismatch)
{
    for (int i = 0; i < games_count(); i++) {
        Rig rig;
        begin(&rig);
        play(&rig, 5000, 0);
        rig.loads_between = true;
        change_run(&rig, games_at(i)->id);
        play(&rig, 2, 0);
        assert_int_equal(rig.failures, 0);
        assert_int_equal(viewer_tick(&rig.follower.viewer), 2);
        assert_ptr_equal(rig.mirror->timeline.setup.game, rig.run.timeline.setup.game);
        end(&rig);
    }
}

TEST(events_during_loading_are_kept_for_those_who_wait)
{
    Rig rig;
    begin(&rig);
    play(&rig, 5000, 0);
    for (int i = 0; i < 2; i++) {
        Buffer line = {0};
        buffer_add_text(&line, "{\"type\":\"chat\"}\n");
        give(&rig, RECORD_EVENT, &line);
        finish_loading(&rig);
        assert_int_equal(rig.missed, 1);
    }
    end(&rig);
}

TEST(a_copy_that_has_failed_shows_the_next_run)
{
    Rig rig;
    begin(&rig);
    play(&rig, 5, 1);
    change_run(&rig, "snake");
    play(&rig, 1, 0);
    follower_attach(&rig.follower, rig.mirror, VIEW_SCREEN, false);
    assert_int_equal(rig.failures, 1);
    assert_int_equal(rig.writes, 1);
    end(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_with_another_checksum_is_never_shown),
        cmocka_unit_test(between_pictures_a_wrong_score_is_caught_at_once),
        cmocka_unit_test(a_difference_that_changes_no_score_is_caught_by_the_next_picture),
        cmocka_unit_test(a_long_history_loads_in_turns_while_the_game_goes_on),
        cmocka_unit_test(a_run_that_changes_while_it_loads_is_no_mismatch),
        cmocka_unit_test(events_during_loading_are_kept_for_those_who_wait),
        cmocka_unit_test(a_copy_that_has_failed_shows_the_next_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
