#include "client/screens/commentary_view.h"

#include "client/screens/theme.h"

/* A game's last words stand in its last frame for good, but mustn't cover the hints for good. */
static int last_words_ms_left(const Screen *screen)
{
    enum { LAST_WORDS_MS = 4000 };
    uint64_t since = uv_now(screen->timer.loop) - screen->client->moved_at;
    return since < LAST_WORDS_MS ? LAST_WORDS_MS - (int)since : 0;
}

void commentary_view_await_end(Screen *screen)
{
    if (screen->client->frame.info.phase == PHASE_OVER && last_words_ms_left(screen) > 0 &&
        !uv_is_active((uv_handle_t *)&screen->timer))
        screen_wake_in(screen, last_words_ms_left(screen));
}

/* It covers the last of the hints, for the few seconds that it stands. */
Area commentary_view_draw(const Screen *screen, bool is_directed, Area row)
{
    const ClientState *client = screen->client;
    const Frame *replay = client_state_slow_replay(client);
    const char *line = (replay ? replay : &client->frame)->info.commentary;
    bool is_over = !replay && client->frame.info.phase == PHASE_OVER;
    if (client->role == ROLE_PLAY || (is_over && last_words_ms_left(screen) == 0))
        return row;
    if (!line[0] && is_directed)
        line = json_text(client->show.director, "why", "");
    Area space = area_part(row, row.width / 3, 0, row.width, 1);
    int start = row.width / 3 + area_text_right(space, 0, theme_warning, line);
    return line[0] ? area_part(row, 0, 0, start - 3, 1) : row;
}
