#include "client/screens/notice_view.h"

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

enum { MOST_LINES = 10, MARGIN = 6 };

typedef struct {
    Pen pen;
    const char *title;
    int count;
    Buffer lines[MOST_LINES];
    const Pen *pens[MOST_LINES];
} Box;

/* Returns it, to be written. One that stays empty is used again. */
static Buffer *add_line(Box *box, const Pen *pen)
{
    if (box->count == 0 || (box->lines[box->count - 1].size > 0 && box->count < MOST_LINES))
        box->count++;
    box->pens[box->count - 1] = pen;
    return &box->lines[box->count - 1];
}

static void add_outcome(Box *box, const ClientState *client)
{
    const cJSON *saved = client->saved;
    const FrameInfo *info = &client->frame.info;
    if (!saved || (client_state_match(client) && json_text(saved, "run", NULL) &&
                   !json_text(saved, "board", NULL)))
        return;
    runs_add_outcome(add_line(box, &theme_plain), saved);
    buffer_add_text(add_line(box, &theme_plain), json_text(saved, "why", ""));
    int64_t score = 0;
    for (int seat = 0; seat < info->seats; seat++)
        score += info->scores[seat];
    runs_add_goal(add_line(box, &theme_warning), saved, score);
}

static void add_press(Box *box, const Keymap *keymap, const char *key, const char *purpose)
{
    char label[INPUT_NAME_SIZE];
    key = widget_key_label(keymap, input_named(key), key, label);
    if (key[0])
        buffer_printf(add_line(box, &theme_plain), "press %s %s", key, purpose);
}

/* What `start` would do for our user in a cup; or NULL. */
static const char *cup_purpose(const ClientState *client)
{
    if (client_state_may_try_again(client))
        return "for another try";
    if (!(client->may & RIGHT_START) || client_state_cup_is_on(client))
        return NULL;
    return client_state_cup_is(client, CUP_PODIUM) ? "for the next cup" : "to go on now";
}

/* The key with which our user can move things on, as they have bound it. False if they can't. */
static bool add_key(Box *box, const ClientState *client, const Keymap *keymap, NoticeKind kind)
{
    if (client_state_cup(client)) {
        if (cup_purpose(client))
            add_press(box, keymap, "enter", cup_purpose(client));
        return cup_purpose(client);
    }
    bool resumes = kind == NOTICE_PAUSE;
    if (!(client->may & (resumes ? RIGHT_REWIND | RIGHT_MANAGE : RIGHT_START)) &&
        !(resumes && client->frame.info.mode == MODE_REVIEW))
        return false;
    bool steers = client->may & RIGHT_STEER && !client_state_takes_turns(client);
    add_press(box, keymap,
              resumes                          ? "r"
              : kind == NOTICE_READY && steers ? "space"
                                               : "enter",
              resumes                   ? "to resume"
              : kind == NOTICE_READY    ? "to start"
              : kind == NOTICE_CHAMPION ? "for a new match"
                                        : "for the next round");
    return true;
}

/* The server's words are for everyone. This puts in what is only for our user. */
static void fill_box(Box *box, const ClientState *client, const Keymap *keymap,
                     const char *controls)
{
    const cJSON *notice = client->frame.notice;
    const FrameInfo *info = &client->frame.info;
    NoticeKind kind = protocol_find_word(notice_names, json_text(notice, "kind", NULL));
    bool won = catalog_lists(notice, "winners", client->reconnect.identity.person);
    box->title = !won                      ? json_text(notice, "title", "")
                 : kind == NOTICE_CHAMPION ? "★ YOU ARE THE CHAMPION! ★"
                                           : "YOU WIN!";
    box->pen = won || kind == NOTICE_CHAMPION                    ? theme_good
               : kind == NOTICE_COUNT || kind == NOTICE_PAUSE    ? theme_warning
               : kind == NOTICE_END && client->role == ROLE_PLAY ? theme_error
                                                                 : theme_accent;
    for (const cJSON *line = json_first(json_get(notice, "lines")); line; line = line->next) {
        bool waits = !line->next && json_true(notice, "waits");
        bool is_known = won && info->seats == 1 && !client_state_cup(client) &&
                        !line->prev->next; /* the first: who won */
        if (!is_known && (!waits || !add_key(box, client, keymap, kind)))
            catalog_add_value(add_line(box, &theme_plain), line);
    }
    if (kind == NOTICE_PAUSE && info->mode == MODE_REVIEW)
        add_key(box, client, keymap, kind);
    add_outcome(box, client);
    bool may_rewind =
        (info->mode == MODE_REVIEW || client->may & RIGHT_REWIND) && !client_state_cup(client);
    if (kind == NOTICE_PAUSE && may_rewind && info->length > 0)
        buffer_add_text(add_line(box, &theme_faint), "drag the bar at the top to rewind");
    else if (info->length == 0 && client->role == ROLE_PLAY)
        buffer_add_text(add_line(box, &theme_faint), controls);
    box->count -= box->count > 0 && box->lines[box->count - 1].size == 0;
}

/* Tells a player among several which one they are before the start, and when they are out. */
static void point_at_player(const ClientState *client, Point at, Area area)
{
    const FrameInfo *info = &client->frame.info;
    if (client->seat == NO_SEAT || info->seats < 2)
        return;
    Pen pen = {theme_good.style, PEN_BOLD | PEN_REVERSE};
    if (info->length == 0)
        area_text(area, max_int(0, at.x - 3), at.y > 2 ? at.y - 2 : at.y + 2, pen,
                  at.y > 2 ? " ▼ YOU " : " ▲ YOU ");
    else if (info->out >> client->seat & 1 && info->mode == MODE_LIVE)
        area_text_centred(area, 1, (Pen){theme_error.style, pen.flags},
                          json_true(client_state_game(client), "seats_come_back")
                              ? " YOU WILL BE BACK "
                              : " YOU ARE OUT ");
}

static bool fits_beside(const Buffer *row, const Buffer *line, Area area)
{
    return utf8_columns(buffer_text(row)) + utf8_columns(line->bytes) <= area.width - MARGIN;
}

/* The title and the lines that fit beside it. Others go on a second row as far as they fit, but a
 * faint one isn't worth covering the board for. */
static void draw_banner(const Box *box, int spare, Area area)
{
    Buffer first = {0};
    Buffer rest = {0};
    buffer_printf(&first, "  %s", box->title);
    for (int i = 0; i < box->count; i++) {
        const Buffer *line = &box->lines[i];
        if (!rest.size && fits_beside(&first, line, area))
            buffer_printf(&first, "%s%s", i ? " · " : "  ", line->bytes);
        else if ((box->pens[i] != &theme_faint || spare > 1) &&
                 (!rest.size || fits_beside(&rest, line, area)))
            buffer_printf(&rest, "%s%s", rest.size ? " · " : "", line->bytes);
    }
    buffer_add_text(&first, "  ");
    int last = area.height - 1;
    area_text_centred(area, spare > 0 ? 0 : last, (Pen){box->pen.style, PEN_BOLD | PEN_REVERSE},
                      first.bytes);
    Area second = area_row(area, spare > 1 ? 1 : spare > 0 ? last : 0);
    if (rest.size)
        area_fill(second, ' ', theme_plain);
    area_text_centred(second, 0, theme_warning, buffer_text(&rest));
    buffer_free(&first);
    buffer_free(&rest);
}

/* A turn-based board is there to be studied, so the words go above it, or else on its last line.
 * Otherwise they go in the half of the board that the player isn't in. */
static void draw_box(const Box *box, const FrameInfo *info, Point origin, Point focus, Area area)
{
    int rows = BORDER_ROWS + 1 + box->count;
    int spare = max_int(0, -origin.y);
    bool above = info->hz == 0;
    if (above && spare < rows) {
        draw_banner(box, spare, area);
        return;
    }
    int height = area.height - 2 * spare;
    bool low = focus.y - origin.y - spare < (info->seats > 1 ? height / 2 : height * 2 / 5);
    int middle = spare + (low ? height * 3 / 4 : height / 4);
    int y = above ? spare - rows : middle - rows / 2;
    int width = utf8_columns(box->title) + MARGIN;
    for (int i = 0; i < box->count; i++)
        width = max_int(width, utf8_columns(box->lines[i].bytes));
    Area band =
        area_part(area, 0, clamp_int(y, 0, max_int(0, area.height - rows)), area.width, rows);
    Area inside = widget_panel(area_middle(band, width + MARGIN, rows), box->pen, NULL);
    area_text_centred(inside, 0, box->pen, box->title);
    for (int i = 0; i < box->count; i++)
        area_text_centred(inside, 1 + i, *box->pens[i], box->lines[i].bytes);
}

static void free_box(Box *box)
{
    for (int i = 0; i < MOST_LINES; i++)
        buffer_free(&box->lines[i]);
}

int notice_view_draw_words(const ClientState *client, const Keymap *keymap, Area area)
{
    if (!client->frame.whole || !client->frame.notice)
        return 0;
    Box box = {0};
    fill_box(&box, client, keymap, "");
    area_text_centred(area, 0, theme_good, box.title);
    for (int i = 0; i < box.count; i++)
        area_text_centred(area, 1 + i, *box.pens[i], box.lines[i].bytes);
    free_box(&box);
    return 1 + box.count;
}

void notice_view_draw(const ClientState *client, const Keymap *keymap, const char *controls,
                      Point origin, Point focus, Area area)
{
    if (client->frame.whole && client->frame.notice) {
        Box box = {0};
        fill_box(&box, client, keymap, controls);
        draw_box(&box, &client->frame.info, origin, focus, area);
        free_box(&box);
    }
    point_at_player(client, (Point){focus.x - origin.x, focus.y - origin.y}, area);
}
