/* A lone snake's levels, each with other walls. */
#include "server/games/snake/snake.h"

enum { APPLES_PER_LEVEL = 10, SHED_PER_LEVEL = 5, LEAST_LENGTH = 3 };
enum { LEAST_WIDTH = 24, LEAST_HEIGHT = 14 }; /* a smaller board has no space for walls */
enum { FIRST_CHOICES = 3 };

/* Layouts are drawn on a grid from 0 to these, and stretched to the board. Each line comes again
 * in the opposite quarter, and if the layout is `mirrored`, in the other two as well. */
enum { GRID_RIGHT = 36, GRID_BOTTOM = 18, LAYOUT_LINES = SNAKE_MAX_WALL_LINES / 4 };

typedef struct {
    bool mirrored;
    WallLine lines[LAYOUT_LINES]; /* they end at the first empty one */
} Layout;

/* From the easiest. None has a dead end, or shuts any square off. */
static const Layout layouts[] = {
    {false, {{12, 9, 18, 9}}},                                /* a bar */
    {true, {{9, 4, 10, 5}}},                                  /* four pillars */
    {false, {{10, 5, 10, 13}}},                               /* two posts */
    {false, {{9, 5, 27, 5}}},                                 /* two rails */
    {true, {{6, 4, 11, 4}, {6, 4, 6, 6}}},                    /* corners */
    {false, {{11, 9, 18, 9}, {18, 4, 18, 9}}},                /* a cross */
    {false, {{12, 0, 12, 10}}},                               /* a slalom */
    {false, {{6, 4, 12, 4}, {15, 9, 18, 9}, {6, 14, 9, 14}}}, /* stairs */
    {true, {{7, 4, 8, 5}, {17, 4, 18, 5}, {12, 9, 13, 9}}},   /* an orchard */
    {true, {{18, 0, 18, 5}, {0, 9, 11, 9}}},                  /* four rooms */
    {false, {{0, 5, 22, 5}}},                                 /* shelves */
    {false, {{13, 3, 13, 11}, {18, 5, 30, 5}}},               /* a windmill */
    {true, {{8, 4, 14, 4}, {8, 4, 8, 6}, {16, 9, 18, 9}}},    /* a courtyard */
    {false, {{9, 4, 9, 14}, {9, 9, 18, 9}}},                  /* an H */
    {true, {{6, 0, 6, 5}, {18, 0, 18, 5}, {12, 6, 12, 9}}},   /* a comb */
    {false, {{7, 4, 29, 4}, {7, 4, 7, 10}, {14, 9, 18, 9}}},  /* a spiral */
};

/* One that this run hasn't had, and not much harder than its level. */
static const Layout *choose_layout(SnakeState *game)
{
    Level *level = &game->level;
    int choices = min_int(FIRST_CHOICES + level->number - 2, COUNT_OF(layouts));
    if (level->layouts_had == (1U << COUNT_OF(layouts)) - 1)
        level->layouts_had = 1U << level->layout;
    do
        level->layout = (uint8_t)rng_below(&game->rng, choices);
    while (level->layouts_had >> level->layout & 1);
    level->layouts_had |= 1U << level->layout;
    return &layouts[level->layout];
}

static void add_line(SnakeState *game, WallLine drawn, bool flips_x, bool flips_y)
{
    int right = game->width - 1;
    int bottom = game->height - 1;
    Point from = {drawn.left * right / GRID_RIGHT, drawn.top * bottom / GRID_BOTTOM};
    Point to = {drawn.right * right / GRID_RIGHT, drawn.bottom * bottom / GRID_BOTTOM};
    game->level.lines[game->level.line_count++] = (WallLine){
        (uint8_t)(flips_x ? right - to.x : from.x), (uint8_t)(flips_y ? bottom - to.y : from.y),
        (uint8_t)(flips_x ? right - from.x : to.x), (uint8_t)(flips_y ? bottom - from.y : to.y)};
}

static void plan_walls(SnakeState *game, const Layout *layout)
{
    game->level.line_count = 0;
    for (int i = 0; i < LAYOUT_LINES && layout->lines[i].right > 0; i++)
        for (int flips_x = 0; flips_x <= 1; flips_x++)
            for (int flips_y = 0; flips_y <= 1; flips_y++)
                if (layout->mirrored || flips_x == flips_y)
                    add_line(game, layout->lines[i], flips_x, flips_y);
    game->walls_due = game->tick + snake_warning_ticks(game);
    game->walls_are_coming = true;
}

static bool is_level_done(const SnakeState *game)
{
    const Snake *snake = &game->snakes[0];
    return game->width >= LEAST_WIDTH && game->height >= LEAST_HEIGHT &&
           !snake_is_in_first_minute(game) && snake->scored_at == game->tick &&
           snake_apples_eaten(snake) >= game->level.began_at_apples + APPLES_PER_LEVEL;
}

void snake_run_levels(SnakeState *game)
{
    Snake *snake = &game->snakes[0];
    if (!is_level_done(game))
        return;
    game->level.number++;
    game->level.began_at_apples = snake_apples_eaten(snake);
    for (int i = 0; i < SHED_PER_LEVEL && snake->length > LEAST_LENGTH; i++, game->level.shed++)
        snake_drop_tail(game, snake);
    snake_clear_walls(game);
    plan_walls(game, choose_layout(game));
    cues_tell(&game->cues, CUE_LEVEL, CUE_NOBODY, CUE_NOBODY, SAY_LEVEL);
}
