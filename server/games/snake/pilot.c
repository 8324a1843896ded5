#include "server/games/snake/pilot.h"

enum {
    WHIM_ODDS = 8, /* a restless snake makes one move in this many at random */
    PATIENCE = 4,  /* moves without food, per square of the board, before it stakes its life */
};

/* From worst to best. */
typedef enum { MOVE_FATAL, MOVE_TRAPPED, MOVE_CONTESTED, MOVE_SAFE } Safety;

typedef struct {
    Safety safety;
    int merit; /* among moves that are equally safe */
} Verdict;

static bool rival_can_enter(const SnakeState *game, const Snake *snake, Point square)
{
    for (int seat = 0; seat < game->seats; seat++) {
        const Snake *rival = &game->snakes[seat];
        if (rival == snake || !rival->alive)
            continue;
        for (Heading move = 0; move < HEADING_COUNT; move++)
            if (move != heading_reverse(snake_last_move(game, rival)) &&
                point_equal(snake_neighbour(game, rival->head, move), square))
                return true;
    }
    return false;
}

/* The longest way back to the tail has most merit: it takes up slack, and the coils open. */
static Verdict judge(Survey *survey, const SnakeState *game, const Snake *snake, Heading move)
{
    Prospect prospect = survey_move(survey, game, snake, move);
    if (!prospect.escapes)
        return (Verdict){prospect.room > 0 ? MOVE_TRAPPED : MOVE_FATAL, prospect.room};
    bool contested = rival_can_enter(game, snake, snake_neighbour(game, snake->head, move));
    return (Verdict){contested ? MOVE_CONTESTED : MOVE_SAFE, prospect.time};
}

static bool is_better(Verdict a, Verdict b)
{
    return a.safety != b.safety ? a.safety > b.safety : a.merit > b.merit;
}

/* `wish` if that is safe, and otherwise the best move that there is. */
static Heading safe_move(Survey *survey, const SnakeState *game, const Snake *snake, Heading wish)
{
    Heading choice = wish;
    Verdict best = {MOVE_FATAL, -1};
    if (wish != HEADING_COUNT)
        best = judge(survey, game, snake, wish);
    if (best.safety == MOVE_SAFE)
        return wish;
    for (Heading move = 0; move < HEADING_COUNT; move++) {
        if (move == wish)
            continue;
        Verdict verdict = judge(survey, game, snake, move);
        if (is_better(verdict, best)) {
            best = verdict;
            choice = move;
        }
    }
    return choice;
}

static Heading way_to_food(Survey *survey, const SnakeState *game, const Snake *snake)
{
    int left = game->fruit.moves_left;
    Heading way = left ? survey_food(survey, game, snake, SQUARE_FRUIT, left) : HEADING_COUNT;
    return way != HEADING_COUNT ? way : survey_food(survey, game, snake, SQUARE_APPLE, INT32_MAX);
}

static int moves_without_food(SnakePilot *pilot, const Snake *snake)
{
    bool rewound = snake->moves < pilot->hungry_since;
    if (pilot->hungry_since == 0 || pilot->score != snake->score || rewound) {
        pilot->score = snake->score;
        pilot->hungry_since = snake->moves;
    }
    return snake->moves - pilot->hungry_since;
}

/* Caution alone could circle for ever. So a hungry snake first varies its way, and in the end
 * gives up caution: it eats or it crashes. */
static Heading choose_move(SnakePilot *pilot, const SnakeState *game, int seat)
{
    const Snake *snake = &game->snakes[seat];
    int hunger = moves_without_food(pilot, snake);
    int draws = max_int(SNAKE_FEW_SEATS, game->seats); /* for each move */
    Rng rng = {game->rng.state + (uint64_t)snake->moves * draws + seat};
    Heading whim = (Heading)rng_below(&rng, HEADING_COUNT);

    survey_start(&pilot->survey, game, snake);
    Heading wish = way_to_food(&pilot->survey, game, snake);
    if (hunger > PATIENCE * game->width * game->height)
        return wish == HEADING_COUNT ? whim : wish;
    bool restless = hunger > game->width + game->height + snake->length;
    if (restless && rng_below(&rng, WHIM_ODDS) == 0)
        wish = whim;
    return safe_move(&pilot->survey, game, snake, wish);
}

void snake_pilot_steer(SnakePilot *pilot, const SnakeState *game, int seat, SeatInput *input)
{
    const Snake *snake = &game->snakes[seat];
    /* A queued turn decides this move. A tap would only wait behind it, and go stale. */
    if (!snake->alive || snake->turn_count > 0)
        return;
    /* Nothing changes between moves, so it thinks once, halfway to the next. */
    if (game->rising && game->ticks_to_move != snake_ticks_per_move(game) / 2 + 1)
        return;
    Heading move = choose_move(pilot, game, seat);
    if (move != snake->heading)
        input_tap(input, move);
}
