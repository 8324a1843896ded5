/* What the engine relies on, checked for every listed game without its author asking. */
#include "proto/frame.h"
#include "proto/validate.h"
#include "server/games/options.h"
#include "server/history/commentary.h"
#include "server/history/ghost.h"
#include "tests/support/random_run.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 400,
    CUED_TICKS = 2000,
    DRAWN_TICKS = 120,
    TERMINAL_WIDTH = 80,
    TERMINAL_ROWS_FOR_A_GAME = 21
};

#define require(setup, condition) ((condition) ? (void)0 : fail_setup(setup, #condition))

static void fail_setup(const Setup *setup, const char *condition)
{
    fail_msg("%s with seed '%s': not so that %s", setup->game->id, setup->seed, condition);
}

/* Random keys end most games early, so real-time ones get long stretches of good play too. */
static RandomRun start_mixed(const Setup *setup)
{
    bool wild =
        setup->game->hz(&setup->options) == 0 || setup->seed[strlen(setup->seed) - 1] == '0';
    return random_run_start(setup, rng_seed_from_text(setup->seed), wild ? 100 : 5);
}

static void check_descriptor(const Setup *setup)
{
    const Game *game = setup->game;
    require(setup, game->title[0] && game->help[0] && game->rules >= 1);
    require(setup, setup->seats <= game->max_seats && game->max_seats <= GAME_MAX_SEATS);
    require(setup, game->autopilot || game_min_seats(game, &setup->options) == 1);
    for (int action = 0; action < game_action_count(game); action++) {
        const GameAction *described = &game->actions[action];
        bool turn_based = game->hz(&setup->options) == 0;
        require(setup, described->kind != (turn_based ? ACTION_HOLD : ACTION_HINT));
        require(setup, described->kind != ACTION_HINT || game->autopilot);
        for (int i = 0; i < GAME_MAX_KEYS && described->keys[i]; i++) {
            const char *key = described->keys[i];
            char usual[KEY_SIZE];
            require(setup, validate_key(key, usual, &(Problem){0}) && strcmp(key, usual) == 0);
            require(setup, key[1] || !strchr("trcfpqnim?", key[0]));
            require(setup, game_find_action(game, key) == action);
        }
    }
}

TEST(keys_are_valid_distinct_and_not_the_clients)
{
    random_run_each_setup(check_descriptor);
}

static cJSON *print_and_parse(cJSON *item)
{
    Buffer text = {0};
    json_finish_line(&text, item);
    cJSON *parsed = cJSON_Parse(text.bytes);
    buffer_free(&text);
    return parsed;
}

static void play_to(RandomRun *run, int tick)
{
    while (run->head.tick < tick && random_run_step(run))
        continue;
}

static bool same_state(const Setup *setup, const Playhead *a, const Playhead *b)
{
    return a->tick == b->tick && memcmp(a->state, b->state, setup->game->state_size) == 0 &&
           memcmp(&a->story, &b->story, sizeof(Story)) == 0;
}

/* Plays the trial's input from scratch, and at each tick compares with a seek from anywhere. */
static void require_fresh_run_agrees(const Setup *setup, RandomRun *run)
{
    RandomRun fresh = random_run_start(setup, 0, 0);
    Playhead sought;
    playhead_init(&sought, &run->timeline);
    for (int tick = 1; tick <= run->timeline.length; tick++) {
        SeatInput inputs[MAX_SEATS];
        for (int seat = 0; seat < setup->seats; seat++)
            inputs[seat] = timeline_input(&run->timeline, tick, seat);
        require(setup, timeline_record(&fresh.timeline, &fresh.head, inputs));
        if (rng_below(&fresh.rng, 8) == 0)
            timeline_seek(&run->timeline, &sought, rng_below(&fresh.rng, TICKS));
        timeline_seek(&run->timeline, &sought, tick);
        require(setup, same_state(setup, &sought, &fresh.head));
    }
    require(setup, same_state(setup, &run->head, &fresh.head));
    playhead_free(&sought);
    random_run_end(&fresh);
}

static void check_repeats(const Setup *setup)
{
    RandomRun run = start_mixed(setup);
    play_to(&run, TICKS);
    /* The second run is set up as a stored one would be. */
    cJSON *stored = print_and_parse(options_to_json(setup->game, &setup->options));
    Setup same = *setup;
    require(setup,
            options_from_json(setup->game, stored, setup->seats, &same.options, &(Problem){0}));
    require_fresh_run_agrees(&same, &run);
    cJSON_Delete(stored);
    random_run_end(&run);
}

TEST(the_same_seed_and_input_give_the_same_run_whether_played_or_sought)
{
    random_run_each_setup(check_repeats);
}

static void check_branch(const Setup *setup)
{
    RandomRun run = start_mixed(setup);
    for (int branch = 0; branch < 3; branch++) {
        play_to(&run, TICKS / 2);
        timeline_seek(&run.timeline, &run.head, rng_below(&run.rng, run.head.tick + 1));
        timeline_truncate(&run.timeline, run.head.tick);
    }
    play_to(&run, TICKS / 2);
    require_fresh_run_agrees(setup, &run);
    random_run_end(&run);
}

TEST(a_resumed_branch_equals_a_fresh_run_with_its_input)
{
    random_run_each_setup(check_branch);
}

static void check_fork(const Setup *setup)
{
    RandomRun source = start_mixed(setup);
    play_to(&source, TICKS / 2);
    RandomRun fork = random_run_start(setup, 1, 100);
    timeline_free(&fork.timeline);
    timeline_copy(&fork.timeline, &source.timeline, source.head.tick / 2);
    timeline_seek(&fork.timeline, &fork.head, MAX_RUN_TICKS);
    play_to(&fork, TICKS / 2);
    require_fresh_run_agrees(setup, &source);
    random_run_end(&source);
    play_to(&fork, TICKS * 3 / 4);
    require_fresh_run_agrees(setup, &fork);
    random_run_end(&fork);
}

TEST(a_fork_leaves_its_source_alone_and_outlives_it)
{
    random_run_each_setup(check_fork);
}

static bool has_cue(const Cues *cues, CueKind kind, int seat)
{
    for (const Cue *cue = cues->list; cue < cues->list + cues->count; cue++)
        if (cue->kind == kind && (cue->seat == seat || seat == CUE_NOBODY))
            return true;
    return false;
}

static void require_sensible(const Setup *setup, Cue cue)
{
    require(setup, cue.kind < CUE_LEAD && cue.phrase < GAME_MAX_PHRASES);
    require(setup, cue.seat >= CUE_NOBODY && cue.seat < setup->seats);
    require(setup,
            cue.by == CUE_NOBODY || (cue.by >= 0 && cue.by < setup->seats && cue.by != cue.seat));
    if (cue.phrase == CUE_PLAIN)
        return;
    const char *phrase = setup->game->phrases[cue.phrase];
    require(setup, phrase && (cue.by != CUE_NOBODY || !strstr(phrase, "{by}")));
    bool needs_seat = phrase && (strstr(phrase, "{seat}") || strstr(phrase, "{score}"));
    require(setup, cue.seat != CUE_NOBODY || !needs_seat);
}

/* An extra life can hide the loss of one in the same tick. */
static void require_cues_agree(const Setup *setup, const Cues *told, const Cues *shown)
{
    for (int i = 0; i < told->count; i++)
        require_sensible(setup, told->list[i]);
    for (int seat = 0; seat < setup->seats; seat++) {
        require(setup, has_cue(told, CUE_OUT, seat) == has_cue(shown, CUE_OUT, seat));
        require(setup, has_cue(told, CUE_BACK, seat) == has_cue(shown, CUE_BACK, seat));
        require(setup, has_cue(told, CUE_SCORE, seat) == has_cue(shown, CUE_SCORE, seat) ||
                           setup->game->low_score_wins);
    }
    require(setup, has_cue(told, CUE_LEVEL, CUE_NOBODY) == has_cue(shown, CUE_LEVEL, CUE_NOBODY));
    bool hit = has_cue(told, CUE_HIT, CUE_NOBODY);
    require(setup, hit == has_cue(shown, CUE_HIT, CUE_NOBODY) ||
                       (hit && (has_cue(told, CUE_BONUS, CUE_NOBODY) ||
                                has_cue(told, CUE_BACK, CUE_NOBODY))));
}

static void check_cues(const Setup *setup)
{
    if (!setup->game->cues)
        return;
    RandomRun run = start_mixed(setup);
    require(setup, setup->game->cues(run.head.state)->count == 0);
    GameOutcome before = timeline_outcome(&run.timeline, &run.head);
    while (run.head.tick < CUED_TICKS && random_run_step(&run)) {
        GameOutcome after = timeline_outcome(&run.timeline, &run.head);
        Cues shown = story_infer_cues(setup, &before, &after);
        require_cues_agree(setup, setup->game->cues(run.head.state), &shown);
        before = after;
    }
    random_run_end(&run);
}

TEST(cues_agree_with_the_outcome_and_name_real_seats_and_phrases)
{
    random_run_each_setup(check_cues);
}

/* A blank that the engine doesn't know would cut the line short. */
static void check_phrases(const Setup *setup)
{
    for (int phrase = 1; phrase < GAME_MAX_PHRASES && setup->game->phrases[phrase]; phrase++) {
        char ended[COMMENTARY_SIZE];
        snprintf(ended, sizeof ended, "%s|", setup->game->phrases[phrase]);
        char line[COMMENTARY_SIZE];
        commentary_write(line, &(Game){.phrases = {NULL, ended}}, &(Remark){.cue.phrase = 1},
                         (const char *[]){"ada"});
        require(setup, strchr(line, '|'));
    }
}

TEST(phrases_have_only_the_known_blanks)
{
    random_run_each_setup(check_phrases);
}

static void check_illegal_moves(const Setup *setup)
{
    if (setup->game->hz(&setup->options) > 0)
        return;
    RandomRun run = start_mixed(setup);
    Playhead trial;
    playhead_init(&trial, &run.timeline);
    do {
        SeatInput inputs[MAX_SEATS] = {0};
        int seat = rng_below(&run.rng, setup->seats);
        input_tap(&inputs[seat], rng_below(&run.rng, game_action_count(setup->game)));
        playhead_copy(&trial, &run.head, &run.timeline);
        if (timeline_outcome(&run.timeline, &trial).status == GAME_PLAYING)
            timeline_try(&run.timeline, &trial, inputs);
        require(setup, trial.tick > run.head.tick || same_state(setup, &trial, &run.head));
    } while (run.head.tick < DRAWN_TICKS && random_run_step(&run));
    playhead_free(&trial);
    random_run_end(&run);
}

TEST(an_illegal_move_changes_nothing)
{
    random_run_each_setup(check_illegal_moves);
}

static void paint(const RandomRun *run, Frame *frame)
{
    const Setup *setup = &run->timeline.setup;
    void *before = must_copy(run->head.state, setup->game->state_size);
    frame->info = (FrameInfo){.tick = run->head.tick, .seats = setup->seats};
    setup->game->draw(run->head.state, &frame->canvas);
    cJSON_Delete(frame->state);
    frame->state = cJSON_CreateObject();
    setup->game->describe(run->head.state, frame->state);
    require(setup, memcmp(before, run->head.state, setup->game->state_size) == 0);
    free(before);

    const Canvas *canvas = &frame->canvas;
    require(setup, canvas->strays == 0);
    for (int seat = 0; seat < setup->seats; seat++)
        require(setup, canvas_contains(canvas, canvas->focus[seat].x, canvas->focus[seat].y));
    if (options_are_default(setup->game, &setup->options))
        require(setup,
                canvas->width <= TERMINAL_WIDTH && canvas->height <= TERMINAL_ROWS_FOR_A_GAME);
}

/* Applying replaces glyphs that aren't one column wide, so this catches those too. */
static void send(const Setup *setup, const Frame *base, const Frame *next, Frame *shown)
{
    Buffer line = {0};
    require(setup, frame_encode(&line, base, next, VIEW_BOTH, shown->seq + 1));
    cJSON *message = cJSON_Parse(line.bytes);
    require(setup, json_true(message, "full") == !base);
    require(setup, frame_apply(shown, message));
    size_t size = sizeof(Cell) * next->canvas.width * next->canvas.height;
    require(setup, memcmp(shown->canvas.cells, next->canvas.cells, size) == 0);
    cJSON *state = print_and_parse(cJSON_Duplicate(next->state, true));
    require(setup, cJSON_Compare(shown->state, state, true));
    cJSON_Delete(state);
    cJSON_Delete(message);
    buffer_free(&line);
}

/* Frames come a tick apart at first and then ever further, to see both early and late play. */
static void check_frames(const Setup *setup)
{
    RandomRun run = start_mixed(setup);
    Frame frames[2] = {0};
    Frame shown = {0};
    bool moved = true;
    for (int count = 0; count < DRAWN_TICKS && moved; count++) {
        paint(&run, &frames[count % 2]);
        send(setup, count ? &frames[!(count % 2)] : NULL, &frames[count % 2], &shown);
        moved = random_run_step(&run);
        for (int extra = count / 8; extra > 0 && random_run_step(&run); extra--)
            continue;
    }
    frame_free(&frames[0]);
    frame_free(&frames[1]);
    frame_free(&shown);
    random_run_end(&run);
}

TEST(drawing_is_pure_stays_on_the_canvas_and_survives_the_wire)
{
    random_run_each_setup(check_frames);
}

/* Returns how many cells the ghost has changed. It may change only those that show nothing. */
static int count_ghost_cells(const Setup *setup, const Game *game, const RandomRun *run,
                             const Playhead *ghost)
{
    Canvas plain = {0};
    Canvas raced = {0};
    game->draw(run->head.state, &plain);
    game->draw(run->head.state, &raced);
    void *before = must_copy(ghost->state, game->state_size);
    ghost_draw(game, ghost->state, 0, &raced);
    require(setup, memcmp(before, ghost->state, game->state_size) == 0);
    require(setup, raced.width == plain.width && raced.height == plain.height && raced.strays == 0);
    require(setup, memcmp(raced.focus, plain.focus, sizeof plain.focus) == 0);
    int changed = 0;
    for (int i = 0; i < plain.width * plain.height; i++) {
        if (cell_equal(plain.cells[i], raced.cells[i]))
            continue;
        changed++;
        require(setup, raced.cells[i].style.fg == COLOUR_GHOST &&
                           raced.cells[i].glyph != plain.cells[i].glyph);
    }
    free(before);
    canvas_free(&plain);
    canvas_free(&raced);
    return changed;
}

/* The ghost is the same run, half as far along. Its keys are few, since a key at every tick can
 * leave something in every cell that the ghost comes to. */
static void check_ghost(const Setup *setup)
{
    Game without_hook = *setup->game;
    without_hook.draw_ghost = NULL;
    bool turn_based = setup->game->hz(&setup->options) == 0;
    RandomRun run = random_run_start(setup, rng_seed_from_text(setup->seed), turn_based ? 100 : 5);
    Playhead ghost;
    playhead_init(&ghost, &run.timeline);
    int drawn = 0;
    int marked = 0;
    for (int count = 0; count < DRAWN_TICKS && random_run_step(&run); count++) {
        timeline_seek(&run.timeline, &ghost, run.head.tick / 2);
        drawn += count_ghost_cells(setup, setup->game, &run, &ghost);
        int marker = count_ghost_cells(setup, &without_hook, &run, &ghost);
        require(setup, marker <= 1);
        marked += marker;
    }
    bool is_usual = options_are_default(setup->game, &setup->options);
    require(setup, !is_usual || run.head.tick < 20 || (drawn > 0 && marked > 0));
    playhead_free(&ghost);
    random_run_end(&run);
}

TEST(a_ghost_shows_without_colour_and_changes_nothing_else)
{
    random_run_each_setup(check_ghost);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_valid_distinct_and_not_the_clients),
        cmocka_unit_test(the_same_seed_and_input_give_the_same_run_whether_played_or_sought),
        cmocka_unit_test(a_resumed_branch_equals_a_fresh_run_with_its_input),
        cmocka_unit_test(a_fork_leaves_its_source_alone_and_outlives_it),
        cmocka_unit_test(cues_agree_with_the_outcome_and_name_real_seats_and_phrases),
        cmocka_unit_test(phrases_have_only_the_known_blanks),
        cmocka_unit_test(an_illegal_move_changes_nothing),
        cmocka_unit_test(drawing_is_pure_stays_on_the_canvas_and_survives_the_wire),
        cmocka_unit_test(a_ghost_shows_without_colour_and_changes_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
