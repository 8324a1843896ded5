#include "client/link/catalog.h"
#include "client/link/reconnect.h"
#include "tests/support/unit.h"

TEST(the_wait_between_attempts_grows_to_a_limit_and_varies)
{
    static const int longest[] = {250, 500, 1000, 2000, 4000, 4000, 4000};
    Rng jitter = {1};
    for (int failures = 0; failures < COUNT_OF(longest); failures++) {
        int low = longest[failures];
        int high = 0;
        for (int i = 0; i < 100; i++) {
            int wait = reconnect_backoff_ms(failures, &jitter);
            assert_in_range(wait, longest[failures] / 2, longest[failures]);
            low = min_int(low, wait);
            high = max_int(high, wait);
        }
        assert_true(high - low > longest[failures] / 4);
    }
}

static void assert_token_file(Address server, const char *name)
{
    Identity identity;
    identity_init(&identity, &(Target){server, .name = "ada"});
    assert_string_equal(buffer_text(&identity.file), name);
    identity_free(&identity);
}

TEST(each_server_has_one_token_file_within_the_folder)
{
    assert_token_file((Address){"::1", 7}, "localhost_7.token");
    assert_token_file((Address){"127.0.0.1", 7}, "localhost_7.token");
    assert_token_file((Address){"Play.Example", 8}, "play.example_8.token");
    assert_token_file((Address){"../a_1", 8}, "..%2fa%5f1_8.token");
}

TEST(free_seats_are_counted_rather_than_repeated)
{
    cJSON *room = cJSON_Parse("{\"seats\":[{},{\"name\":\"ada\",\"count\":3},{},{}]}");
    Buffer text = {0};
    catalog_add_players(&text, room);
    assert_string_equal(text.bytes, "autopilot, ada +2, 2 autopilots");
    buffer_free(&text);
    cJSON_Delete(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wait_between_attempts_grows_to_a_limit_and_varies),
        cmocka_unit_test(each_server_has_one_token_file_within_the_folder),
        cmocka_unit_test(free_seats_are_counted_rather_than_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
