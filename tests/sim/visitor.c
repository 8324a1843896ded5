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
    show_clear(&visit->show);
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

/* As proto/REFERENCE.md has it. */
static unsigned right_for(const cJSON *request)
{
    static const char *const takers[] = {" key click move ", " start ", " retry ",
                                         " restart configure step ",
                                         " kick unkick mute unmute admit decline "};
    char word[VISITOR_TEXT_SIZE];
    snprintf(word, sizeof word, " %s ", json_text(request, "type", ""));
    for (int i = 0; i < COUNT_OF(takers); i++)
        if (strstr(takers[i], word))
            return json_get(request, "owner") ? RIGHT_MODERATE : 1U << i;
    return 0;
}

static Buffer *promises_for(Promises *promises, const cJSON *request)
{
    const char *type = json_text(request, "type", "");
    if (strcmp(type, "continue") == 0)
        promises_add(&promises->continued, json_text(request, "run", NULL));
    return strcmp(type, "save") == 0    ? &promises->saved
           : strcmp(type, "leave") == 0 ? &promises->waiting
                                        : NULL;
}

void visitor_ask(Visitor *visitor, cJSON *request)
{
    Visit *visit = &visitor->visit;
    bool seeks = strcmp(json_text(request, "type", ""), "seek") == 0;
    Asked asked = {seeks ? json_int(request, "tick", NOT_A_SEEK) : NOT_A_SEEK, right_for(request),
                   promises_for(visitor->promises, request), visit->roles, visit->full_frames};
    bool can_ask = visitor_can_ask(visitor);
    json_add_int(request, "id", visit->asked);
    visitor_tell(visitor, request);
    if (can_ask)
        visit->requests[visit->asked++ % MAX_UNANSWERED] = asked;
}

void visitor_connect(Visitor *visitor, FakeTransport *transport, const char *name, bool beats)
{
    visitor->visit = (Visit){.transport = transport, .lines = {.limit = MAX_SERVER_LINE_BYTES}};
    visitor->gave_name |= name != NULL;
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
    /* Another name makes another person, and after that a hello with none may mean either. */
    bool is_another =
        visitor->person[0] && strcmp(visitor->person, json_text(reply, "person", "")) != 0;
    REQUIRE(!is_another || visitor->gave_name || visitor->may_be_another);
    visitor->may_be_another |= is_another;
    visitor->gave_name = false;
    keep_text(visitor->person, reply, "person");
    keep_text(visitor->name, reply, "name");
    keep_text(visitor->token, reply, "token");
    keep_text(visitor->ticket, reply, "ticket");
}

/* A request is denied exactly when `may` lacks its right. One that succeeds may have cost it that
 * right, but then a `you` has said so. Returns the tick that the request sought. */
static int count_reply(Visit *visit, const cJSON *reply)
{
    REQUIRE(visit->answered < visit->asked && !visit->unshown);
    REQUIRE(json_int(reply, "id", -1) == visit->answered);
    const Asked *asked = &visit->requests[visit->answered++ % MAX_UNANSWERED];
    bool may = protocol_words_from_json(right_names, json_get(visit->you, "may")) & asked->right;
    bool denied = asked->right && strcmp(json_text(reply, "code", ""), "denied") == 0 &&
                  !strstr(json_text(reply, "message", ""), "hint");
    REQUIRE(!(denied && may));
    REQUIRE(!asked->right || json_get(reply, "code") || may || visit->roles > asked->roles);
    visit->denials += denied;
    return asked->sought;
}

/* What a request brings about is seen before its reply. */
static void on_ok(Visitor *visitor, const cJSON *reply)
{
    Visit *visit = &visitor->visit;
    const FrameInfo *info = &visit->frame.info;
    const Asked *asked = &visit->requests[visit->answered % MAX_UNANSWERED];
    Buffer *promises = asked->promises;
    /* A room may move on while a relay loads it. */
    bool may_be_later = visit->transport->session.client && visit->full_frames > asked->full_frames;
    int sought = count_reply(visit, reply);
    if (promises)
        promises_add(promises, json_text(reply, "run", NULL));
    if (sought != NOT_A_SEEK && (!may_be_later || info->mode == MODE_REVIEW)) {
        REQUIRE(info->tick == min_int(sought, info->length));
        REQUIRE(info->mode == MODE_FROZEN || info->mode == MODE_REVIEW);
    }
    if (json_get(reply, "role")) {
        visit->unshown = !visit->frame.whole;
        REQUIRE(!visit->unshown || visit->transport->session.client);
        REQUIRE(cJSON_Compare(json_get(reply, "room"), json_get(visit->room, "room"), true));
    }
    if (json_get(reply, "ticket"))
        on_greeted(visitor, reply);
    keep_text(visitor->run, reply, "run");
    keep_text(visitor->run, json_get(reply, "stored"), "run");
}

static const cJSON *standing_of(const cJSON *room, const char *person)
{
    const cJSON *row = json_first(json_get(room, "standings"));
    while (row && strcmp(json_text(row, "person", ""), person) != 0)
        row = row->next;
    return row;
}

bool visitor_require_tally(const Visitor *visitor)
{
    const cJSON *own =
        standing_of(visitor->visit.room, json_text(visitor->visit.you, "person", ""));
    REQUIRE(!own || strcmp(json_text(own, "name", ""), visitor->name) == 0);
    return own;
}

/* While it stays in one room, nobody's rounds go missing, whatever they come to be called. */
static void on_room(Visit *visit, const cJSON *room)
{
    bool stays = visit->answered == visit->asked && !visit->stale;
    for (const cJSON *old = json_first(json_get(visit->room, "standings"));
         old && stays && json_get(room, "standings"); old = old->next)
        REQUIRE(json_int(standing_of(room, json_text(old, "person", "")), "rounds", 0) >=
                json_int(old, "rounds", 0));
    int stage =
        protocol_find_word(cup_stage_names, json_text(json_get(room, "cup"), "stage", NULL));
    REQUIRE((stage != CUP_ROUND && stage != CUP_FINAL) || !json_text(room, "seed", NULL));
    keep_event(&visit->room, room);
}

static void on_you(Visit *visit, const cJSON *you)
{
    visit->roles++;
    show_take_you(&visit->show, you);
    keep_event(&visit->you, you);
}

static void on_frame(Visit *visit, const cJSON *frame)
{
    REQUIRE(!visit->unshown);
    REQUIRE(frame_apply(&visit->frame, frame));
    visit->full_frames += json_true(frame, "full");
}

static void on_left(Visit *visit)
{
    visit->unshown = false;
    frame_free(&visit->frame);
    keep_event(&visit->room, NULL);
    keep_event(&visit->you, NULL);
}

static void hear(Visitor *visitor, const cJSON *message)
{
    Visit *visit = &visitor->visit;
    const char *type = json_text(message, "type", NULL);
    REQUIRE(type && !visit->dismissed);
    if (strcmp(type, "frame") == 0)
        on_frame(visit, message);
    else if (strcmp(type, "ok") == 0)
        on_ok(visitor, message);
    else if (strcmp(type, "error") == 0 && json_get(message, "id"))
        count_reply(visit, message);
    else if (strcmp(type, "room") == 0)
        on_room(visit, message);
    else if (strcmp(type, "you") == 0)
        on_you(visit, message);
    else if (strcmp(type, "tile") == 0)
        show_take_tile(&visit->show, message);
    else if (strcmp(type, "director") == 0)
        show_take_director(&visit->show, message);
    else if (strcmp(type, "renamed") == 0)
        keep_text(visitor->name, message, "name");
    else if (strcmp(type, "stale") == 0)
        visit->stale = true;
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
