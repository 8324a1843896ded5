#include "client/screens/invite_view.h"

#include "client/screens/invitation.h"
#include "client/screens/qr_view.h"
#include "client/screens/widgets.h"

enum { LEAST_WORDS_COLUMNS = 30, MOST_WORDS_COLUMNS = 76, GAP = 2, MOST_ROWS = 45 };
enum { LEAST_ROWS_FOR_MARGIN = 16 };

/* Each of these returns the row after its last. */
static int draw_address(const ClientState *client, Area area, int y, bool has_code)
{
    y = area_paragraph(area, 0, y, theme_faint,
                       has_code ? "Scan the code, or open:" : "In a browser, open:");
    return area_paragraph(area, 0, y, theme_strong, json_text(client->invite, "short", ""));
}

static int draw_closed(const Screen *screen, Area area, int y)
{
    char label[INPUT_NAME_SIZE];
    const Keymap *keymap = screen_keymap(screen);
    const char *key = widget_key_label(keymap, 'o', "o", label);
    Buffer text = {0};
    buffer_add_text(&text, "Phones and other computers can't reach this arcade.");
    if (invitation_can_open(screen) && key[0])
        buffer_printf(&text, "\nPress %s to open it to the network, and get a code to scan.", key);
    y = area_paragraph(area, 0, y, theme_warning, text.bytes) + 1;
    buffer_free(&text);
    if (!invitation_link(screen->client))
        return y - 1;
    y = area_paragraph(area, 0, y, theme_faint, "In a browser on this machine:");
    return area_paragraph(area, 0, y, theme_strong, json_text(screen->client->invite, "short", ""));
}

static int draw_command(const ClientState *client, Area area, int y)
{
    Buffer words = {0};
    Buffer line = {0};
    buffer_printf(&words, "%s %s", json_true(client->room, "takes_players") ? "join" : "watch",
                  client_state_room_name(client));
    invitation_add_friends_command(&line, client, words.bytes);
    y = area_paragraph(area, 0, y, theme_faint, "In a terminal:");
    y = area_paragraph(area, 0, y, theme_plain, line.bytes);
    buffer_free(&words);
    buffer_free(&line);
    return y;
}

/* A code that no phone could follow is not shown. */
Area invite_view_draw(const Screen *screen, Area area)
{
    const ClientState *client = screen->client;
    bool is_open = invitation_reaches_network(client);
    area = area_middle(area, 2 * MOST_ROWS + GAP + MOST_WORDS_COLUMNS, MOST_ROWS);
    Area space = area_part(area, 0, 0, area.width - LEAST_WORDS_COLUMNS - GAP, area.height);
    int code = is_open ? qr_view_draw(json_get(client->invite, "qr"), space) : 0;
    Area words = code ? area_part(area, code + GAP, 0, MOST_WORDS_COLUMNS, area.height)
                      : area_middle(area, MOST_WORDS_COLUMNS, area.height);
    int y = area.height >= LEAST_ROWS_FOR_MARGIN;
    y = area_paragraph(words, 0, y, theme_accent, client_state_room_name(client)) + 1;
    if (is_open)
        y = draw_address(client, words, y, code);
    else if (link_reply_ok(client->invite))
        y = draw_closed(screen, words, y);
    else if (client->invite)
        y = area_paragraph(words, 0, y, theme_warning, link_reply_message(client->invite));
    if (client->invite)
        y = draw_command(client, words, y);
    return area_part(words, 0, y + 1, words.width, words.height);
}
