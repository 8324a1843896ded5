#include "client/screens/practice.h"

#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/screens/history_bar.h"
#include "client/screens/requests.h"
#include "client/screens/scrubber.h"
#include "common/json.h"

enum { SECONDS_TO_REACT = 4 };

/* Among others, going back takes everyone along, so it is left to the time machine. */
static bool practises(const Screen *screen)
{
    const ClientState *client = screen->client;
    return client->role == ROLE_PLAY && client->may & RIGHT_REWIND &&
           catalog_count_players(client->room) <= 1;
}

static bool is_live(const Screen *screen)
{
    return screen->client->frame.info.mode == MODE_LIVE &&
           !scrubber_is_active((const Scrubber *)screen);
}

bool practice_has_lost(const Screen *screen)
{
    return practises(screen) && is_live(screen) && !client_state_match(screen->client) &&
           screen->client->frame.info.status == STATUS_LOST;
}

bool practice_can_retry(const Screen *screen)
{
    const FrameInfo *info = &screen->client->frame.info;
    int death = 0;
    for (int i = 0; i < MAX_LATEST_TICKS; i++)
        death = max_int(death, info->deaths.ticks[i]);
    bool just_died =
        death > 0 && info->tick >= death && info->tick - death <= SECONDS_TO_REACT * info->hz;
    return practice_has_lost(screen) || (just_died && practises(screen) && is_live(screen) &&
                                         !client_state_match(screen->client));
}

void practice_retry(Screen *screen)
{
    screen_request(screen, protocol_message("retry"));
}

bool practice_is_in_fork(const Screen *screen)
{
    return screen->client->frame.info.parent_tick > 0 && screen->client->may & RIGHT_REWIND &&
           !client_state_in_replay(screen->client);
}

void practice_retry_fork(Screen *screen)
{
    cJSON *request = protocol_message("retry");
    cJSON_AddTrueToObject(request, "from_fork");
    screen_request(screen, request);
}

bool practice_can_jump(const Screen *screen)
{
    Milestone milestones[MAX_MILESTONES_SHOWN];
    return (scrubber_is_active((const Scrubber *)screen) ||
            client_state_in_replay(screen->client)) &&
           history_bar_milestones(screen->client, milestones) > 0;
}

/* It stops a second short of a lost life or a highlight, so that it is still to come. */
static void jump(Screen *screen, bool back)
{
    const FrameInfo *info = &screen->client->frame.info;
    Milestone milestones[MAX_MILESTONES_SHOWN];
    int count = history_bar_milestones(screen->client, milestones);
    int goal = back ? 0 : info->length;
    for (int i = 0; i < count; i++) {
        bool early =
            milestones[i].kind == MILESTONE_DEATH || milestones[i].kind == MILESTONE_HIGHLIGHT;
        int tick = milestones[i].tick - (early ? info->hz : 0);
        if (back ? tick < info->tick && tick > goal : tick > info->tick && tick < goal)
            goal = tick;
    }
    scrubber_go_to((Scrubber *)screen, goal);
}

void practice_jump_back(Screen *screen)
{
    jump(screen, true);
}

void practice_jump_on(Screen *screen)
{
    jump(screen, false);
}

bool practice_has_branches(const Screen *screen)
{
    return client_state_in_replay(screen->client) &&
           cJSON_GetArraySize(screen->client->goals.rows) > 0;
}

bool practice_has_parent(const Screen *screen)
{
    return client_state_in_replay(screen->client) &&
           json_text(screen->client->room, "parent", NULL);
}

void practice_open_parent(Screen *screen)
{
    cJSON *request = room_request_run("open", json_text(screen->client->room, "parent", ""));
    json_add_int(request, "tick", screen->client->frame.info.parent_tick);
    screen_request(screen, request);
}
