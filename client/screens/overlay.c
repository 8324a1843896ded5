#include "client/screens/overlay.h"

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

#include <stdio.h>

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
        buffer_printf(&detail, "%s wins", json_text(winner, "name", "the autopilot"));
    else
        buffer_printf(&detail, "score %d", info->scores[max_int(0, client->seat)]);
    if (client->saved)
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

/* Its title is NULL if there is nothing to say, or while someone looks at the past. */
static Overlay choose_overlay(const ClientState *client, const Keymap *keymap)
{
    const FrameInfo *info = &client->frame.info;
    bool in_charge = client_state_in_charge(client);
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
    if (info->status != STATUS_READY)
        return (Overlay){0};
    if (client->role == ROLE_PLAY && (in_charge || info->seats <= 1))
        return advise(theme_accent, "READY", keymap, "space", "press", "to start");
    return (Overlay){theme_accent, "READY", "waiting for the game to start"};
}

/* A second line, or "". */
static const char *choose_note(const ClientState *client, const char *controls)
{
    const FrameInfo *info = &client->frame.info;
    if (info->mode == MODE_REVIEW || (info->mode == MODE_FROZEN && client_state_in_charge(client)))
        return info->length > 0 ? "drag the bar at the top to rewind" : "";
    return info->status == STATUS_READY && client->role == ROLE_PLAY ? controls : "";
}

/* A turn-based board is there to be studied, so the words go above it, or else on its last line.
 * Otherwise they go in the half of the board that the player isn't in. */
void overlay_draw(const ClientState *client, const Keymap *keymap, const char *controls,
                  Point origin, Point focus, Area area)
{
    Overlay overlay = choose_overlay(client, keymap);
    if (!overlay.title)
        return;
    const char *note = choose_note(client, controls);
    int rows = LEAST_ROWS + (note[0] != '\0');
    int spare = max_int(0, -origin.y);
    bool above = client->frame.info.hz == 0;
    if (above && spare < rows) {
        char line[2 * OVERLAY_TEXT_SIZE];
        snprintf(line, sizeof line, "  %s  %s  ", overlay.title, overlay.detail);
        area_text_centred(area, spare > 0 ? 0 : area.height - 1,
                          (Pen){overlay.pen.style, PEN_BOLD | PEN_REVERSE}, line);
        return;
    }
    int height = area.height - 2 * spare;
    bool low = focus.y - origin.y - spare < height * 2 / 5;
    int middle = spare + (low ? height * 3 / 4 : height / 4);
    int y = above ? spare - rows : middle - rows / 2;
    int width = max_int(utf8_columns(overlay.title), utf8_columns(overlay.detail)) + OVERLAY_MARGIN;
    width = max_int(width, utf8_columns(note) + OVERLAY_MARGIN / 2);
    Area band = area_part(area, 0, clamp_int(y, 0, area.height - rows), area.width, rows);
    Area inside = widget_panel(area_middle(band, width, rows), overlay.pen, NULL);
    area_text_centred(inside, 0, overlay.pen, overlay.title);
    area_text_centred(inside, 1, theme_plain, overlay.detail);
    area_text_centred(inside, 2, theme_faint, note);
}
