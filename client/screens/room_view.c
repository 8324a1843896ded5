#include "client/screens/room_view.h"

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/history_bar.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

#include <stdio.h>

enum { OVERLAY_TEXT_SIZE = NAME_SIZE + 64, OVERLAY_ROWS = 4, OVERLAY_MARGIN = 10 };

typedef struct {
    Pen pen;
    const char *title;
    char detail[OVERLAY_TEXT_SIZE];
} Overlay;

int room_view_origin(int board_size, int view_size, int focus)
{
    if (board_size <= view_size)
        return -((view_size - board_size) / 2);
    return clamp_int(focus - view_size / 2, 0, board_size - view_size);
}

static void draw_board(const Canvas *canvas, Point origin, Area area)
{
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Cell cell = canvas_get(canvas, origin.x + x, origin.y + y);
            area_put(area, x, y, cell.glyph, (Pen){cell.style, 0});
        }
    }
    if (origin.x > 0)
        area_put(area, 0, area.height / 2, U'◀', theme_selected);
    if (origin.x + area.width < canvas->width)
        area_put(area, area.width - 1, area.height / 2, U'▶', theme_selected);
    if (origin.y > 0)
        area_put(area, area.width / 2, 0, U'▲', theme_selected);
    if (origin.y + area.height < canvas->height)
        area_put(area, area.width / 2, area.height - 1, U'▼', theme_selected);
}

static void add_outcome(Buffer *out, const cJSON *saved)
{
    buffer_add_text(out, " · ");
    if (json_text(saved, "run", NULL))
        runs_add_outcome(out, saved);
    else
        buffer_add_text(out, "this run wasn't saved");
}

static Overlay ending(const Session *session)
{
    const FrameInfo *info = &session->frame.info;
    bool won = info->winner == NO_SEAT ? info->status == STATUS_WON : info->winner == session->seat;
    Overlay overlay = {won ? theme_good : theme_error, won ? "YOU WIN!" : "GAME OVER", ""};
    if (session_in_replay(session))
        overlay = (Overlay){theme_accent, "END OF THE RUN", ""};
    const cJSON *winner = cJSON_GetArrayItem(catalog_list(session->room, "seats"), info->winner);
    Buffer detail = {0};
    if (winner && session_in_replay(session))
        buffer_printf(&detail, "seat %d wins", info->winner + 1);
    else if (winner)
        buffer_printf(&detail, "%s wins", json_text(winner, "name", "the autopilot"));
    else
        buffer_printf(&detail, "score %d", info->scores[max_int(0, session->seat)]);
    if (session->saved)
        add_outcome(&detail, session->saved);
    snprintf(overlay.detail, sizeof overlay.detail, "%s", detail.bytes);
    buffer_free(&detail);
    return overlay;
}

/* Its title is NULL if there is nothing to say, or while someone looks at the past. */
static Overlay choose_overlay(const Session *session)
{
    const FrameInfo *info = &session->frame.info;
    bool in_charge = session_in_charge(session);
    if (!session->frame.whole || session->scrubbed || info->tick < info->length)
        return (Overlay){0};
    if (session_game_over(session) || (session_in_replay(session) && info->length > 0))
        return ending(session);
    if (info->mode == MODE_REVIEW)
        return (Overlay){theme_warning, "PAUSE", "only for you; r returns to the game"};
    if (info->mode == MODE_FROZEN && in_charge)
        return (Overlay){theme_warning, "PAUSE", "press r to resume"};
    if (info->mode == MODE_FROZEN)
        return (Overlay){theme_warning, "PAUSE", "waiting for the room's owner"};
    if (info->status != STATUS_READY)
        return (Overlay){0};
    if (session->role == ROLE_PLAY && (in_charge || info->seats <= 1))
        return (Overlay){theme_accent, "READY", "press space to start"};
    return (Overlay){theme_accent, "READY", "waiting for the game to start"};
}

/* A turn-based board is there to be studied, so the words go above it if they can. Otherwise they
 * go in the half of the board that the player isn't in. */
static void draw_overlay(const Session *session, Point origin, Point focus, Area area)
{
    Overlay overlay = choose_overlay(session);
    if (!overlay.title)
        return;
    int spare = max_int(0, -origin.y);
    bool above = session->frame.info.hz == 0 && spare > 0;
    if (above && spare < OVERLAY_ROWS) {
        char line[2 * OVERLAY_TEXT_SIZE];
        snprintf(line, sizeof line, "  %s  %s  ", overlay.title, overlay.detail);
        area_text_centred(area, 0, (Pen){overlay.pen.style, PEN_BOLD | PEN_REVERSE}, line);
        return;
    }
    int height = area.height - 2 * spare;
    bool low = focus.y - origin.y - spare < height * 2 / 5;
    int middle = spare + (low ? height * 3 / 4 : height / 4);
    int y = above ? spare - OVERLAY_ROWS : middle - OVERLAY_ROWS / 2;
    int width = max_int(utf8_columns(overlay.title), utf8_columns(overlay.detail)) + OVERLAY_MARGIN;
    Area band =
        area_part(area, 0, clamp_int(y, 0, area.height - OVERLAY_ROWS), area.width, OVERLAY_ROWS);
    Area inside = widget_panel(area_middle(band, width, OVERLAY_ROWS), overlay.pen, NULL);
    area_text_centred(inside, 0, overlay.pen, overlay.title);
    area_text_centred(inside, 1, theme_plain, overlay.detail);
}

static void add_votes(Buffer *out, const Session *session)
{
    const Tally *tally = &session->frame.info.votes[max_int(0, session->seat)];
    buffer_add_text(out, "votes");
    for (int i = 0; i < MAX_VOTED_KEYS && tally->keys[i].count > 0; i++)
        buffer_printf(out, " %s %d", widget_key_symbol(tally->keys[i].key), tally->keys[i].count);
    buffer_add_text(out, tally->keys[0].count > 0 ? "  " : " -  ");
}

/* Marks, votes and scores. Returns the column at which they start. */
static int draw_figures(const Session *session, Area row)
{
    const FrameInfo *info = &session->frame.info;
    Buffer text = {0};
    for (int seat = 0; seat < info->seats; seat++)
        buffer_printf(&text, "%s%d", seat ? " : " : "score ", info->scores[seat]);
    row.width = area_text_right(row, 0, theme_strong, buffer_text(&text));
    buffer_truncate(&text, 0);
    if (info->voting)
        add_votes(&text, session);
    row.width = area_text_right(row, 0, theme_warning, buffer_text(&text));
    for (int mark = 0; mark_names[mark]; mark++) {
        buffer_truncate(&text, 0);
        if (info->marks >> mark & 1)
            buffer_printf(&text, "%s ", mark_names[mark]);
        Pen pen = 1 << mark == MARK_REWOUND ? theme_warning : theme_faint;
        row.width = area_text_right(row, 0, pen, buffer_text(&text));
    }
    buffer_free(&text);
    return row.width;
}

static int draw_part(Area row, int x, Pen pen, const char *text)
{
    return area_text(row, area_text(row, x, 0, theme_faint, " · "), 0, pen, text);
}

/* A private room's name is the way in, so it stays off a screen that others may see. */
static const char *room_label(const Session *session)
{
    if (session_in_replay(session))
        return "replay";
    return json_true(session->room, "private") ? "private" : session_room_name(session);
}

static void draw_status(const Session *session, Area row)
{
    const FrameInfo *info = &session->frame.info;
    row = area_part(row, 0, 0, draw_figures(session, row) - 1, 1);
    int x = area_text(row, 0, 0, theme_accent, room_label(session));
    Buffer players = {0};
    catalog_add_players(&players, session->room);
    x = draw_part(row, x, theme_plain, buffer_text(&players));
    buffer_free(&players);
    int watchers = json_int(session->room, "watchers", 0);
    if (watchers > (session_in_replay(session) ? 1 : 0))
        x = area_printf(row, x, 0, theme_faint, " · %d watching", watchers);
    bool playing = session->role == ROLE_PLAY;
    x = draw_part(row, x, playing ? theme_good : theme_plain, playing ? "you play" : "you watch");
    if (playing && info->seats > 1)
        area_printf(row, x, 0, theme_good, " seat %d", session->seat + 1);
}

Area room_view_draw(const Session *session, Area area)
{
    const Canvas *canvas = &session->frame.canvas;
    Area board = area_inset(area, 0, 1);
    Point focus = canvas->focus[max_int(0, session->seat)];
    Point origin = {room_view_origin(canvas->width, board.width, focus.x),
                    room_view_origin(canvas->height, board.height, focus.y)};
    Area track = history_bar_draw(&session->frame.info, catalog_title(session_game(session)),
                                  area_inset(area_row(area, 0), 1, 0));
    draw_board(canvas, origin, board);
    draw_overlay(session, origin, focus, board);
    draw_status(session, area_inset(area_row(area, area.height - 1), 1, 0));
    return track;
}
