/* The puzzle's picture: a line of text above the tiles. */
#include "server/games/fifteen/fifteen.h"

#include <stdio.h>

enum { INK = 16, GREEN = 35, AMBER = 172, GREY = 244 };
enum { MAX_BOARD_ROWS = 20, LARGE_TILE_ROWS = 5, SMALL_TILE_ROWS = 3, MIN_COLUMNS = 32 };

/* A tile has an odd number of rows, to centre its number, and twice the columns, to look square. */
static void draw_tile(Canvas *canvas, Point corner, int rows, int number, bool in_place)
{
    int columns = 2 * rows;
    Style style = style_fg(in_place ? GREEN : AMBER);
    canvas_box(canvas, corner.x, corner.y, columns, rows, style, "┏┓┗┛━┃");
    if (in_place)
        for (int y = 1; y < rows - 1; y++)
            for (int x = 1; x < columns - 1; x++)
                canvas_put(canvas, corner.x + x, corner.y + y, U'█', style);
    canvas_printf(canvas, corner.x + columns / 2 - 1, corner.y + rows / 2,
                  in_place ? style_on(INK, GREEN) : style_fg(COLOUR_DEFAULT), "%2d", number);
}

static void draw_progress(const FifteenState *game, Canvas *canvas)
{
    char text[MIN_COLUMNS];
    int length = snprintf(text, sizeof text, "%d/%d in place", board_count_in_place(&game->board),
                          board_places(&game->board) - 1);
    canvas_printf(canvas, 1, 0, style_fg(COLOUR_DEFAULT), "Steps %d", game->moves);
    canvas_text(canvas, canvas->width - 1 - length, 0, style_fg(GREY), text);
}

static void draw_cheer(const FifteenState *game, Canvas *canvas)
{
    char text[MIN_COLUMNS + 1];
    snprintf(text, sizeof text, " Hooray! Solved in %d step%s ", game->moves,
             game->moves == 1 ? "" : "s");
    canvas_text_centred(canvas, 0, style_on(INK, AMBER), text);
}

static int tile_rows(const Board *board)
{
    return board->size * LARGE_TILE_ROWS <= MAX_BOARD_ROWS ? LARGE_TILE_ROWS : SMALL_TILE_ROWS;
}

/* The column at which the tiles start. */
static int left_margin(const Board *board)
{
    return max_int(0, MIN_COLUMNS - 2 * tile_rows(board) * board->size) / 2;
}

bool fifteen_find_tile(const FifteenState *game, Point cell, Point *tile)
{
    const Board *board = &game->board;
    Point from_corner = {cell.x - left_margin(board), cell.y - 1};
    *tile = (Point){from_corner.x / (2 * tile_rows(board)), from_corner.y / tile_rows(board)};
    return from_corner.x >= 0 && from_corner.y >= 0 &&
           point_within(*tile, board->size, board->size);
}

/* Its gap, as a bar on the row above the number of whatever tile is there. */
void fifteen_draw_ghost(const FifteenState *game, int seat, Canvas *canvas)
{
    (void)seat;
    const Board *board = &game->board;
    int rows = tile_rows(board);
    Point gap = board_point(board, board->gap);
    canvas_text(canvas, left_margin(board) + 2 * rows * gap.x + rows - 2, rows * gap.y + rows / 2,
                style_fg(COLOUR_GHOST), "░░░░");
}

void fifteen_draw(const FifteenState *game, Canvas *canvas)
{
    const Board *board = &game->board;
    int rows = tile_rows(board);
    int width = 2 * rows * board->size;
    canvas_reset(canvas, max_int(width, MIN_COLUMNS), 1 + rows * board->size);
    for (int place = 0; place < board_places(board); place++) {
        Point at = board_point(board, place);
        Point corner = {left_margin(board) + 2 * rows * at.x, 1 + rows * at.y};
        if (place == board->gap)
            canvas->focus[0] = (Point){corner.x + rows, corner.y + rows / 2};
        else
            draw_tile(canvas, corner, rows, board->tiles[place], board_in_place(board, place));
    }
    if (board_solved(board))
        draw_cheer(game, canvas);
    else
        draw_progress(game, canvas);
}
