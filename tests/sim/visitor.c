#include "tests/sim/visitor.h"

#include "common/rng.h"
#include "tests/support/require.h"

#include <string.h>

static void keep_event(cJSON **kept, const cJSON *event)
{
    cJSON_Delete(*kept);
    *kept = cJSON_Duplicate(event, true);
}

static void keep_text(char kept[VISITOR_TEXT_SIZE], const cJSON *message, const char *name)
{
    const char *text = json_text(message, name, NULL);
    if (text)
        snprintf(kept, VISITOR_TEXT_SIZE, "%s", text);
}

static void end_visit(Visit *visit)
{

    lines_free(&visit->lines);
    frame_free(&visit->frame);
    cJSON_Delete(visit->room);
    cJSON_Delete(visit->you);
    *visit = (Visit){0};
}

void visitor_drop(Visitor *visitor)
{
    fake_transport_close(visitor->visit.transport);
    end_visit(&visitor->visit);
}

void visitor_vanish(Visitor *visitor)
{
    fake_transport_close(visitor->forsaken);
    visitor->forsaken = visitor->visit.transport;
    end_visit(&visitor->visit);
}

void visitor_go_home(Visitor *visitor)
{
    visitor_drop(visitor);
    visitor_vanish(visitor);
}

void visitor_leave_hub(Visitor *visitor, const Hub *hub)
{
    if (visitor->visit.transport && visitor->visit.transport->session.hub == hub)
        visitor_drop(visitor);
    if (visitor->forsaken && visitor->forsaken->session.hub == hub) {
        fake_transport_close(visitor->forsaken);
        visitor->forsaken = NULL;
    }
}

bool visitor_can_ask(const Visitor *visitor)
{
    const Visit *visit = &visitor->visit;
    return visit->transport && !visit->transport->hung_up &&
           visit->asked - visit->answered < MAX_UNANSWERED;
}

void visitor_tell(Visitor *visitor, cJSON *request)
{
    if (visitor_can_ask(visitor))
        json_finish_line(&visitor->visit.transport->up, request);
    else
        cJSON_Delete(request);
}

void visitor_ask(Visitor *visitor, cJSON *request)
{
    Visit *visit = &visitor->visit;
    bool can_ask = visitor_can_ask(visitor);
    bool seeks = strcmp(json_text(request, "type", ""), "seek") == 0;
    int tick = seeks ? json_int(request, "tick", NOT_A_SEEK) : NOT_A_SEEK;
    json_add_int(request, "id", visit->asked);
    visitor_tell(visitor, request);
    if (can_ask)
        visit->sought[visit->asked++ % MAX_UNANSWERED] = tick;
}

void visitor_connect(Visitor *visitor, FakeTransport *transport, const char *name, bool beats)
{
    visitor->visit = (Visit){.transport = transport, .lines = {.limit = MAX_SERVER_LINE_BYTES}};
    cJSON *hello = protocol_message("hello");
    json_add_int(hello, "protocol", PROTOCOL_VERSION);
    json_add_text(hello, "name", name);
    json_add_text(hello, "token", visitor->token);
    json_add_text(hello, "ticket", visitor->ticket);
    cJSON_AddBoolToObject(hello, "beats", beats);
    cJSON_AddBoolToObject(hello, "compress", visitor->digest % 2 == 0);
    visitor_ask(visitor, hello);
}

void visitor_answer_beat(Visitor *visitor)
{
    Visit *visit = &visitor->visit;
    if (visit->beat_answered == visit->beat || !visitor_can_ask(visitor))
        return;
    visit->beat_answered = visit->beat;
    cJSON *answer = protocol_message("beat");
    json_add_int(answer, "n", visit->beat);
    visitor_tell(visitor, answer);
}

static void on_greeted(Visitor *visitor, const cJSON *reply)
{
    visitor->visit.greeted = true;
    keep_text(visitor->token, reply, "token");
    keep_text(visitor->ticket, reply, "ticket");
}

/* Returns the tick that the request sought. */
static int count_reply(Visit *visit, const cJSON *reply)
{
    REQUIRE(visit->answered < visit->asked);
    REQUIRE(json_int(reply, "id", -1) == visit->answered);
    return visit->sought[visit->answered++ % MAX_UNANSWERED];
}

/* What a request brings about is seen before its reply. */
static void on_ok(Visitor *visitor, const cJSON *reply)
{
    Visit *visit = &visitor->visit;
    const FrameInfo *info = &visit->frame.info;
    int sought = count_reply(visit, reply);
    if (sought != NOT_A_SEEK) {
        REQUIRE(info->tick == min_int(sought, info->length));
        REQUIRE(info->mode == MODE_FROZEN || info->mode == MODE_REVIEW);
    }
    if (json_get(reply, "role")) {
        REQUIRE(visit->frame.whole);
        REQUIRE(cJSON_Compare(json_get(reply, "room"), json_get(visit->room, "room"), true));
    }
    if (json_get(reply, "ticket"))
        on_greeted(visitor, reply);
    keep_text(visitor->run, reply, "run");
}

static void on_left(Visit *visit)
{
    keep_event(&visit->room, NULL);
    keep_event(&visit->you, NULL);
}

static void hear(Visitor *visitor, const cJSON *message)
{
    Visit *visit = &visitor->visit;
    const char *type = json_text(message, "type", NULL);
    REQUIRE(type && !visit->dismissed);
    if (strcmp(type, "frame") == 0)
        REQUIRE(frame_apply(&visit->frame, message));
    else if (strcmp(type, "ok") == 0)
        on_ok(visitor, message);
    else if (strcmp(type, "error") == 0 && json_get(message, "id"))
        count_reply(visit, message);
    else if (strcmp(type, "room") == 0)
        keep_event(&visit->room, message);
    else if (strcmp(type, "you") == 0)
        keep_event(&visit->you, message);
    else if (strcmp(type, "left") == 0)
        on_left(visit);
    else if (strcmp(type, "saved") == 0)
        keep_text(visitor->run, message, "run");
    else if (strcmp(type, "beat") == 0)
        REQUIRE(json_int(message, "n", 0) == ++visit->beat);
    else if (strcmp(type, "bye") == 0)
        visit->dismissed = true;
}

void visitor_read(Visitor *visitor, size_t most)
{
    Visit *visit = &visitor->visit;
    fake_transport_carry_down(visit->transport, &visit->lines, most);
    for (Line line; lines_next(&visit->lines, &line) == LINE_READY;) {
        visitor->digest = visitor->digest * 31 + rng_seed_from_text(line.text);
        cJSON *message = json_parse(line.text, line.size, MAX_JSON_DEPTH, &(JsonError){0});
        hear(visitor, message);
        cJSON_Delete(message);
    }
    if (!fake_transport_is_spent(visit->transport))
        return;
    /* The server closes with a goodbye, or once it has answered all that a half-close left. */
    REQUIRE(visit->lines.pending.size == 0);
    REQUIRE(visit->dismissed || (visit->transport->hung_up && visit->answered == visit->asked));
    visitor_drop(visitor);
}
