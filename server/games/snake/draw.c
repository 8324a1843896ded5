/* Snake's picture. A square is two columns wide, and the scores sit in the top border. */
#include "server/games/snake/snake.h"

#include "common/utf8.h"

#include <stdio.h>

enum { INK = 16, WHITE = 231, RED = 196, ORANGE = 202, GOLD = 172, WALL = 67, GREY = 244 };
enum { YELLOW = 220, BLINKS_A_SECOND = 4 };
enum { SCORE_COLUMNS = 12, LEVEL_COLUMNS = 13, SHADES = 3, BAND_LENGTH = 2, TICKS_PER_DRIFT = 3 };

typedef struct {
    uint32_t body[2];
    const char *tail;
    const char *letter; /* on the classic board */
    int head_colour;
    int shades[SHADES]; /* dark to light */
} Skin;

static const Skin skins[GAME_MAX_SEATS] = {
    {U"██", "▒▒", "X", 118, {28, 34, 40}},    {U"<>", "<>", "H", 87, {27, 33, 39}},
    {U"[]", "[]", "Z", 226, {166, 172, 178}}, {U"%%", "%%", "N", 219, {128, 164, 170}},
    {U"==", "==", "S", 123, {30, 37, 43}},    {U"@@", "@@", "W", 224, {168, 204, 211}},
    {U"&&", "&&", "M", 230, {100, 142, 184}}, {U"88", "88", "K", 189, {62, 105, 147}},
};

static const int wreck_shades[SHADES] = {240, 243, 246};

typedef struct {
    const SnakeState *game;
    Canvas *canvas;
    Point origin; /* where the first square is drawn */
} View;

static Point place_of(const View *view, Point square)
{
    return (Point){view->origin.x + 2 * square.x, view->origin.y + square.y};
}

static void draw_square(const View *view, Point square, Style style, const char *text)
{
    Point at = place_of(view, square);
    canvas_text(view->canvas, at.x, at.y, style, text);
}

/* For the bulk of a long snake, which is too much to decode from UTF-8 in every frame. */
static int draw_pair(Canvas *canvas, Point at, Style style, const uint32_t glyphs[2])
{
    canvas_put(canvas, at.x, at.y, glyphs[0], style);
    canvas_put(canvas, at.x + 1, at.y, glyphs[1], style);
    return at.x + 2;
}

/* Half blocks, so that the wall starts exactly where the board ends. */
static void draw_border(Canvas *canvas, Point corner, int width, int height)
{
    Style style = style_fg(WALL);
    canvas_box(canvas, corner.x, corner.y, width, height, style, "▗▖▝▘▄▐");
    for (int x = 1; x < width - 1; x++)
        canvas_put(canvas, corner.x + x, corner.y + height - 1, U'▀', style);
    for (int y = 1; y < height - 1; y++)
        canvas_put(canvas, corner.x + width - 1, corner.y + y, U'▌', style);
}

static void draw_open_border(Canvas *canvas, Point corner, int width, int height, const char *label)
{
    canvas_box(canvas, corner.x, corner.y, width, height, style_fg(GREY), "┌┐└┘╌╎");
    canvas_text(canvas, corner.x + width - 1 - utf8_columns(label), corner.y + height - 1,
                style_fg(GREY), label);
}

/* It blinks once it is nearly due, and stands still if it has to wait. */
static void draw_coming_wall(const View *view, Point square)
{
    const SnakeState *game = view->game;
    int left = snake_wall_due(game, square) - game->tick;
    bool is_lit = left <= 0 || (left <= game->hz && left * BLINKS_A_SECOND / game->hz % 2);
    draw_pair(view->canvas, place_of(view, square), style_fg(is_lit ? RED : GOLD), U"++");
}

static void draw_ground(const View *view)
{
    const SnakeState *game = view->game;
    SNAKE_EACH_SQUARE (square, game) {
        int kind = snake_square(game, square);
        Point at = place_of(view, square);
        if (kind == SQUARE_APPLE)
            draw_square(view, square, style_fg(RED), game->classic ? "O" : "◖◗");
        else if (kind == SQUARE_WALL)
            draw_pair(view->canvas, at, style_fg(WALL), U"▚▚");
        else if (kind == SQUARE_FRUIT)
            canvas_printf(view->canvas, at.x, at.y, style_on(INK, YELLOW), "$%d",
                          snake_fruit_points(game));
        else if (game->classic)
            draw_square(view, square, style_fg(GREY), ".");
        else if (snake_wall_is_coming(game, square))
            draw_coming_wall(view, square);
    }
}

/* A solid body is all foreground, so it shows without colour; a pattern is inked on its colour. */
static Style body_style(const Skin *skin, int colour)
{
    return skin->body[0] == U'█' ? style_fg(colour) : style_on(INK, colour);
}

/* Bands show the path through a coil. They go by the move that laid the segment, so they stay put
 * and a move redraws only the snake's ends. */
static int band_colour(const int shades[], int move)
{
    static const int wave[] = {0, 1, 2, 1};
    return shades[wave[move / BAND_LENGTH % COUNT_OF(wave)]];
}

static void draw_body(const View *view, const Snake *snake, const Skin *skin)
{
    const int *shades = snake->alive ? skin->shades : wreck_shades;
    Point at = snake->tail;
    for (int i = 0; i < snake->length - 1; i++, at = snake_towards_head(view->game, at)) {
        int colour = band_colour(shades, snake->moves - snake->length + i);
        if (view->game->classic)
            draw_square(view, at, style_fg(colour), skin->letter);
        else if (i == 0)
            draw_square(view, at, style_fg(colour), skin->tail);
        else
            draw_pair(view->canvas, place_of(view, at), body_style(skin, colour), skin->body);
    }
}

static void draw_head(const View *view, const Snake *snake, const Skin *skin)
{
    static const char *const faces[HEADING_COUNT] = {"◄◄", "►►", "▲▲", "▼▼"};
    bool classic = view->game->classic;
    int colour = snake->effect_ticks == SNAKE_EFFECT_TICKS ? ORANGE : skin->head_colour;
    Heading heading = view->game->rising && snake->turn_count ? snake->turns[0] : snake->heading;
    if (snake->alive && snake->waited)
        draw_square(view, snake->head, style_on(INK, GOLD), "!!");
    else if (snake->alive)
        draw_square(view, snake->head, style_on(INK, colour),
                    classic ? skin->letter : faces[heading]);
    else
        draw_square(view, snake->head, style_on(WHITE, RED), classic ? "*" : "XX");
}

/* Effects keep to empty squares, so they never hide anything that matters. */
static bool draw_if_empty(const View *view, Point square, int colour, const char *text)
{
    const SnakeState *game = view->game;
    if (!point_within(square, game->width, game->height) ||
        snake_square(game, square) != SQUARE_EMPTY || snake_wall_is_coming(game, square))
        return false;
    draw_square(view, square, style_fg(colour), text);
    return true;
}

/* It drifts away from where the apple was: upward, unless that is taken. */
static void draw_points_won(const View *view, Point apple, int points, int age)
{
    const char text[] = {'+', (char)('0' + points), '\0'};
    static const Point drifts[] = {{0, -1}, {0, 1}, {1, -1}, {-1, 1}, {-1, -1}, {1, 1}};
    int reach = 1 + age / TICKS_PER_DRIFT;
    for (int i = 0; i < COUNT_OF(drifts); i++) {
        Point at = {apple.x + drifts[i].x, apple.y + drifts[i].y * reach};
        if (draw_if_empty(view, at, GOLD, text))
            return;
    }
}

/* It starts out whole, since the first frame is the last if the crash ends the game. */
static void draw_burst(const View *view, Point centre, int age)
{
    static const char *const rays[3][3] = {
        {" \\", "||", "/ "}, {"--", "", "--"}, {" /", "||", "\\ "}};
    int reach = 1 + age / TICKS_PER_DRIFT;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            Point ray = {centre.x + x * reach, centre.y + y * reach};
            draw_if_empty(view, ray, ORANGE, rays[y + 1][x + 1]);
            draw_if_empty(view, (Point){ray.x + x, ray.y + y}, GOLD, x < 0 ? " *" : "* ");
        }
    }
}

static void draw_effect(const View *view, const Snake *snake)
{
    if (snake->effect_ticks == 0 || view->game->classic)
        return;
    int age = SNAKE_EFFECT_TICKS - snake->effect_ticks;
    if (snake->alive)
        draw_points_won(view, snake->effect_at, snake->effect_points, age);
    else
        draw_burst(view, snake->effect_at, age);
}

static void draw_snakes(const View *view, bool alive)
{
    for (int seat = 0; seat < view->game->seats; seat++) {
        const Snake *snake = &view->game->snakes[seat];
        if (snake->alive != alive)
            continue;
        draw_body(view, snake, &skins[seat]);
        draw_head(view, snake, &skins[seat]);
        draw_effect(view, snake);
        view->canvas->focus[seat] = place_of(view, snake->head);
    }
}

/* Only if it ends before column `end`. */
static void draw_length(const View *view, const Snake *snake, Point at, int end)
{
    char text[32];
    const char *label = view->game->seats == 1 ? " Length" : "len";
    if (at.x + snprintf(text, sizeof text, "%s %d ", label, snake->length) <= end)
        canvas_text(view->canvas, at.x, at.y, style_fg(GREY), text);
}

/* Returns the column after it. */
static int draw_score(const View *view, int seat, int x, int y, int columns)
{
    const SnakeState *game = view->game;
    const Snake *snake = &game->snakes[seat];
    const Skin *skin = &skins[seat];
    Style plain = style_fg(COLOUR_DEFAULT);
    if (game->seats == 1)
        return canvas_printf(view->canvas, x, y, plain, " Score %d ", snake->score);
    int colour = snake->alive ? skin->shades[1] : GREY;
    x = canvas_text(view->canvas, x, y, plain, " ");
    x = canvas_seat_name(view->canvas, x, y, style_fg(colour), seat, columns - SCORE_COLUMNS + 3);
    x = canvas_text(view->canvas, x, y, plain, " ");
    if (game->classic)
        x = canvas_text(view->canvas, x, y, style_fg(colour), skin->letter);
    else
        x = draw_pair(view->canvas, (Point){x, y}, body_style(skin, colour), skin->body);
    return canvas_printf(view->canvas, x, y, plain, " %d ", snake->score);
}

/* Where there are many, half of them go at the bottom. */
static int scores_in_a_row(const SnakeState *game)
{
    return game->seats > SNAKE_FEW_SEATS ? (game->seats + 1) / 2 : game->seats;
}

static void draw_scores(const View *view)
{
    const SnakeState *game = view->game;
    int across = scores_in_a_row(game);
    int share = (view->canvas->width - 2) / across;
    for (int seat = 0; seat < game->seats; seat++) {
        Point at = {1 + seat % across * share, seat < across ? 0 : view->canvas->height - 1};
        int x = draw_score(view, seat, at.x, at.y, share);
        if (!game->closes_in)
            draw_length(view, &game->snakes[seat], (Point){x, at.y}, at.x + share);
    }
}

/* In the bottom border, or where that has scores, on the board's last row and under living snakes.
 */
static int caption_row(const View *view)
{
    return view->canvas->height - 1 - (view->game->seats > SNAKE_FEW_SEATS);
}

static void draw_verdict(const View *view, int y)
{
    static const char *const reasons[CONTEST_MERITS] = {
        [SNAKE_BY_OUTLIVING] = " the last snake alive wins ",
        [SNAKE_BY_SCORE] = " of the last snakes, the best score wins ",
        [SNAKE_BY_SPEED] = " the first to that score wins ",
    };
    ContestVerdict verdict = snake_verdict(view->game);
    if (view->game->closes_in && !verdict.by_lot)
        canvas_text_centred(view->canvas, y, style_fg(GREY), reasons[verdict.merit]);
    contest_draw_verdict(view->canvas, y, verdict);
}

static void draw_contest_caption(const View *view)
{
    const SnakeState *game = view->game;
    int y = caption_row(view);
    if (snake_contest_is_over(game))
        draw_verdict(view, y);
    else if (game->walls_are_coming)
        canvas_text_centred(view->canvas, y, style_on(WHITE, RED), " the walls close in ");
    else if (game->ends_at && !game->closes_in)
        contest_draw_clock(view->canvas, y, "longest wins in", game->ends_at - game->tick,
                           game->hz);
}

static void draw_level_caption(const View *view)
{
    const SnakeState *game = view->game;
    Canvas *canvas = view->canvas;
    if (game->level.number > 1)
        canvas_printf(canvas, canvas->width - LEVEL_COLUMNS, 0, style_fg(COLOUR_DEFAULT),
                      " Level %d ", game->level.number);
    if (!game->snakes[0].alive)
        return;
    if (game->tick < game->walls_due)
        canvas_text_centred(canvas, caption_row(view), style_fg(GOLD), " ++ walls are coming ");
    else if (game->fruit.moves_left > 0)
        canvas_text_centred(canvas, caption_row(view), style_fg(GOLD), " $ bonus fruit: be quick ");
}

typedef struct {
    Point size;          /* of the picture */
    Point corner, walls; /* where the border begins, and its size */
    Point origin;
} Layout;

static Layout lay_out(const SnakeState *game)
{
    /* A classic square is a letter and a space, so the left side wants a space to match. */
    int margin = game->classic;
    Point walls = {2 * game->width + margin + 2, game->height + 2};
    /* Scores that don't fit in the border get a line above it. */
    int scores_width = scores_in_a_row(game) * SCORE_COLUMNS + 2;
    Point corner = {max_int(0, scores_width - walls.x) / 2, scores_width > walls.x};
    return (Layout){{max_int(walls.x, scores_width), corner.y + walls.y},
                    corner,
                    walls,
                    {corner.x + 1 + margin, corner.y + 1}};
}

void snake_draw_ghost(const SnakeState *game, int seat, Canvas *canvas)
{
    const Snake *snake = &game->snakes[seat];
    View view = {game, canvas, lay_out(game).origin};
    Point square = snake->tail;
    for (int i = 0; i < snake->length; i++) {
        bool is_head = i == snake->length - 1;
        Point at = place_of(&view, is_head ? snake->head : square);
        canvas_ghost_text(canvas, at.x, at.y, is_head ? "::" : "░░", game->classic ? '.' : ' ');
        square = is_head ? square : snake_towards_head(game, square);
    }
}

void snake_draw(const SnakeState *game, Canvas *canvas)
{
    Layout layout = lay_out(game);
    canvas_reset(canvas, layout.size.x, layout.size.y);
    View view = {game, canvas, layout.origin};
    if (game->wrap)
        draw_open_border(canvas, layout.corner, layout.walls.x, layout.walls.y,
                         game->seats > SNAKE_FEW_SEATS ? "" : " wraps ");
    else
        draw_border(canvas, layout.corner, layout.walls.x, layout.walls.y);
    draw_ground(&view);
    draw_scores(&view);
    draw_snakes(&view, false);
    if (game->seats > 1)
        draw_contest_caption(&view);
    else
        draw_level_caption(&view);
    draw_snakes(&view, true);
}
