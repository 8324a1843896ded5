/* What happens in a room between one task and the next, which a socket can't show. */
#include "server/rooms/room.h"
#include "tests/support/callers.h"

#define CREATE_TO_PLAY "{\"type\":\"create\",\"game\":\"snake\",\"room\":\"a\"}\n"
#define LEAVE "{\"type\":\"leave\"}\n"
#define LOCK_SEATS "{\"type\":\"configure\",\"control\":\"seats\"}\n"

enum { CROWD = 150 };

static void gather_crowd(const char *lines)
{
    for (int i = 0; i < CROWD; i++)
        arrive(HERE, lines);
    pass(3 * SECOND);
}

static int count_who_heard(const char *text)
{
    int count = 0;
    for (int i = transport_count - CROWD; i < transport_count; i++)
        count += heard(transports[i], text);
    return count;
}

/* All of the crowd hear `text` because of the request, but no one task tells more than a few. */
static void expect_told_in_turns(FakeTransport *asker, const char *request, const char *text)
{
    for (int i = 0; i < transport_count; i++)
        buffer_truncate(&transports[i]->down, 0);
    session_receive(&asker->session, request, strlen(request));
    int told = 0;
    do {
        assert_in_range(count_who_heard(text) - told, 0, CROWD / 4);
        told = count_who_heard(text);
    } while (agenda_run_one(&hub.agenda));
    assert_int_equal(told, CROWD);
}

TEST(a_crowd_of_reviewers_returns_in_turns)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_TO_PLAY);
    gather_crowd(HELLO("bob") JOIN "{\"type\":\"freeze\"}\n");
    expect_told_in_turns(ada, "{\"type\":\"restart\"}\n", "\"mode\":\"live\"");
}

TEST(a_crowd_of_reviewers_hears_which_game_they_have_returned_to)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE);
    gather_crowd(HELLO("bob") JOIN "{\"type\":\"freeze\"}\n");
    pass(10 * SECOND);
    say(ada, "{\"type\":\"configure\",\"game\":\"slasher\"}\n");
    pass(10 * SECOND);
    assert_int_equal(count_who_heard("\"game\":\"slasher\""), CROWD);
}

TEST(a_crowd_of_sharers_is_unseated_in_turns)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_TO_PLAY);
    gather_crowd(HELLO("bob") PLAY);
    expect_told_in_turns(ada, LOCK_SEATS, "\"role\":\"watch\"");
}

TEST(a_crowd_of_previewers_learns_of_the_close_in_turns)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_TO_PLAY);
    gather_crowd(HELLO("bob") "{\"type\":\"preview\",\"room\":\"a\"}\n");
    expect_told_in_turns(ada, LEAVE, "\"left\"");
}

TEST(a_previewer_who_moves_on_at_once_hears_of_the_close_first)
{
    static const char join[] = "{\"type\":\"join\",\"room\":\"b\"}\n";
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_TO_PLAY);
    FakeTransport *bob = arrive(HERE, HELLO("bob") "{\"type\":\"preview\",\"room\":\"a\"}\n");
    arrive(HERE, HELLO("eve") "{\"type\":\"create\",\"game\":\"snake\",\"room\":\"b\"}\n");
    session_receive(&ada->session, LEAVE, strlen(LEAVE));
    session_receive(&bob->session, join, strlen(join));
    pass(SECOND);
    const char *you = strstr(buffer_text(&bob->down), "\"you\"");
    assert_true(you && heard(bob, "\"left\"") && !strstr(you, "\"left\""));
}

static int waiting_at_the_tick;

static void on_tick(Task *task)
{
    (void)task;
    waiting_at_the_tick = hub.waiting.count;
}

TEST(tickets_that_expire_together_let_a_tick_go_first)
{
    arrive(HERE, HELLO("ada") CREATE_TO_PLAY);
    gather_crowd(HELLO("bob") PLAY);
    for (int i = 0; i < CROWD; i++)
        drop_latest();
    Task tick = {.run = on_tick};
    agenda_at(&hub.agenda, &tick, hub.agenda.now + 600 * SECOND + 1);
    pass(601 * SECOND);
    assert_in_range(waiting_at_the_tick, CROWD / 2, CROWD);
    assert_int_equal(hub.waiting.count, 0);
}

TEST(an_absent_sharer_who_loses_the_seat_is_no_longer_waited_for)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_TO_PLAY);
    arrive(HERE, HELLO("bob") PLAY);
    drop_latest();
    say(ada, LOCK_SEATS LEAVE);
    assert_null(hub_find_room(&hub, "a"));
}

TEST(watchers_see_how_far_a_step_got_when_its_owner_drops)
{
    static const char step[] = "{\"type\":\"step\",\"ticks\":1000}\n";
    FakeTransport *bob = arrive(HERE, HELLO("bob"));
    FakeTransport *ada =
        arrive(HERE, HELLO("ada") "{\"type\":\"create\",\"game\":\"snake\",\"room\":\"a\","
                                  "\"role\":\"watch\",\"clock\":\"lockstep\"}\n");
    say(bob, JOIN);
    session_receive(&ada->session, step, strlen(step));
    while (hub_find_room(&hub, "a")->table.run.head.tick < 7)
        assert_true(agenda_run_one(&hub.agenda));
    drop_latest();
    pass(SECOND);
    assert_true(heard(bob, "\"tick\":7,"));
}

TEST(a_connection_that_takes_over_a_seat_brings_its_name_and_its_bot_mark)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada"));
    cJSON *secrets = cJSON_Parse(buffer_text(&ada->down));
    say(ada, CREATE_TO_PLAY);
    FakeTransport *bob = arrive(HERE, HELLO("bob") JOIN);
    pass(3 * SECOND);
    FakeTransport *robot = come_back(secrets, ",\"name\":\"robot\",\"bot\":true");
    say(robot, "{\"type\":\"key\",\"key\":\"up\"}\n");
    cJSON_Delete(secrets);
    pass(3 * SECOND);
    assert_true(heard(bob, "\"marks\":[\"bot\"]"));
    assert_true(heard(bob, "\"owner\":\"robot\""));
}

static int paintings;

static void count_painting(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Stage *stage = CONTAINER_OF(feed, Stage, feed);
    Scene scene = stage->scene(stage);
    scene_paint(&scene, stage->timeline, stage->head, frame, screen, state);
    paintings++;
}

TEST(nothing_is_drawn_for_viewers_who_are_all_behind)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE);
    ada->window = 0;
    pass(SECOND);
    Room *room = hub_find_room(&hub, "a");
    room->table.stage.feed.paint = count_painting;
    pass(SECOND);
    assert_int_equal(paintings, 0);
    LineReader lines = {.limit = MAX_SERVER_LINE_BYTES};
    fake_transport_carry_down(ada, &lines, SIZE_MAX);
    lines_free(&lines);
    char tick[32];
    snprintf(tick, sizeof tick, "\"full\":true,\"tick\":%d,", room->table.run.head.tick);
    assert_true(heard(ada, tick));
}

static Time painted_until;

static Time read_clock(void)
{
    return painted_until > hub.agenda.now ? painted_until : hub.agenda.now;
}

static void run_one(Time end)
{
    offline_run_one(&hub, end, 1);
    hub.agenda.now = read_clock();
}

static void paint_slowly(Feed *feed, Frame *frame, bool screen, bool state)
{
    count_painting(feed, frame, screen, state);
    painted_until = hub.agenda.now + 5 * MILLISECOND;
}

TEST(costly_rooms_slow_only_themselves)
{
    enum { COSTLY = 20 };
    for (int i = 0; i < COSTLY; i++) {
        arrive(HERE,
               HELLO("eve") "{\"type\":\"create\",\"game\":\"invaders\",\"role\":\"watch\"}\n");
        hub_room_at(hub.rooms.last)->table.stage.feed.paint = paint_slowly;
    }
    hub.agenda.clock = read_clock;
    for (Time end = hub.agenda.now + 2 * SECOND; hub.agenda.now < end;)
        run_one(end);
    arrive(HERE, HELLO("ada") CREATE);
    for (int i = 0; i < COSTLY && !hub_find_room(&hub, "a"); i++)
        run_one(hub.agenda.now + MILLISECOND);
    const Room *room = hub_find_room(&hub, "a");
    assert_non_null(room);
    for (Time end = hub.agenda.now + 3 * SECOND; hub.agenda.now < end;) {
        run_one(end);
        assert_true(hub.agenda.now - room->table.ticker.due <= 6 * MILLISECOND);
    }
    assert_in_range(room->table.run.head.tick, 89, 92);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(nothing_is_drawn_for_viewers_who_are_all_behind),
        HUB_TEST(costly_rooms_slow_only_themselves),
        HUB_TEST(a_crowd_of_reviewers_returns_in_turns),
        HUB_TEST(a_crowd_of_reviewers_hears_which_game_they_have_returned_to),
        HUB_TEST(a_crowd_of_sharers_is_unseated_in_turns),
        HUB_TEST(a_crowd_of_previewers_learns_of_the_close_in_turns),
        HUB_TEST(a_previewer_who_moves_on_at_once_hears_of_the_close_first),
        HUB_TEST(tickets_that_expire_together_let_a_tick_go_first),
        HUB_TEST(an_absent_sharer_who_loses_the_seat_is_no_longer_waited_for),
        HUB_TEST(watchers_see_how_far_a_step_got_when_its_owner_drops),
        HUB_TEST(a_connection_that_takes_over_a_seat_brings_its_name_and_its_bot_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
