/* Snake's state, for bots. Each version of the rules adds to the fields of the one before. */
#include "server/games/snake/snake.h"

static void describe_snake(const SnakeState *game, const Snake *snake, cJSON *fields)
{
    cJSON *body = cJSON_AddArrayToObject(fields, "body");
    Point at = snake->tail;
    for (int i = 0; i < snake->length; i++, at = snake_towards_head(game, at))
        cJSON_InsertItemInArray(body, 0, json_new_pair(at.x, at.y));
    json_add_text(fields, "heading", heading_name(snake->heading));
    cJSON_AddBoolToObject(fields, "alive", snake->alive);
}

static void list_squares(const SnakeState *game, int kind, cJSON *list)
{
    SNAKE_EACH_SQUARE (at, game)
        if (snake_square(game, at) == kind)
            cJSON_AddItemToArray(list, json_new_pair(at.x, at.y));
}

static void add_tick(cJSON *fields, const char *name, int tick)
{
    cJSON_AddItemToObject(fields, name, tick ? json_new_int(tick) : cJSON_CreateNull());
}

void snake_describe(const void *state, cJSON *fields)
{
    const SnakeState *game = state;
    json_add_int(fields, "width", game->width);
    json_add_int(fields, "height", game->height);
    cJSON_AddBoolToObject(fields, "wrap", game->wrap);
    list_squares(game, SQUARE_APPLE, cJSON_AddArrayToObject(fields, "apples"));
    cJSON *snakes = cJSON_AddArrayToObject(fields, "snakes");
    for (int seat = 0; seat < game->seats; seat++)
        describe_snake(game, &game->snakes[seat], json_append_object(snakes));
}

void snake_describe_2(const void *state, cJSON *fields)
{
    const SnakeState *game = state;
    snake_describe(game, fields);
    json_add_int(fields, "ticks_to_move", max_int(1, game->ticks_to_move));
    add_tick(fields, "ends_at", game->ends_at);
}

static void describe_walls(const SnakeState *game, cJSON *fields)
{
    list_squares(game, SQUARE_WALL, cJSON_AddArrayToObject(fields, "walls"));
    cJSON *coming = cJSON_AddArrayToObject(fields, "coming_walls");
    int last_due = 0;
    SNAKE_EACH_SQUARE (at, game) {
        if (snake_wall_is_coming(game, at))
            cJSON_AddItemToArray(coming, json_new_pair(at.x, at.y));
        last_due = max_int(last_due, snake_wall_due(game, at));
    }
    add_tick(fields, "walls_due", last_due);
}

static cJSON *describe_fruit(const SnakeState *game)
{
    if (game->fruit.moves_left == 0)
        return cJSON_CreateNull();
    cJSON *fruit = cJSON_CreateObject();
    json_add_int(fruit, "x", game->fruit.at.x);
    json_add_int(fruit, "y", game->fruit.at.y);
    json_add_int(fruit, "points", snake_fruit_points(game));
    json_add_int(fruit, "moves_left", game->fruit.moves_left);
    return fruit;
}

void snake_describe_3(const void *state, cJSON *fields)
{
    const SnakeState *game = state;
    snake_describe_2(game, fields);
    json_add_int(fields, "level", max_int(1, game->level.number));
    describe_walls(game, fields);
    cJSON_AddItemToObject(fields, "fruit", describe_fruit(game));
}
