#include "server/relay/relay_requests.h"

#include "server/relay/relay_client.h"
#include "server/session/beats.h"
#include "server/session/invitation.h"
#include "server/stage/playback.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define UNAVAILABLE "this relay has no connection to the server just now"
#define POLL (5 * MILLISECOND)
#define LIST_LIFE SECOND

enum { MAX_UNANSWERED = 64, MAX_LISTS = 16 };
/* A request's `progress` in getting a cup's table. */
enum { UNASKED, ASKING, ASKED };

/* Sends that line to the server, and is called again until it returns true: then that has
 * answered. */
static bool ask_server(Request *request, const char *line, size_t size, bool waits)
{
    RelayClient *client = request->session->client;
    if (request->begun && client->cut_short && client->replied)
        return true;
    if (client->state == CLIENT_LOST || (request->begun && client->cut_short))
        return request_refuse(request, ERROR_UNAVAILABLE, UNAVAILABLE);
    if (!request->begun && (client->state != CLIENT_OPEN || client->unanswered >= MAX_UNANSWERED)) {
        request_delay(request, request->hub->agenda.now + POLL);
        return false;
    }
    if (!request->begun) {
        if (client->follower.viewer.review)
            relay_client_report_review(client);
        relay_client_send_request(client, line, size);
        request->begun = true;
        client->cut_short &= !waits;
        client->replied &= !waits;
    }
    bool is_over = !waits || (client->unanswered == 0 && !follower_waits(&client->follower) &&
                              !client->held.size);
    if (!is_over)
        request_delay(request, NEVER);
    return is_over;
}

static bool pass_on(Request *request, bool waits)
{
    return ask_server(request, request->line, request->line_size, waits);
}

/* One that has to wait before it is sent may yet be answered here. */
static void handle_by_server(Request *request)
{
    pass_on(request, request->id || !request->verb->may_overtake);
    request->silent = request->begun;
}

/* Like handle_by_server, but it returns true once the server's `ok` is the request's own reply. */
static bool fetch_reply(Request *request)
{
    RelayClient *client = request->session->client;
    bool answered = pass_on(request, true);
    client->keeps_reply = request->begun && !answered && !request->refused;
    request->silent = !answered || !client->reply;
    if (request->silent)
        return false;
    cJSON_Delete(request->reply);
    request->reply = client->reply;
    client->reply = NULL;
    cJSON_DeleteItemFromObjectCaseSensitive(request->reply, "id");
    return true;
}

/* The reply is the server's, but the page that it names is the relay's own, failing a public one.
 */
static void finish_hello(Request *request, RelayClient *client)
{
    relay_client_keep_hello(client, request->fields, request->reply);
    bool is_public = json_text(json_get(request->reply, "web"), "url", NULL);
    if (!is_public || request->hub->settings.web_url_is_public) {
        cJSON_DeleteItemFromObjectCaseSensitive(request->reply, "web");
        request_report_page(request);
    }
    request->session->viewer = &client->follower.viewer;
    agenda_cancel(&request->hub->agenda, &request->session->timer);
    if (json_true(request->fields, "beats"))
        beats_start(request->session);
}

static void handle_hello(Request *request)
{
    Session *session = request->session;
    RelayClient *client = relay_client_of(session);
    if (session->viewer) {
        handle_by_server(request);
        return;
    }
    if (!request->begun && client->state == CLIENT_LOST && !request->hub->outage)
        relay_client_open_session(client, CLIENT_OPEN);
    session->outlet.compresses = json_true(request->fields, "compress");
    if (fetch_reply(request))
        finish_hello(request, client);
    request->fatal = request->refused;
}

/* Everyone who has a big screen keeps asking, and one answer does for them all. */
static void handle_rooms(Request *request)
{
    RelayClients *clients = request->session->client->clients;
    if (!json_true(request->fields, "shared")) {
        handle_by_server(request);
        return;
    }
    char asked[MAX_REQUEST_BYTES];
    int offset = request_int(request, "offset", 0, INT_MAX, 0);
    const char *player = request_text(request, "player", NULL);
    snprintf(asked, sizeof asked, "%d%s%s", offset, player ? " " : "", player ? player : "");
    if (request->refused || !request_defer_if_needed(request))
        return;
    if (request->hub->agenda.now >= clients->lists_until) {
        cJSON_Delete(clients->lists);
        clients->lists = cJSON_CreateObject();
        clients->lists_until = request->hub->agenda.now + LIST_LIFE;
    }
    const cJSON *known = json_get(clients->lists, asked);
    if (known && !request->begun) {
        cJSON_Delete(request->reply);
        request->reply = cJSON_Duplicate(known, true);
        request->silent = false;
    } else if (fetch_reply(request) && !known && cJSON_GetArraySize(clients->lists) < MAX_LISTS) {
        cJSON_AddItemToObject(clients->lists, asked, cJSON_Duplicate(request->reply, true));
    }
}

static void handle_invite(Request *request)
{
    if (fetch_reply(request))
        invitation_complete(request);
}

static void handle_beat(Request *request)
{
    request->silent = true;
    beats_answer(request->session, json_int(request->fields, "n", 0));
}

/* Only those who steer may move the whole room, so for the rest time travel is private. */
static bool travels_here(const RelayClient *client)
{
    return follower_only_watches(&client->follower) && !client->previews &&
           !follower_waits(&client->follower);
}

static bool shows_borrowed_table(const RelayClient *client)
{
    return client->follower.mirror->scene.is_borrowed;
}

/* Told of a review on a cup's screen, the server sends the table that is on it, so that the review
 * outlasts a cut. A beat gets no reply, and is answered after that. False until then. */
static bool await_own_table(Request *request)
{
    static const char beat[] = "{\"type\":\"beat\"}";
    RelayClient *client = request->session->client;
    if (request->progress == UNASKED)
        relay_client_report_tick(client, viewer_tick(&client->follower.viewer));
    request->progress = ASKING;
    if (!ask_server(request, beat, strlen(beat), true))
        return false;
    request->progress = ASKED;
    request->begun = false;
    if (!travels_here(client))
        relay_client_report_review(client);
    return true;
}

/* Whether to carry it out here and now. If it is the server's to carry out, this passes it on. */
static bool may_travel_here(Request *request)
{
    RelayClient *client = request->session->client;
    bool must_ask = request->progress == UNASKED && !request->begun && travels_here(client) &&
                    shows_borrowed_table(client);
    request->silent = false;
    if ((must_ask || request->progress == ASKING) && !await_own_table(request))
        return false;
    if (travels_here(client) && !request->begun)
        return request_defer_if_needed(request);
    handle_by_server(request);
    return false;
}

static void finish_travel(Request *request, bool was_reviewing)
{
    if (!was_reviewing)
        relay_client_report_review(request->session->client);
}

static void seek_here(Request *request, int tick)
{
    Viewer *viewer = &request->session->client->follower.viewer;
    bool was_reviewing = viewer->review;
    viewer_seek(viewer, tick);
    finish_travel(request, was_reviewing);
}

static void handle_freeze(Request *request)
{
    if (may_travel_here(request))
        seek_here(request, viewer_tick(&request->session->client->follower.viewer));
}

static void handle_seek(Request *request)
{
    int tick = request_tick(request);
    if (!request->refused && may_travel_here(request))
        seek_here(request, tick);
}

static void handle_playback(Request *request)
{
    Viewer *viewer = &request->session->client->follower.viewer;
    Playback playback = request_playback(request);
    if (request->refused || !may_travel_here(request))
        return;
    bool was_reviewing = viewer->review;
    viewer_play(viewer, playback);
    finish_travel(request, was_reviewing);
}

static void handle_resume(Request *request)
{
    Follower *follower = &request->session->client->follower;
    if (follower->viewer.review && !request->begun)
        viewer_return(&follower->viewer);
    else
        handle_by_server(request);
}

/* Clients measure their round trip all the time, and it matters only for those who steer. */
static void handle_ping(Request *request)
{
    if (follower_only_watches(&request->session->client->follower) &&
        request_field(request, "round_trip_ms") && !request->begun)
        request_int(request, "round_trip_ms", 0, MAX_ROUND_TRIP_MS, 0);
    else
        handle_by_server(request);
}

static void handle_create(Request *request)
{
    if (request->begun || request_check_load(request))
        handle_by_server(request);
}

/* The server counts the rate of what it answers. */
static bool is_servers(const Request *request)
{
    return request->verb->handle == handle_by_server;
}

static Verb stand_in_for(Verb verb)
{
    static const Verb own[] = {
        {"hello", .handle = handle_hello},       {"beat", .handle = handle_beat},
        {"ping", .handle = handle_ping},         {"freeze", .handle = handle_freeze},
        {"seek", .handle = handle_seek},         {"resume", .handle = handle_resume},
        {"rooms", .handle = handle_rooms},       {"invite", .handle = handle_invite},
        {"playback", .handle = handle_playback}, {"create", .handle = handle_create},
    };
    verb.needs = verb.needs == NEEDS_NOTHING ? NEEDS_NOTHING : NEEDS_HELLO;
    verb.right = 0;
    verb.is_harmless = NULL;
    verb.is_free = is_servers;
    verb.handle = handle_by_server;
    for (int i = 0; i < COUNT_OF(own); i++)
        if (strcmp(own[i].type, verb.type) == 0)
            verb.handle = own[i].handle;
    return verb;
}

Verb *relay_requests_new(const Verb *servers)
{
    int count = 0;
    while (servers[count].type)
        count++;
    Verb *verbs = must_alloc(sizeof *verbs * (count + 1));
    for (int i = 0; i < count; i++)
        verbs[i] = stand_in_for(servers[i]);
    return verbs;
}
