/* What Slasher's second rules change. */
#include "server/games/slasher/slasher.h"
#include "tests/support/scenario.h"

#include <stdio.h>

extern const Game slasher_game, slasher_game_2;

#define LEFT_CAP "[←\\]"
#define RIGHT_CAP "[/→]"

enum { SNITCHES_PER_LEVEL = 5, LONG_GAME = 12000 };

/* The snitch is out of the way, in the bottom right corner. */
static Scenario start(int seats, const char *options)
{
    Scenario play = scenario_start(&slasher_game_2, seats, 1, options);
    SlasherState *game = play.state;
    game->snitch = (Point){game->width - 1, game->height - 1};
    return play;
}

static Hero *lay_hero(Scenario *play, int seat, int x, int y, Heading heading)
{
    Hero *hero = &((SlasherState *)play->state)->heroes[seat];
    hero->at = mover_at((Point){x, y}, heading);
    for (int i = 0; i < SLASHER_TRAIL; i++)
        hero->trail[i] = hero->at;
    return hero;
}

/* It is too tired to hunt. */
static void lay_pursuer(Scenario *play, int x, int y, Heading heading)
{
    SlasherState *game = play->state;
    Mover at = mover_at((Point){x, y}, heading);
    game->pursuers[game->pursuer_count++] = (Pursuer){.at = at, .behind = at, .rest = UINT8_MAX};
}

static Point ahead_of(const SlasherState *game, int seat)
{
    return mover_cell(slasher_target(game, game->heroes[seat].at));
}

static void catch_now(Scenario *play)
{
    SlasherState *game = play->state;
    game->snitch = ahead_of(game, 0);
    scenario_step(play, 1);
}

static void rise_to(Scenario *play, int level)
{
    ((SlasherState *)play->state)->catches = (level - 1) * SNITCHES_PER_LEVEL - 1;
    catch_now(play);
}

static void hurt_now(Scenario *play, int seat)
{
    SlasherState *game = play->state;
    Point cell = ahead_of(game, seat);
    game->heroes[seat].shield = 0;
    lay_pursuer(play, cell.x, cell.y, heading_reverse(game->heroes[seat].at.heading));
    scenario_step(play, 1);
    game->pursuer_count = 0;
}

/* A tick of the autopilot in every seat. False if the game was over. */
static bool fly(Scenario *play)
{
    for (int seat = 0; seat < ((SlasherState *)play->state)->seats; seat++)
        play->game->autopilot(play->state, seat, NULL, &play->inputs[seat]);
    return scenario_step(play, 1) == 1;
}

static void mash_keys(Scenario *play, Rng *rng)
{
    for (int seat = 0; seat < ((SlasherState *)play->state)->seats; seat++)
        while (rng_below(rng, 4) == 0)
            input_tap(&play->inputs[seat], rng_below(rng, MIRROR_NONE));
}

static int count_shown(Scenario *play, const char *text)
{
    int count = 0;
    for (const char *at = scenario_screen(play); (at = strstr(at, text)); at++)
        count++;
    return count;
}

/* The cell in which that glyph is drawn, on a board that fills the canvas. */
static Point find_glyph(Scenario *play, uint32_t glyph)
{
    scenario_screen(play);
    for (int y = 0; y < play->canvas.height; y++)
        for (int x = 0; x < play->canvas.width; x++)
            if (canvas_get(&play->canvas, x, y).glyph == glyph)
                return (Point){(x - 1) / 2, y - 1};
    return (Point){-1, -1};
}

TEST(each_key_is_shown_where_it_takes_the_hero_in_every_heading)
{
    static const char *const keys[] = {"left", "right"};
    for (Heading heading = 0; heading < HEADING_COUNT; heading++) {
        for (int key = 0; key < COUNT_OF(keys); key++) {
            Scenario play = start(1, "{}");
            const Hero *hero = lay_hero(&play, 0, 10, 9, heading);
            Point cap = find_glyph(&play, U"←→"[key]);
            scenario_play(&play, keys[key]);
            scenario_step(&play, heading <= HEADING_RIGHT ? 2 : 3);
            assert_true(point_equal(cap, mover_cell(hero->at)));
            scenario_end(&play);
        }
    }
}

TEST(hints_allow_for_walls_mirrors_and_queued_keys)
{
    Scenario play = start(1, "{}");
    lay_hero(&play, 0, 10, 9, HEADING_DOWN);
    assert_shows(&play, RIGHT_CAP "╌╌╌vv╌╌╌" LEFT_CAP);
    slasher_put_mirror(play.state, (Point){11, 10}, MIRROR_BACK);
    assert_true(point_equal(find_glyph(&play, U'←'), (Point){11, 12}));
    lay_hero(&play, 0, 10, 0, HEADING_RIGHT);
    assert_shows(&play, RIGHT_CAP "►►>>");
    lay_hero(&play, 0, 0, 5, HEADING_LEFT);
    assert_true(point_equal(find_glyph(&play, U'←'), (Point){0, 7}));
    lay_hero(&play, 0, 20, 9, HEADING_RIGHT);
    scenario_tap(&play, 0, "/ /");
    scenario_step(&play, 1);
    assert_field(&play, "heroes.0.turns.left",
                 "{'x':22,'y':8,'heading':'down','path':[[22,9],[22,10],[22,11],[22,12],[22,13],"
                 "[22,14]]}");
    assert_true(point_equal(find_glyph(&play, U'←'), (Point){22, 10}));
    scenario_end(&play);
}

static bool is_decoration(uint32_t glyph)
{
    for (const uint32_t *known = U" •+=~*·░▒▓⠑⠊⠒⡠⢄0123456789abcdeiklnx"; *known; known++)
        if (*known == glyph)
            return true;
    return false;
}

TEST(hints_hide_nothing_that_matters)
{
    Canvas plain = {0};
    Rng rng = {1};
    Scenario play = start(SLASHER_SEATS, "{'height':10}");
    SlasherState *game = play.state;
    rise_to(&play, 9);
    do {
        scenario_screen(&play);
        SlasherState without = *game;
        without.rules.shows_turns = false;
        slasher_game_2.draw(&without, &plain);
        for (int i = 0; i < plain.width * plain.height; i++)
            assert_true(cell_equal(plain.cells[i], play.canvas.cells[i]) ||
                        is_decoration(plain.cells[i].glyph));
        mash_keys(&play, &rng);
    } while (fly(&play));
    canvas_free(&plain);
    scenario_end(&play);
}

TEST(the_ready_screen_explains_the_hints_and_autopilots_among_people_have_none)
{
    Scenario play = start(1, "{}");
    scenario_screen(&play);
    slasher_game_2.draw_ready(play.state, &play.canvas);
    const char *caption = RIGHT_CAP " turns up";
    Canvas expected = {0};
    canvas_reset(&expected, play.canvas.width, 1);
    int end = canvas_text(&expected, 10, 0, style_fg(COLOUR_DEFAULT), caption);
    for (int x = 10; x < end; x++)
        assert_int_equal(canvas_get(&play.canvas, x, 8).glyph, canvas_get(&expected, x, 0).glyph);
    canvas_free(&expected);
    scenario_end(&play);

    play = start(SLASHER_SEATS, "{}");
    assert_int_equal(count_shown(&play, LEFT_CAP), SLASHER_SEATS);
    play.canvas.names = (const char *[GAME_MAX_SEATS]){NULL, "ada"};
    assert_int_equal(count_shown(&play, LEFT_CAP), 1);
    scenario_end(&play);
}

TEST(pursuers_come_with_the_level_which_escapes_raise_too)
{
    Scenario play = start(1, "{}");
    SlasherState *game = play.state;
    for (int i = 1; i < SNITCHES_PER_LEVEL; i++)
        catch_now(&play);
    assert_int_equal(game->pursuer_count, 1);
    game->snitch_ticks = 1;
    scenario_step(&play, 1);
    assert_field(&play, "level", "2");
    assert_field(&play, "catches", "4");
    assert_int_equal(game->pursuer_count, 2);
    assert_true(scenario_step(&play, LONG_GAME) < LONG_GAME);
    scenario_end(&play);
}

TEST(the_oldest_mirrors_crack_and_then_crumble)
{
    Scenario play = start(1, "{}");
    SlasherState *game = play.state;
    for (int i = 0; i < SLASHER_MAX_LAID; i++) {
        lay_hero(&play, 0, i % 20, 2 + i / 20, HEADING_RIGHT);
        scenario_play(&play, "/");
    }
    assert_field(&play, "cracked_mirrors", "[[1,2],[2,2],[3,2],[4,2]]");
    assert_shows(&play, "╱·╱·╱·╱·╱╱");
    lay_hero(&play, 0, 0, 2, HEADING_RIGHT);
    scenario_play(&play, "\\");
    assert_field(&play, "cracked_mirrors", "[[2,2],[3,2],[4,2],[5,2]]");
    scenario_play(&play, "\\");
    lay_hero(&play, 0, 0, 9, HEADING_RIGHT);
    scenario_play(&play, "\\");
    assert_int_equal(slasher_mirror(game, (Point){2, 2}), MIRROR_NONE);
    assert_true(scenario_has_cue(&play, CUE_MOVE, SAY_CRUMBLE));
    assert_shows(&play, "the oldest mirrors crumble");
    Point cells[SLASHER_MAX_CELLS];
    assert_int_equal(slasher_list_mirrors(game, cells), SLASHER_MAX_LAID);
    scenario_end(&play);
}

TEST(a_snitch_that_gets_away_takes_the_oldest_mirror_with_it)
{
    Scenario play = start(1, "{}");
    SlasherState *game = play.state;
    scenario_play(&play, "/ /");
    game->snitch = (Point){37, 0};
    game->snitch_ticks = 2;
    Point oldest = {game->laid[0].x, game->laid[0].y};
    assert_int_equal(slasher_count_cracked(game), 1);
    scenario_step(&play, 2);
    assert_int_equal(slasher_mirror(game, oldest), MIRROR_NONE);
    assert_int_equal(game->laid_count, 1);
    scenario_end(&play);
}

TEST(a_blade_comes_with_odd_levels_from_the_fifth_and_lies_for_ten_seconds)
{
    for (int level = 2; level <= 8; level++) {
        Scenario play = start(1, "{}");
        rise_to(&play, level);
        bool due = level == 5 || level == 7;
        assert_int_equal(scenario_has_cue(&play, CUE_APPEAR, SAY_BLADE), due);
        assert_int_equal(count_shown(&play, "take the blade 10s"), due);
        scenario_step(&play, 120);
        assert_field(&play, "blade", "null");
        scenario_end(&play);
    }
}

static void arm(Scenario *play)
{
    SlasherState *game = play->state;
    game->blade = ahead_of(game, 0);
    game->blade_ticks = 1;
    scenario_step(play, 1);
    assert_true(scenario_has_cue(play, CUE_PICKUP, SAY_ARMED));
}

TEST(the_blade_slashes_for_eight_seconds_at_any_speed)
{
    Scenario play = start(1, "{'speed':60}");
    arm(&play);
    assert_field(&play, "heroes.0.blade", "480");
    assert_shows(&play, "slash the pursuers! 8s");
    scenario_step(&play, 478);
    hurt_now(&play, 0);
    assert_true(scenario_has_cue(&play, CUE_SCORE, SAY_SLASHED));
    assert_int_equal(scenario_outcome(&play).scores[0], 500);
    assert_field(&play, "heroes.0.lives", "3");
    hurt_now(&play, 0);
    assert_field(&play, "heroes.0.lives", "2");
    scenario_end(&play);
}

TEST(a_mirror_is_sharp_if_dropped_with_the_blade_and_for_as_long)
{
    Scenario play = start(1, "{}");
    scenario_play(&play, "/");
    arm(&play);
    scenario_play(&play, "/");
    assert_field(&play, "sharp_mirrors", "[[5,7,0]]");
    lay_pursuer(&play, 3, 7, HEADING_RIGHT);
    lay_pursuer(&play, 3, 9, HEADING_RIGHT);
    scenario_step(&play, 3);
    assert_true(scenario_has_cue(&play, CUE_SCORE, SAY_TRAPPED));
    assert_int_equal(((SlasherState *)play.state)->pursuer_count, 1);
    assert_field(&play, "enemies.0.y", "9");
    assert_shows(&play, "╱◆");
    scenario_step(&play, 96);
    assert_field(&play, "sharp_mirrors", "[]");
    scenario_end(&play);
}

TEST(a_flying_snitch_bounces_off_mirrors_into_a_hero_and_pays_double)
{
    Scenario play = start(1, "{}");
    SlasherState *game = play.state;
    assert_field(&play, "flight", "null");
    rise_to(&play, 12);
    assert_true(scenario_has_cue(&play, CUE_APPEAR, SAY_FLIGHT));
    assert_shows(&play, "a flying snitch pays double");
    assert_shows(&play, "██ 2000");
    game->snitch = (Point){9, 3};
    game->snitch_heading = HEADING_RIGHT;
    slasher_put_mirror(game, (Point){10, 3}, MIRROR_BACK);
    scenario_step(&play, 6);
    assert_field(&play, "snitch", "[10,3]");
    assert_field(&play, "flight", "{'heading':'down','every':4}");
    int before = lay_hero(&play, 0, 9, 4, HEADING_RIGHT)->score;
    scenario_step(&play, 1);
    assert_true(scenario_has_cue(&play, CUE_SCORE, SAY_CAUGHT_FLYING));
    assert_int_equal(game->heroes[0].score - before, 1910);
    scenario_end(&play);
}

TEST(points_win_a_lost_life_back_but_never_a_fourth)
{
    Scenario play = start(1, "{}");
    Hero *hero = ((SlasherState *)play.state)->heroes;
    hurt_now(&play, 0);
    for (int lives = 1; lives <= 2; lives++) {
        hero->score = 20000 * lives - 1;
        catch_now(&play);
        assert_int_equal(hero->lives, SLASHER_LIVES);
        assert_shows(&play, "a life back");
    }
    scenario_end(&play);
}

TEST(a_hero_that_is_out_of_a_contest_is_back_in_eight_seconds)
{
    Scenario play = start(2, "{'speed':60}");
    for (int i = 0; i < SLASHER_LIVES; i++)
        hurt_now(&play, 1);
    assert_field(&play, "heroes.1.back_in", "480");
    assert_field(&play, "heroes.1.turns", "null");
    assert_shows(&play, "back in 8");
    assert_shows(&play, " P2+ 0  8s ");
    scenario_step(&play, 479);
    assert_true(scenario_outcome(&play).out[1]);
    scenario_step(&play, 1);
    assert_true(scenario_has_cue(&play, CUE_BACK, CUE_PLAIN));
    assert_field(&play, "heroes.1.lives", "3");
    assert_field(&play, "heroes.1.shield", "126");
    assert_field(&play, "heroes.1.back_in", "null");
    scenario_end(&play);
}

static void play_contest(int seats, int speed, int side, bool mashing)
{
    char options[GAME_TEXT_SIZE];
    snprintf(options, sizeof options, "{'speed':%d,'width':%d,'height':%d}", speed, side,
             min_int(side, SLASHER_MAX_HEIGHT));
    Scenario play = start(seats, options);
    Rng rng = {speed};
    int waited[SLASHER_SEATS] = {0};
    assert_shows(&play, " time 1:30 ");
    while (scenario_step(&play, 1) == 1) {
        for (int seat = 0; seat < seats; seat++) {
            waited[seat] = scenario_outcome(&play).out[seat] ? waited[seat] + 1 : 0;
            assert_true(waited[seat] <= 8 * speed);
        }
        if (mashing)
            mash_keys(&play, &rng);
    }
    assert_int_equal(((SlasherState *)play.state)->tick, 90 * speed);
    assert_int_equal(scenario_outcome(&play).status, GAME_WON);
    assert_in_range(scenario_outcome(&play).winner, 0, seats - 1);
    assert_int_equal(count_shown(&play, "time"), 0);
    scenario_end(&play);
}

TEST(contests_end_on_time_with_a_winner_and_nobody_waits_long)
{
    for (int speed = 1; speed <= 60; speed++)
        play_contest(2 + speed % 3, speed, speed % 5 ? 10 : SLASHER_MAX_WIDTH, speed % 2);
}

TEST(equal_scores_go_to_the_fewest_lives_lost_and_then_by_lot)
{
    for (int hurt = 0; hurt <= 2; hurt++) {
        Scenario play = start(2, "{}");
        if (hurt < 2)
            hurt_now(&play, hurt);
        ((SlasherState *)play.state)->tick = 90 * 12;
        assert_true(hurt == 2 || scenario_outcome(&play).winner == 1 - hurt);
        assert_int_equal(count_shown(&play, "decided by lot"), hurt == 2);
        scenario_end(&play);
    }
}

TEST(no_seat_gains_by_its_number)
{
    enum { SEEDS = 200 };
    int left_starts = 0;
    int mirrors_kept = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Scenario play = scenario_start(&slasher_game_2, 2, seed, "{}");
        left_starts += ((SlasherState *)play.state)->heroes[0].at.heading == HEADING_RIGHT;
        lay_hero(&play, 0, 4, 9, HEADING_RIGHT);
        lay_hero(&play, 1, 6, 9, HEADING_LEFT);
        scenario_tap(&play, 1, "/");
        scenario_play(&play, "\\");
        mirrors_kept += slasher_mirror(play.state, (Point){5, 9}) == MIRROR_BACK;
        scenario_end(&play);
    }
    assert_in_range(left_starts, 80, 120);
    assert_in_range(mirrors_kept, 80, 120);
}

TEST(long_names_give_way_to_long_scores)
{
    Scenario play = start(SLASHER_SEATS, "{}");
    play.canvas.names = (const char *[GAME_MAX_SEATS]){"adelaide", "bernard", "cyrille", "dorothy"};
    for (int seat = 0; seat < SLASHER_SEATS; seat++)
        ((SlasherState *)play.state)->heroes[seat].score = SLASHER_MAX_SCORE;
    assert_shows(&play, " ad• 9999999 ●●●  be+ 9999999 ●●●  cy= 9999999 ●●●  do~ 9999999 ●●● ");
    scenario_end(&play);
}

TEST(classic_plays_and_looks_as_under_the_first_rules)
{
    for (int seats = 1; seats <= SLASHER_SEATS; seats++) {
        const char *options = "{'classic':true,'width':20,'height':10,'speed':1}";
        Scenario old = scenario_start(&slasher_game, seats, seats, options);
        Scenario new = scenario_start(&slasher_game_2, seats, seats, options);
        Rng rng = {seats};
        do {
            assert_string_equal(scenario_screen(&old), scenario_screen(&new));
            assert_memory_equal(old.state, new.state, sizeof(SlasherState));
            mash_keys(&old, &rng);
            memcpy(new.inputs, old.inputs, sizeof old.inputs);
        } while (scenario_step(&old, 1) + scenario_step(&new, 1) > 0);
        scenario_end(&old);
        scenario_end(&new);
    }
}

TEST(the_autopilot_lasts_minutes_uses_what_is_new_and_is_mortal)
{
    enum { SEEDS = 7, THREE_MINUTES = 180 * 12 };
    int long_games = 0;
    int slashes = 0;
    int flying_catches = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        Scenario play = scenario_start(&slasher_game_2, 1, seed, "{}");
        const SlasherState *game = play.state;
        while (game->tick < LONG_GAME && fly(&play)) {
            slashes += scenario_has_cue(&play, CUE_SCORE, SAY_SLASHED);
            flying_catches += scenario_has_cue(&play, CUE_SCORE, SAY_CAUGHT_FLYING);
        }
        long_games += game->tick >= THREE_MINUTES;
        assert_int_equal(scenario_outcome(&play).status, GAME_LOST);
        scenario_end(&play);
    }
    assert_true(long_games > SEEDS / 2 && slashes > 10 * SEEDS && flying_catches > 10 * SEEDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_is_shown_where_it_takes_the_hero_in_every_heading),
        cmocka_unit_test(hints_allow_for_walls_mirrors_and_queued_keys),
        cmocka_unit_test(hints_hide_nothing_that_matters),
        cmocka_unit_test(the_ready_screen_explains_the_hints_and_autopilots_among_people_have_none),
        cmocka_unit_test(pursuers_come_with_the_level_which_escapes_raise_too),
        cmocka_unit_test(the_oldest_mirrors_crack_and_then_crumble),
        cmocka_unit_test(a_snitch_that_gets_away_takes_the_oldest_mirror_with_it),
        cmocka_unit_test(a_blade_comes_with_odd_levels_from_the_fifth_and_lies_for_ten_seconds),
        cmocka_unit_test(the_blade_slashes_for_eight_seconds_at_any_speed),
        cmocka_unit_test(a_mirror_is_sharp_if_dropped_with_the_blade_and_for_as_long),
        cmocka_unit_test(a_flying_snitch_bounces_off_mirrors_into_a_hero_and_pays_double),
        cmocka_unit_test(points_win_a_lost_life_back_but_never_a_fourth),
        cmocka_unit_test(a_hero_that_is_out_of_a_contest_is_back_in_eight_seconds),
        cmocka_unit_test(contests_end_on_time_with_a_winner_and_nobody_waits_long),
        cmocka_unit_test(equal_scores_go_to_the_fewest_lives_lost_and_then_by_lot),
        cmocka_unit_test(no_seat_gains_by_its_number),
        cmocka_unit_test(long_names_give_way_to_long_scores),
        cmocka_unit_test(classic_plays_and_looks_as_under_the_first_rules),
        cmocka_unit_test(the_autopilot_lasts_minutes_uses_what_is_new_and_is_mortal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
