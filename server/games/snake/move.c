/* One move of all the snakes. Every crash is decided on the board as it was before anyone moved,
 * so no seat gains by its number. */
#include "server/games/snake/snake.h"

enum { APPLES_PER_BONUS = 10 };

typedef struct {
    Point target;
    bool eats; /* an apple, and so grows */
    bool takes_fruit;
    bool crashes;
    bool waits; /* in place of a crash. To the others, it is then like a wreck */
} Move;

static Move plan_move(const SnakeState *game, const Snake *snake)
{
    Move move = {.target = snake_neighbour(game, snake->head, snake->heading)};
    move.crashes = !snake->alive || !point_within(move.target, game->width, game->height);
    move.eats = !move.crashes && snake_square(game, move.target) == SQUARE_APPLE;
    move.takes_fruit = !move.crashes && snake_square(game, move.target) == SQUARE_FRUIT;
    return move;
}

/* The seat that it meets, or CUE_NOBODY. */
static int met_head_on(const SnakeState *game, const Move moves[], int seat)
{
    for (int other = 0; other < game->seats; other++) {
        if (other == seat || !game->snakes[other].alive || moves[other].waits)
            continue;
        bool same_square = point_equal(moves[seat].target, moves[other].target);
        bool swapping = point_equal(moves[seat].target, game->snakes[other].head) &&
                        point_equal(moves[other].target, game->snakes[seat].head);
        if (same_square || swapping)
            return other;
    }
    return CUE_NOBODY;
}

/* A snake that is crashing lets its tail go too, unless that is all there is of it. */
static bool frees_tail(const Snake *snake, const Move *move)
{
    return snake->alive && !move->waits && !move->eats && (snake->length > 1 || !move->crashes);
}

static bool hits_body(const SnakeState *game, const Move moves[], Point target)
{
    for (int seat = 0; seat < game->seats; seat++)
        if (point_equal(target, game->snakes[seat].tail))
            return !frees_tail(&game->snakes[seat], &moves[seat]);
    return snake_square(game, target) >= SQUARE_SEGMENT;
}

/* One crash can block the snake behind, and that the next: hence a round per seat. */
static void find_crashes(const SnakeState *game, Move moves[])
{
    for (int round = 0; round < game->seats; round++)
        for (int seat = 0; seat < game->seats; seat++)
            moves[seat].crashes = moves[seat].crashes ||
                                  met_head_on(game, moves, seat) != CUE_NOBODY ||
                                  hits_body(game, moves, moves[seat].target);
}

/* A level's walls are where the player is least used to them, so they forgive more. */
static int grace_before(const SnakeState *game, Point target)
{
    bool is_levels_wall = game->level.number && point_within(target, game->width, game->height) &&
                          snake_square(game, target) == SQUARE_WALL;
    return is_levels_wall ? 2 * game->grace : game->grace;
}

/* A snake that waits keeps its tail, which may be in another's way. So all is decided afresh. */
static void decide(const SnakeState *game, Move moves[])
{
    for (bool again = true; again;) {
        for (int seat = 0; seat < game->seats; seat++)
            if (!moves[seat].waits)
                moves[seat] = plan_move(game, &game->snakes[seat]);
        find_crashes(game, moves);
        again = false;
        for (int seat = 0; seat < game->seats; seat++) {
            const Snake *snake = &game->snakes[seat];
            if (snake->alive && moves[seat].crashes && !moves[seat].waits &&
                snake->waited < grace_before(game, moves[seat].target))
                again = moves[seat].waits = true;
        }
    }
}

static bool is_entered(const SnakeState *game, const Move moves[], Point square)
{
    for (int seat = 0; seat < game->seats; seat++)
        if (!moves[seat].crashes && point_equal(moves[seat].target, square))
            return true;
    return false;
}

void snake_drop_tail(SnakeState *game, Snake *snake)
{
    Point old = snake->tail;
    snake->tail = snake->length > 1 ? snake_towards_head(game, old)
                                    : snake_neighbour(game, old, snake->heading);
    game->squares[old.y][old.x] = SQUARE_EMPTY;
    snake->length--;
}

void snake_extend(SnakeState *game, Snake *snake, Point to)
{
    uint8_t link = (uint8_t)(SQUARE_SEGMENT + snake->heading);
    if (snake->length > 0)
        game->squares[snake->head.y][snake->head.x] = link;
    game->squares[to.y][to.x] = link;
    snake->head = to;
    snake->length++;
    snake->moves++;
}

static void update_effect(Snake *snake, const Move *move, int points)
{
    if (snake->alive && !move->waits && (move->crashes || points > 0)) {
        snake->effect_points = (uint8_t)points;
        snake->effect_at = move->crashes ? snake->head : move->target;
        snake->effect_ticks = SNAKE_EFFECT_TICKS;
    } else if (snake->effect_ticks > 0) {
        snake->effect_ticks--;
    }
}

static int owner_of(const SnakeState *game, Point square)
{
    for (int seat = 0; seat < game->seats; seat++) {
        Point at = game->snakes[seat].tail;
        for (int i = 0; i < game->snakes[seat].length; i++, at = snake_towards_head(game, at))
            if (point_equal(at, square))
                return seat;
    }
    return CUE_NOBODY;
}

static void tell_crash(SnakeState *game, const Move moves[], int seat)
{
    bool on_board = point_within(moves[seat].target, game->width, game->height);
    int met = met_head_on(game, moves, seat);
    int owner = owner_of(game, moves[seat].target);
    cues_add(&game->cues, CUE_HIT, seat);
    if (!on_board || snake_square(game, moves[seat].target) == SQUARE_WALL)
        cues_tell(&game->cues, CUE_OUT, seat, CUE_NOBODY, SAY_WALL);
    else if (met != CUE_NOBODY)
        cues_tell(&game->cues, CUE_OUT, seat, met, SAY_HEAD_ON);
    else if (owner == seat || owner == CUE_NOBODY)
        cues_tell(&game->cues, CUE_OUT, seat, CUE_NOBODY, SAY_ITSELF);
    else
        cues_tell(&game->cues, CUE_OUT, seat, owner,
                  game->snakes[owner].alive ? SAY_CUT_OFF : SAY_WRECK);
}

/* What a living snake's move will come to, while the board still shows whose body is where. */
static void tell_move(SnakeState *game, const Move moves[], int seat)
{
    const Snake *snake = &game->snakes[seat];
    if (moves[seat].waits) {
        if (snake->waited == 0)
            cues_add(&game->cues, CUE_DANGER, seat);
        return;
    }
    if (moves[seat].crashes) {
        tell_crash(game, moves, seat);
        return;
    }
    if (snake->waited > 0)
        cues_tell(&game->cues, CUE_MOVE, seat, CUE_NOBODY, SAY_ESCAPE);
    if (moves[seat].eats || moves[seat].takes_fruit)
        cues_add(&game->cues, CUE_SCORE, seat);
    if (moves[seat].takes_fruit)
        cues_tell(&game->cues, CUE_PICKUP, seat, CUE_NOBODY, SAY_FRUIT_EATEN);
    if (moves[seat].eats && game->level.number <= 1 && !snake->bonus &&
        (snake->score + 1) % APPLES_PER_BONUS == 0)
        cues_tell(&game->cues, CUE_BONUS, seat, CUE_NOBODY, SAY_APPLES);
}

void snake_move_all(SnakeState *game)
{
    Move moves[GAME_MAX_SEATS] = {0};
    decide(game, moves);
    for (int seat = 0; seat < game->seats; seat++)
        if (game->snakes[seat].alive)
            tell_move(game, moves, seat);

    /* Tails first, to make room. A wreck stays whole unless another snake wants its tail's square.
     */
    for (int seat = 0; seat < game->seats; seat++) {
        Snake *snake = &game->snakes[seat];
        if (moves[seat].crashes ? is_entered(game, moves, snake->tail) : !moves[seat].eats)
            snake_drop_tail(game, snake);
    }
    for (int seat = 0; seat < game->seats; seat++) {
        Snake *snake = &game->snakes[seat];
        int bonus = moves[seat].takes_fruit ? snake_fruit_points(game) : 0;
        update_effect(snake, &moves[seat], moves[seat].eats + bonus);
        snake->waited = moves[seat].waits ? snake->waited + 1 : 0;
        if (!snake->alive || moves[seat].waits)
            continue;
        if (moves[seat].crashes) {
            snake->alive = false;
            snake->died_at = game->tick;
            continue;
        }
        snake_extend(game, snake, moves[seat].target);
        snake->score += moves[seat].eats + bonus;
        snake->bonus += bonus;
        snake->scored_at = moves[seat].eats ? game->tick : snake->scored_at;
        game->apples -= moves[seat].eats;
    }
}
