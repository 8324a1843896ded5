#include "client/screens/notice_view.h"

#include "client/link/catalog.h"
#include "client/link/party.h"
#include "client/link/runs.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

#include <stdio.h>
#include <string.h>

enum { OVERLAY_TEXT_SIZE = NAME_SIZE + 64, LEAST_ROWS = 4, OVERLAY_MARGIN = 10 };

typedef struct {
    Pen pen;
    const char *title;
    char detail[OVERLAY_TEXT_SIZE];
} Overlay;

static void add_outcome(Buffer *out, const cJSON *saved)
{
    buffer_add_text(out, " · ");
    if (json_text(saved, "run", NULL))
        runs_add_outcome(out, saved);
    else
        buffer_add_text(out, "this run wasn't saved");
}

static void add_winner(Buffer *out, const ClientState *client, const cJSON *seat)
{
    const cJSON *match = party_match(client);
    const char *name = json_text(seat, "name", NULL);
    if (strcmp(json_text(seat, "away", ""), "autopilot") == 0)
        name = NULL;
    if (match)
        name = json_text(match, "winner", NULL);
    buffer_printf(out, "%s wins", name ? name : "the autopilot");
    if (json_text(match, "champion", NULL))
        buffer_add_text(out, " the match");
    else if (match)
        buffer_printf(out, " round %d", json_int(match, "round", 1));
}

static bool is_team(const ClientState *client)
{
    return client->frame.info.seats > 1 && json_true(client_state_game(client), "cooperative");
}

static long long team_score(const FrameInfo *info)
{
    long long sum = 0;
    for (int seat = 0; seat < info->seats; seat++)
        sum += info->scores[seat];
    return sum;
}

static Overlay ending(const ClientState *client)
{
    const FrameInfo *info = &client->frame.info;
    bool won = info->winner == NO_SEAT ? info->status == STATUS_WON : info->winner == client->seat;
    Overlay overlay = {won ? theme_good : theme_error, won ? "YOU WIN!" : "GAME OVER", ""};
    if (client_state_in_replay(client))
        overlay = (Overlay){theme_accent, "END OF THE RUN", ""};
    const cJSON *winner = cJSON_GetArrayItem(catalog_list(client->room, "seats"), info->winner);
    Buffer detail = {0};
    if (winner && client_state_in_replay(client))
        buffer_printf(&detail, "seat %d wins", info->winner + 1);
    else if (winner)
        add_winner(&detail, client, winner);
    else if (is_team(client))
        buffer_printf(&detail, "team score %lld", team_score(info));
    else if (party_match(client) && info->seats > 1)
        buffer_add_text(&detail, "a draw");
    else
        buffer_printf(&detail, "score %d", info->scores[max_int(0, client->seat)]);
    if (json_text(party_match(client), "champion", NULL))
        overlay =
            (Overlay){theme_good, won ? "★ YOU ARE THE CHAMPION! ★" : "★ WE HAVE A CHAMPION ★", ""};
    bool says_nothing = party_match(client) && json_text(client->saved, "run", NULL) &&
                        !json_text(client->saved, "board", NULL);
    if (client->saved && !says_nothing)
        add_outcome(&detail, client->saved);
    snprintf(overlay.detail, sizeof overlay.detail, "%s", buffer_text(&detail));
    buffer_free(&detail);
    return overlay;
}

/* Advice that names a key, as the user has bound it. */
static Overlay advise(Pen pen, const char *title, const Keymap *keymap, const char *key,
                      const char *before, const char *after)
{
    Overlay overlay = {pen, title, ""};
    char label[INPUT_NAME_SIZE];
    const char *shown = widget_key_label(keymap, input_named(key), key, label);
    if (shown[0])
        snprintf(overlay.detail, sizeof overlay.detail, "%s %s %s", before, shown, after);
    return overlay;
}

static Overlay count_down(const ClientState *client)
{
    static const char *const numbers[MAX_COUNTDOWN] = {"1", "2", "3", "4", "5",
                                                       "6", "7", "8", "9", "10"};
    Overlay overlay = {theme_warning, numbers[client->frame.info.countdown - 1], ""};
    snprintf(overlay.detail, sizeof overlay.detail, "round %d",
             json_int(party_match(client), "round", 1));
    return overlay;
}

static bool owner_plays(const ClientState *client)
{
    return catalog_find(catalog_list(client->room, "seats"), "name",
                        json_text(client->room, "owner", ""));
}

/* A key in any room with today's seed is the attempt, so a race on it must say so too. */
static bool is_daily_seed(const ClientState *client)
{
    const cJSON *record = client->goals.record;
    const char *seed = json_text(client->room, "seed", "");
    bool is_todays = strncmp(seed, "daily-", strlen("daily-")) == 0 &&
                     strstr(seed, json_text(record, "day", "?"));
    return client->role == ROLE_PLAY && (client->frame.info.marks & MARK_DAILY ||
                                         (is_todays && !json_true(record, "daily_spent")));
}

static void add_daily_rule(Buffer *out, const ClientState *client)
{
    unsigned marks = client->frame.info.marks;
    if (!(marks & MARK_DAILY)) {
        buffer_add_text(out, "this is today's daily seed: playing it uses up your one attempt");
        return;
    }
    buffer_add_text(out, marks & MARK_REWOUND ? "practice: you have had your one attempt"
                                              : "one attempt, from your first key");
    buffer_add_text(out, " · next daily at ");
    goals_add_next_day(out, client->goals.record);
}

/* Its title is NULL if there is nothing to say, or while someone looks at the past. */
static Overlay choose_overlay(const ClientState *client, const Keymap *keymap)
{
    const FrameInfo *info = &client->frame.info;
    bool in_charge = client_state_in_charge(client) || client_state_runs_room(client);
    if (!client->frame.whole || client->scrubbed || info->tick < info->length)
        return (Overlay){0};
    if (client_state_game_over(client) || (client_state_in_replay(client) && info->length > 0))
        return ending(client);
    if (info->mode == MODE_REVIEW)
        return advise(theme_warning, "PAUSE", keymap, "r", "only for you;", "returns to the game");
    if (info->mode == MODE_FROZEN && in_charge)
        return advise(theme_warning, "PAUSE", keymap, "r", "press", "to resume");
    if (info->mode == MODE_FROZEN)
        return (Overlay){theme_warning, "PAUSE", "waiting for the room's owner"};
    if (info->countdown)
        return count_down(client);
    if (info->hz == 0 && info->length == 0 && is_daily_seed(client)) {
        Overlay overlay = {theme_accent, "READY", ""};
        Buffer rule = {0};
        add_daily_rule(&rule, client);
        snprintf(overlay.detail, sizeof overlay.detail, "%s", buffer_text(&rule));
        buffer_free(&rule);
        return overlay;
    }
    if (info->status != STATUS_READY)
        return (Overlay){0};
    if (client->role == ROLE_PLAY && (in_charge || info->seats <= 1 || !owner_plays(client)))
        return advise(theme_accent, "READY", keymap, "space", "press", "to start");
    Overlay overlay = {theme_accent, "READY", "waiting for a player to start"};
    if (party_match(client) && owner_plays(client))
        snprintf(overlay.detail, sizeof overlay.detail, "waiting for %s to start",
                 json_text(client->room, "owner", ""));
    return overlay;
}

static void add_race_result(Buffer *out, const ClientState *client)
{
    const FrameInfo *info = &client->frame.info;
    buffer_printf(out, "%s's ghost had %d by then", info->ghost, info->ghost_score);
}

/* Adds a line about what is at stake, if there is one. */
static void add_stakes(Buffer *out, const ClientState *client)
{
    const FrameInfo *info = &client->frame.info;
    if (client_state_game_over(client) && info->ghost[0])
        add_race_result(out, client);
    else if (client_state_game_over(client))
        runs_add_goal(out, client->saved,
                      is_team(client) ? (int)team_score(info) : info->scores[0]);
    else if (info->status == STATUS_READY && is_daily_seed(client))
        add_daily_rule(out, client);
    else if (info->status == STATUS_READY && info->ghost[0])
        buffer_printf(out, "you race %s's ghost", info->ghost);
}

/* Adds a last line, if there is one. */
static void add_note(Buffer *out, const ClientState *client, const char *controls)
{
    const FrameInfo *info = &client->frame.info;
    bool stopped =
        info->mode == MODE_REVIEW || (info->mode == MODE_FROZEN && client_state_in_charge(client));
    if (stopped && info->length > 0) {
        buffer_add_text(out, "drag the bar at the top to rewind");
    } else if (info->length == 0 && client->role == ROLE_PLAY && controls[0]) {
        buffer_add_text(out, controls);
    } else {
        party_add_tally(out, client);
        if (party_match(client) && party_next_up(client) && client_state_game_over(client))
            buffer_printf(out, "%snext up: %s", out->size ? " · " : "", party_next_up(client));
    }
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
        area_text_centred(area, 1, (Pen){theme_error.style, pen.flags}, " YOU ARE OUT ");
}

/* A turn-based board is there to be studied, so the words go above it, or else on its last line.
 * Otherwise they go in the half of the board that the player isn't in. */
static void draw_box(const ClientState *client, Overlay overlay, const char *stakes,
                     const char *note, Point origin, Point focus, Area area)
{
    int rows = LEAST_ROWS + (stakes[0] != '\0') + (note[0] != '\0');
    int spare = max_int(0, -origin.y);
    bool above = client->frame.info.hz == 0;
    if (above && spare < rows) {
        char line[2 * OVERLAY_TEXT_SIZE];
        snprintf(line, sizeof line, "  %s  %s  ", overlay.title, overlay.detail);
        area_text_centred(area, spare > 0 ? 0 : area.height - 1,
                          (Pen){overlay.pen.style, PEN_BOLD | PEN_REVERSE}, line);
        if (stakes[0])
            area_text_centred(area,
                              spare > 1   ? 1
                              : spare > 0 ? area.height - 1
                                          : 0,
                              theme_warning, stakes);
        return;
    }
    int height = area.height - 2 * spare;
    bool low =
        focus.y - origin.y - spare < (client->frame.info.seats > 1 ? height / 2 : height * 2 / 5);
    int middle = spare + (low ? height * 3 / 4 : height / 4);
    int y = above ? spare - rows : middle - rows / 2;
    int width = max_int(utf8_columns(overlay.title), utf8_columns(overlay.detail)) + OVERLAY_MARGIN;
    width = max_int(width, max_int(utf8_columns(note), utf8_columns(stakes)) + OVERLAY_MARGIN / 2);
    Area band = area_part(area, 0, clamp_int(y, 0, area.height - rows), area.width, rows);
    Area inside = widget_panel(area_middle(band, width, rows), overlay.pen, NULL);
    area_text_centred(inside, 0, overlay.pen, overlay.title);
    area_text_centred(inside, 1, theme_plain, overlay.detail);
    area_text_centred(inside, 2, theme_warning, stakes);
    area_text_centred(inside, stakes[0] ? 3 : 2, theme_faint, note);
}

void notice_view_draw(const ClientState *client, const Keymap *keymap, const char *controls,
                      Point origin, Point focus, Area area)
{
    Overlay overlay = choose_overlay(client, keymap);
    if (overlay.title) {
        Buffer stakes = {0};
        Buffer note = {0};
        add_stakes(&stakes, client);
        add_note(&note, client, controls);
        draw_box(client, overlay, buffer_text(&stakes), buffer_text(&note), origin, focus, area);
        buffer_free(&stakes);
        buffer_free(&note);
    }
    point_at_player(client, (Point){focus.x - origin.x, focus.y - origin.y}, area);
}
