#include "client/screens/scrubber.h"

#include "client/screens/requests.h"
#include <string.h>

static void send_next(Scrubber *scrubber);

static void on_reply(void *context, const cJSON *reply)
{
    Scrubber *scrubber = context;
    scrubber->busy = false;
    app_toast_refusal(scrubber->screen.app, reply);
    screen_redraw(&scrubber->screen);
    send_next(scrubber);
}

static void send_now(Scrubber *scrubber, cJSON *request)
{
    scrubber->busy = true;
    client_state_request(scrubber->screen.client, request, on_reply, scrubber);
}

/* It takes no keys meanwhile, since they would be meant for one room and reach another. */
static void send_fork(Screen *screen)
{
    cJSON *request = protocol_message("fork");
    cJSON_AddTrueToObject(request, "playable");
    /* So that it joins the run's branches. That of a private run stays private. */
    if (client_state_in_replay(screen->client))
        cJSON_AddFalseToObject(request, "private");
    screen_await(screen, request, screen_redraw);
}

static void send_playback(Scrubber *scrubber)
{
    cJSON *request = protocol_message("playback");
    cJSON_AddNumberToObject(request, "speed", scrubber->speed / (double)NORMAL_SPEED);
    send_now(scrubber, request);
}

/* A request's frame comes before its reply, so when nothing is under way the tick shown is true. */
static void send_next(Scrubber *scrubber)
{
    if (scrubber->busy)
        return;
    if (scrubber->aimed || scrubber->tick) {
        int from = scrubber->aimed ? 0 : scrubber->screen.client->frame.info.tick;
        cJSON *seek = protocol_message("seek");
        json_add_int(seek, "tick", from + scrubber->tick);
        scrubber->aimed = false;
        scrubber->tick = 0;
        send_now(scrubber, seek);
    } else if (scrubber->then) {
        if (strcmp(scrubber->then, "fork") == 0)
            send_fork(&scrubber->screen);
        else if (strcmp(scrubber->then, "playback") == 0)
            send_playback(scrubber);
        else
            screen_request(&scrubber->screen, protocol_message(scrubber->then));
        scrubber->then = NULL;
    }
}

/* A mere pause doesn't count: a player still pressing arrows would drift into the past. */
bool scrubber_is_active(const Scrubber *scrubber)
{
    const ClientState *client = scrubber->screen.client;
    const FrameInfo *info = &client->frame.info;
    bool stopped = info->mode == MODE_REVIEW || scrubber->busy ||
                   (info->mode == MODE_FROZEN && client->may & RIGHT_REWIND);
    return stopped && !scrubber->then &&
           (scrubber->asked || info->tick < info->length || !(client->may & RIGHT_STEER));
}

void scrubber_follow(Scrubber *scrubber)
{
    const FrameInfo *info = &scrubber->screen.client->frame.info;
    scrubber->asked &= scrubber->busy || info->mode != MODE_LIVE;
    if (!scrubber->busy && (info->speed || info->mode == MODE_LIVE))
        scrubber->speed = info->speed;
}

int scrubber_speed(const Scrubber *scrubber)
{
    return scrubber->speed ? scrubber->speed : NORMAL_SPEED;
}

void scrubber_play(Scrubber *scrubber, int speed)
{
    if (speed >= NORMAL_SPEED && !scrubber->busy &&
        scrubber->screen.client->frame.info.mode == MODE_LIVE)
        return;
    scrubber->speed = clamp_int(speed, SLOWEST_SPEED, FASTEST_SPEED);
    scrubber_then(scrubber, "playback");
}

void scrubber_freeze(Scrubber *scrubber, bool to_rewind)
{
    scrubber->asked = to_rewind;
    scrubber->then = NULL;
    if (!scrubber->busy)
        send_now(scrubber, protocol_message("freeze"));
}

void scrubber_go_to(Scrubber *scrubber, int tick)
{
    scrubber->aimed = scrubber->asked = true;
    scrubber->tick = tick;
    send_next(scrubber);
}

void scrubber_move(Scrubber *scrubber, int ticks)
{
    scrubber->tick = clamp_int(scrubber->tick + ticks, -MAX_RUN_TICKS, MAX_RUN_TICKS);
    send_next(scrubber);
}

void scrubber_then(Scrubber *scrubber, const char *type)
{
    scrubber->then = type;
    send_next(scrubber);
}
