#include "server/session/request.h"

#include "server/base/log.h"
#include "server/rooms/room.h"
#include "server/session/entrance.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHAT_WINDOW (5 * SECOND)
#define CREATION_WINDOW (10 * SECOND)

bool request_refuse(Request *request, ErrorCode code, const char *format, ...)
{
    if (request->refused)
        return false;
    request->refused = true;
    request->code = code;
    va_list values;
    va_start(values, format);
    vsnprintf(request->problem.text, sizeof request->problem.text, format, values);
    va_end(values);
    return false;
}

/* The digits of the top-level "id" in valid JSON, since a double would round a long one. */
static cJSON *copy_integer_id(const char *text)
{
    int depth = 0;
    for (; *text; text++) {
        depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        if (*text != '"')
            continue;
        bool named_id = depth == 1 && strncmp(text, "\"id\"", 4) == 0;
        for (text++; *text != '"'; text++)
            text += *text == '\\';
        const char *colon = text + 1 + strspn(text + 1, " \t\r");
        if (!named_id || *colon != ':')
            continue;
        const char *digits = colon + 1 + strspn(colon + 1, " \t\r");
        size_t sign = *digits == '-';
        size_t size = sign + strspn(digits + sign, "0123456789");
        if (digits[sign] < '1' || strchr(".eE", digits[size]))
            return NULL;
        char *number = strndup(digits, size);
        cJSON *id = cJSON_CreateRaw(number);
        free(number);
        return id;
    }
    return NULL;
}

static void read_id(Request *request, Line line)
{
    const cJSON *id = request_field(request, "id");
    int64_t number;
    if (cJSON_IsString(id))
        request->id = cJSON_Duplicate(id, false);
    else if (json_to_int(id, INT32_MIN, INT32_MAX, &number))
        request->id = json_new_int(number);
    else if (cJSON_IsNumber(id))
        request->id = copy_integer_id(line.text);
    if (id && !request->id)
        request_refuse(request, ERROR_BAD_REQUEST, "'id' must be a string or an integer");
}

Request *request_new(Session *session, Line line)
{
    Request *request = must_alloc(sizeof *request + line.size);
    memcpy(request->line, line.text, line.size);
    request->line_size = line.size;
    request->session = session;
    request->hub = session->hub;
    request->reply = protocol_message("ok");
    JsonError error;
    request->fields = json_parse(line.text, line.size, MAX_JSON_DEPTH, &error);
    if (error == JSON_TOO_DEEP)
        request_refuse(request, ERROR_LIMIT, "JSON can be nested at most %d deep", MAX_JSON_DEPTH);
    else if (error == JSON_BAD_UTF8)
        request_refuse(request, ERROR_BAD_JSON, "the line is not valid UTF-8");
    else if (error != JSON_OK)
        request_refuse(request, ERROR_BAD_JSON, "the line is not valid JSON");
    else if (!cJSON_IsObject(request->fields))
        request_refuse(request, ERROR_BAD_REQUEST, "a request must be a JSON object");
    else
        read_id(request, line);
    return request;
}

void request_free(Request *request)
{
    if (!request)
        return;
    job_abandon(request->job);
    cJSON_Delete(request->fields);
    cJSON_Delete(request->id);
    cJSON_Delete(request->reply);
    free(request);
}

void request_answer(Request *request)
{
    Session *session = request->session;
    if (request->silent && !request->refused)
        return;
    if (request->refused) {
        cJSON_Delete(request->reply);
        request->hub->refusals[request->code]++;
        request->reply = session_error(request->code, request->problem.text);
        if (request->cause)
            json_add_text(request->reply, "cause", request->cause);
    }
    if (session->viewer && (!request->refused || request->code == ERROR_DENIED))
        session->service->catch_up(session);
    if (request->id)
        cJSON_AddItemToObject(request->reply, "id", request->id);
    session_send(session, request->reply);
    request->id = request->reply = NULL;
    if (!request->fatal)
        return;
    log_line("refused %s: %s", session_place(session), request->problem.text);
    if (request->code == ERROR_DENIED)
        session_dismiss(session, request->problem.text);
    else
        session_end(session, request->problem.text);
}

bool request_defer_if_needed(Request *request)
{
    if (journal_is_owed_by(request->hub, &request->session->payer))
        request_wait_among(request, &request->hub->journal.debtors);
    else if (!request->as_chore)
        request->state = REQUEST_AGAIN;
    return request->state == REQUEST_DONE;
}

/* The batch that is under way and the next have all that was written before the request came. */
static bool await_writes(Request *request, bool has_news)
{
    if (request->batches_awaited == 2 || !has_news)
        return true;
    request->batches_awaited++;
    request_wait_among(request, &request->hub->journal.debtors);
    return false;
}

bool request_await_own_writes(Request *request)
{
    return await_writes(request, journal_has_news_of(request->hub, &request->session->payer));
}

bool request_await_all_writes(Request *request)
{
    return await_writes(request,
                        request->hub->journal.owed.count > 0 && !journal_trouble(request->hub));
}

void request_wait_among(Request *request, List *waiters)
{
    request->state = REQUEST_WAITING;
    waiter_begin(&request->session->waiter, waiters, &request->session->work);
}

void request_await(Request *request, Job *job, void (*then)(Request *request))
{
    job_abandon(request->job);
    request->state = REQUEST_WAITING;
    request->job = job;
    request->then = then;
    job->payer = request->session->payer;
    job_await(job, &request->hub->agenda, &request->session->work);
}

void request_await_disk(Request *request)
{
    request_await(request, must_alloc(sizeof(Job)), NULL);
    journal_write(request->hub, request->job);
}

void request_delay(Request *request, Time until)
{
    request->state = REQUEST_WAITING;
    request->not_before = until;
}

void request_wake(Request *request)
{
    request->not_before = 0;
    agenda_soon(&request->hub->agenda, &request->session->work);
}

bool request_is_waiting(const Request *request)
{
    return request &&
           ((request->job && !request->job->finished) || request->session->waiter.among ||
            request->not_before > request->hub->agenda.now);
}

const cJSON *request_field(const Request *request, const char *name)
{
    const cJSON *field = json_get(request->fields, name);
    return cJSON_IsNull(field) ? NULL : field;
}

void request_require(Request *request, const char *name)
{
    if (!request_field(request, name))
        request_refuse(request, ERROR_BAD_REQUEST, "'%s' is missing", name);
}

const char *request_text(Request *request, const char *name, const char *fallback)
{
    const cJSON *field = request_field(request, name);
    if (field && !cJSON_IsString(field))
        request_refuse(request, ERROR_BAD_REQUEST, "'%s' must be a string", name);
    return json_text(request->fields, name, fallback);
}

const char *request_valid_text(Request *request, const char *name,
                               bool (*validate)(const char *text, Problem *problem))
{
    const char *text = request_text(request, name, NULL);
    Problem problem;
    if (text && !validate(text, &problem))
        request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    return text;
}

int request_word(Request *request, const char *name, const char *const words[], int fallback)
{
    const cJSON *field = request_field(request, name);
    int index = protocol_find_word(words, cJSON_GetStringValue(field));
    if (!field || index >= 0)
        return field ? index : fallback;
    Buffer choices = {0};
    for (int i = 0; words[i]; i++)
        buffer_printf(&choices, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    request_refuse(request, ERROR_BAD_REQUEST, "'%s' must be %s", name, buffer_text(&choices));
    buffer_free(&choices);
    return fallback;
}

int request_int(Request *request, const char *name, int low, int high, int fallback)
{
    const cJSON *field = request_field(request, name);
    int64_t value = fallback;
    if (field && !json_to_int(field, low, high, &value))
        request_refuse(request, ERROR_BAD_REQUEST, "'%s' must be a whole number from %d to %d",
                       name, low, high);
    return (int)value;
}

int request_tick(Request *request)
{
    request_require(request, "tick");
    double tick = cJSON_GetNumberValue(request_field(request, "tick"));
    double last = MAX_RUN_TICKS;
    double clamped = tick < 0 ? 0 : tick < last ? tick : last;
    if (!isfinite(tick) || clamped != (int)clamped)
        request_refuse(request, ERROR_BAD_REQUEST, "'tick' must be a whole number");
    return (int)clamped;
}

Playback request_playback(Request *request)
{
    const cJSON *field = request_field(request, "speed");
    int speed = field ? protocol_speed_from_json(field) : NORMAL_SPEED;
    if (!speed)
        request_refuse(request, ERROR_BAD_REQUEST, "'speed' must be a number from 0.25 to 8");
    return (Playback){speed, request_flag(request, "again")};
}

bool request_flag(Request *request, const char *name)
{
    const cJSON *field = request_field(request, name);
    if (field && !cJSON_IsBool(field))
        request_refuse(request, ERROR_BAD_REQUEST, "'%s' must be true or false", name);
    return cJSON_IsTrue(field);
}

bool request_ask_first(Request *request, const Problem *question)
{
    if (!request_flag(request, "careful") || request->refused)
        return !request->refused;
    request->cause = "cost";
    return request_refuse(request, ERROR_CONFLICT, "%s", question->text);
}

static RateWindows *windows_of(Session *session)
{
    if (!session->windows)
        session->windows = must_alloc(sizeof *session->windows);
    return session->windows;
}

bool request_allow_creation(Request *request)
{
    if (!request->hub->settings.rate_limits)
        return true;
    Time now = request->hub->agenda.now;
    Time *used = windows_of(request->session)->creations;
    if (!rate_window_has_room(used, CREATIONS_PER_WINDOW, now))
        return request_refuse(request, ERROR_LIMIT,
                              "at most %d new rooms, saves and names in 10 seconds",
                              CREATIONS_PER_WINDOW);
    rate_window_use(used, CREATIONS_PER_WINDOW, now, CREATION_WINDOW);
    return true;
}

bool request_check_load(Request *request)
{
    if (!load_is_full(hub_load(request->hub)))
        return true;
    log_line("refused %s a room: the core is full", session_place(request->session));
    request->cause = "busy";
    return request_refuse(request, ERROR_FULL,
                          "the server is too busy for another room; try again in a minute");
}

bool request_allow_chat(Request *request)
{
    if (!request->hub->settings.rate_limits)
        return true;
    Time now = request->hub->agenda.now;
    Time *own = windows_of(request->session)->chats;
    Time *rooms = request->session->member->room->chats;
    if (!rate_window_has_room(own, CHATS_PER_WINDOW, now))
        return request_refuse(request, ERROR_LIMIT, "at most %d chat lines in 5 seconds",
                              CHATS_PER_WINDOW);
    if (!rate_window_has_room(rooms, ROOM_CHATS_PER_SECOND, now))
        return request_refuse(request, ERROR_LIMIT, "this room's chat is too busy; try again");
    rate_window_use(own, CHATS_PER_WINDOW, now, CHAT_WINDOW);
    rate_window_use(rooms, ROOM_CHATS_PER_SECOND, now, SECOND);
    return true;
}

void request_report_place(Request *request)
{
    const Member *member = request->session->member;
    json_add_text(request->reply, "room", member->room->name);
    member_describe_seat(member, request->reply);
}

/* An address that was only guessed may be a private one, which is no stranger's business. */
void request_report_page(Request *request)
{
    const HubSettings *settings = &request->hub->settings;
    Entrance *entrance = request->hub->entrance;
    if (!entrance)
        return;
    cJSON *web = cJSON_AddObjectToObject(request->reply, "web");
    bool secure = strncmp(settings->web_url, "https", strlen("https")) == 0;
    json_add_text(web, "scheme", secure ? "https" : "http");
    char url[ENTRANCE_URL_SIZE];
    if ((settings->web_url_is_public || !request->session->origin.text[0]) &&
        entrance->find_url(entrance, request->session, NULL, url))
        json_add_text(web, "url", url);
}
