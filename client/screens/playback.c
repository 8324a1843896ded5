#include "client/screens/playback.h"

#include "client/screens/requests.h"
#include "client/screens/scrubber.h"

static const FrameInfo *info_of(const Screen *screen)
{
    return &screen->client->frame.info;
}

bool playback_is_possible(const Screen *screen)
{
    const ClientState *client = screen->client;
    return client->role == ROLE_WATCH && info_of(screen)->length > 0 &&
           (!client_state_cup(client) || client_state_cup_is_on(client));
}

bool playback_is_private(const Screen *screen)
{
    return playback_is_possible(screen) && info_of(screen)->mode == MODE_REVIEW;
}

bool playback_is_playing(const Screen *screen)
{
    return playback_is_private(screen) && info_of(screen)->speed;
}

bool playback_has_speed(const Screen *screen)
{
    const FrameInfo *info = info_of(screen);
    return (playback_is_playing(screen) && !info->again) ||
           (info->mode == MODE_REPLAY && info->phase != PHASE_OVER);
}

bool playback_offers_again(const Screen *screen)
{
    Mode mode = info_of(screen)->mode;
    return playback_is_possible(screen) && (mode == MODE_LIVE || mode == MODE_REPLAY);
}

/* With nothing left to play, it is the present that they want. */
void playback_toggle(Screen *screen)
{
    Scrubber *scrubber = (Scrubber *)screen;
    const FrameInfo *info = info_of(screen);
    if (!playback_is_private(screen) || info->speed)
        scrubber_freeze(scrubber, false);
    else if (info->tick == info->length && !scrubber->busy)
        scrubber_then(scrubber, "resume");
    else
        scrubber_play(scrubber, scrubber_speed(scrubber));
}

void playback_slower(Screen *screen)
{
    scrubber_play((Scrubber *)screen, scrubber_speed((Scrubber *)screen) / 2);
}

void playback_faster(Screen *screen)
{
    scrubber_play((Scrubber *)screen, scrubber_speed((Scrubber *)screen) * 2);
}

void playback_again(Screen *screen)
{
    cJSON *request = protocol_message("playback");
    cJSON_AddTrueToObject(request, "again");
    screen_request(screen, request);
}
