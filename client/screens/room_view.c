#include "client/screens/room_view.h"

#include "client/link/catalog.h"
#include "client/screens/board.h"
#include "client/screens/chat_view.h"
#include "client/screens/cup_parts.h"
#include "client/screens/history_bar.h"
#include "client/screens/notice_view.h"
#include "client/screens/party_view.h"
#include "client/screens/status_line.h"
#include "client/screens/theme.h"

enum { LEAST_CHAT_ROWS = 21, PEOPLE_COLUMNS = 24, ROWS_LEFT_FOR_CHAT = 6 };

/* A party's people go left of the board if there is room, and otherwise above the chat. */
static void place_people(RoomView *view, const ClientState *client, Area margin)
{
    if (party_view_rows(client, view->chat) == 0)
        return;
    if (margin.width >= PEOPLE_COLUMNS) {
        party_view_draw(client, area_part(margin, margin.width - PEOPLE_COLUMNS, 0, PEOPLE_COLUMNS,
                                          margin.height));
        return;
    }
    Area column = view->chat;
    int rows = min_int(party_view_rows(client, column), column.height - ROWS_LEFT_FOR_CHAT);
    party_view_draw(client, area_part(column, 0, 0, column.width, rows));
    view->chat = area_part(column, 0, rows, column.width, column.height);
}

/* Sets the chat beside the board if there is room, and returns what is left for the board. */
static Area place_chat(RoomView *view, const ClientState *client, const Canvas *canvas, Area area)
{
    int columns = chat_view_columns(client, area.width);
    int board_end = area.width - (area.width - canvas->width + 1) / 2;
    int left = min_int(board_end + 1, area.width - columns);
    Area band = area_middle(area, area.width, max_int(canvas->height, LEAST_CHAT_ROWS));
    view->chat = area_part(band, left, 0, columns, band.height);
    if (columns == 0)
        return area;
    int margin = min_int(area.width - left, left - canvas->width);
    place_people(view, client, area_part(band, 0, 0, margin, band.height));
    chat_view_draw_beside(client, view->chat);
    return area_part(area, margin, 0, left - margin, area.height);
}

static void draw_replay_label(const Frame *replay, Area row)
{
    int x =
        area_printf(row, 0, 0, theme_selected, " ◀◀ %s ", json_text(replay->state, "label", ""));
    x = area_text(row, x + 1, 0, theme_strong, json_text(replay->state, "caption", ""));
    area_fill(area_part(row, x + 1, 0, row.width, 1), U'─', theme_faint);
}

void room_view_draw(RoomView *view, const ClientState *client, const Keymap *keymap,
                    const char *controls, Area area)
{
    const Frame *replay = client_state_slow_replay(client);
    const Canvas *canvas = &(replay ? replay : &client->frame)->canvas;
    Point focus = canvas->focus[max_int(0, client->seat)];
    if (client_state_cup(client)) /* its two rows are read in a glance from the board */
        area = area_middle(area, area.width, max_int(canvas->height, LEAST_CHAT_ROWS) + 2);
    Area top = area_inset(area_row(area, 0), 1, 0);
    Area bottom = area_inset(area_row(area, area.height - 1), 1, 0);
    view->track = (Area){0};
    if (replay)
        draw_replay_label(replay, top);
    else if (client_state_cup(client) && client->frame.info.mode != MODE_REVIEW)
        cup_parts_draw_clock(client, top);
    else
        view->track = history_bar_draw(client, catalog_title(client_state_game(client)), top);
    Area board = view->board = place_chat(view, client, canvas, area_inset(area, 0, 1));
    board_draw(canvas, focus, &view->origin, board);
    if (!replay)
        notice_view_draw(client, keymap, controls, view->origin, focus, board);
    board_draw_arrows(canvas, view->origin, board);
    if (client_state_cup_is(client, CUP_ROUND))
        cup_parts_draw_standing(client, bottom);
    else if (replay && client_state_cup(client))
        cup_parts_draw_places(client, bottom);
    else
        status_line_draw(client, bottom);
}
