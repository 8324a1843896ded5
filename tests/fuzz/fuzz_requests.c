/* Bytes into four connections to one hub. Whatever goes in, only well-formed messages may come out.
 *
 * A `~` and the byte after it are not sent, but are one of the cues in `obey`. They can come in the
 * middle of a line, which splits it over two reads. */
#include "proto/frame.h"
#include "server/hub/demos.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/fake_transport.h"
#include "tests/support/offline.h"

#include <string.h>

enum { CUE = '~', PEERS = 4, WINDOW = 256, MAX_TASKS = 400 };

typedef struct {
    FakeTransport *transport;
    LineReader lines;
    Frame frame;
    bool stalled;
    char return_ticket[160]; /* a hello that takes this peer's place back */
} Peer;

typedef struct {
    Hub hub;
    Peer peers[PEERS];
    Peer *speaker;
    int tasks;
} Rig;

static void hear(Peer *peer, Line line)
{
    JsonError error;
    cJSON *message = json_parse(line.text, line.size, MAX_JSON_DEPTH, &error);
    const char *type = json_text(message, "type", NULL);
    REQUIRE(type);
    if (strcmp(type, "frame") == 0)
        REQUIRE(frame_apply(&peer->frame, message));
    if (strcmp(type, "error") == 0)
        REQUIRE(protocol_find_word(error_names, json_text(message, "code", NULL)) >= 0);
    if (json_get(message, "ticket"))
        snprintf(peer->return_ticket, sizeof peer->return_ticket,
                 "{\"type\":\"hello\",\"protocol\":1,\"token\":\"%s\",\"ticket\":\"%s\"}\n",
                 json_text(message, "token", ""), json_text(message, "ticket", ""));
    cJSON_Delete(message);
}

static void exchange(Peer *peer)
{
    if (!peer->transport)
        return;
    fake_transport_carry_up(peer->transport, SIZE_MAX);
    if (!peer->stalled)
        fake_transport_carry_down(peer->transport, &peer->lines, SIZE_MAX);
    for (Line line; lines_next(&peer->lines, &line) == LINE_READY;)
        hear(peer, line);
}

static void disconnect(Peer *peer)
{
    fake_transport_close(peer->transport);
    peer->transport = NULL;
    lines_free(&peer->lines);
    frame_free(&peer->frame);
}

static void send_bytes(Rig *rig, const void *bytes, size_t size)
{
    Peer *peer = rig->speaker;
    if (!peer->transport) {
        peer->transport =
            fake_transport_open(&rig->hub, peer == rig->peers ? "" : "192.0.2.1", WINDOW);
        peer->lines.limit = MAX_SERVER_LINE_BYTES;
    }
    if (!peer->transport->hung_up)
        buffer_add(&peer->transport->up, bytes, size);
}

/* The work is bounded, or the fuzzer would spend its time watching long games. */
static void pass_time(Rig *rig, Time span)
{
    for (int i = 0; i < PEERS; i++)
        exchange(&rig->peers[i]);
    if (rig->tasks < MAX_TASKS)
        rig->tasks += offline_run(&rig->hub, span, MILLISECOND);
}

static void obey(Rig *rig, uint8_t cue)
{
    Peer *peer = rig->speaker;
    if (cue >= '0' && cue < '0' + PEERS)
        rig->speaker = &rig->peers[cue - '0'];
    else if (cue == 'w') /* wait */
        pass_time(rig, SECOND / 4);
    else if (cue == 'j') /* jump past a beat, or the wait for a hello */
        rig->hub.agenda.now += 31 * SECOND;
    else if (cue == 'J') /* past a ticket's life */
        rig->hub.agenda.now += 601 * SECOND;
    else if (cue == 's') /* stop reading, or start again */
        peer->stalled = !peer->stalled;
    else if (cue == 'h' && peer->transport)
        peer->transport->hung_up = true;
    else if (cue == 'x')
        disconnect(peer);
    else if (cue >= 'A' && cue < 'A' + PEERS) /* greet with that peer's ticket */
        send_bytes(rig, rig->peers[cue - 'A'].return_ticket,
                   strlen(rig->peers[cue - 'A'].return_ticket));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Rig rig = {.speaker = rig.peers};
    HubSettings settings = {.max_clients = PEERS, .max_rooms = PEERS - 1, .rate_limits = true};
    offline_init(&rig.hub, &settings, 0);
    demos_open(&rig.hub);
    for (size_t at = 0; at < size;) {
        const uint8_t *cue = memchr(data + at, CUE, size - at);
        size_t end = cue ? (size_t)(cue - data) : size;
        send_bytes(&rig, data + at, end - at);
        pass_time(&rig, 20 * MILLISECOND);
        if (end + 1 < size)
            obey(&rig, data[end + 1]);
        at = end + 2;
    }
    pass_time(&rig, 0);
    for (int i = 0; i < PEERS; i++)
        disconnect(&rig.peers[i]);
    arcade_free(&rig.hub);
    return 0;
}
