/* One request on its way to its reply.
 *
 * A handler reads its fields, checks everything, and only then acts, so a refused request changes
 * nothing. The first refusal sticks: read all the fields, then ask `request->refused` once. */
#pragma once

#include "server/session/session.h"

typedef enum {
    REQUEST_DONE,    /* unless the handler says otherwise */
    REQUEST_AGAIN,   /* call the handler again on this connection's next slice */
    REQUEST_WAITING, /* the same, once the store has done its job, or after a delay */
} RequestState;

struct Request {
    Session *session;
    Hub *hub;
    const Verb *verb;
    cJSON *fields;
    cJSON *id;    /* to echo, or NULL */
    cJSON *reply; /* an `ok` for the handler to add its results to */
    RequestState state;
    bool as_chore; /* it is running in spare time, so heavy work is in order */
    bool slowed;   /* it waits for the connection's rate, and nothing goes past it */
    bool silent;   /* no reply, unless refused */
    bool begun;    /* these two are the handler's own, from call to call */
    int progress;
    Job *job; /* from request_await */
    void (*then)(Request *request);
    Time not_before;
    int batches_awaited;

    bool refused;
    bool fatal; /* the connection closes after the refusal */
    ErrorCode code;
    const char *cause; /* a word for programs, beside the code; or NULL */
    Problem problem;

    size_t line_size;
    char line[]; /* as it came, for a relay to pass on */
};

/* Parses the line; the result is refused already if that fails. */
Request *request_new(Session *session, Line line);
/* It takes NULL. */
void request_free(Request *request);
/* Sends the reply, after any frames that are owed. */
void request_answer(Request *request);

/* Returns false. */
bool request_refuse(Request *request, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
/* Call before heavy work, and return if it is false: the handler is called again in spare time, and
 * once the disk has caught up with the caller. */
bool request_defer_if_needed(Request *request);
/* Call before giving the job to the store. The request owns it from then on, and frees any earlier
 * one. If it fails the request is refused, and otherwise `then` takes the handler's place. */
void request_await(Request *request, Job *job, void (*then)(Request *request));
/* Holds the reply back until the disk has all that the journal has so far, or has failed. */
void request_await_disk(Request *request);
/* Before a read of the store, so that it finds what the caller has just left or finished. False if
 * the handler must return, to be called again. */
bool request_await_own_writes(Request *request);
/* The same for what anyone has. */
bool request_await_all_writes(Request *request);
/* Has the handler called again once that list is woken. */
void request_wait_among(Request *request, List *waiters);
/* Has the handler called again at that time. */
void request_delay(Request *request, Time until);
/* Cuts that delay short. */
void request_wake(Request *request);
bool request_is_waiting(const Request *request);

/* An absent or null field gives the fallback, and a wrong one refuses the request. */
const cJSON *request_field(const Request *request, const char *name);
void request_require(Request *request, const char *name);
const char *request_text(Request *request, const char *name, const char *fallback);
/* The same, for text that must also pass one of proto/validate.h's checks. */
const char *request_valid_text(Request *request, const char *name,
                               bool (*validate)(const char *text, Problem *problem));
int request_word(Request *request, const char *name, const char *const words[], int fallback);
int request_int(Request *request, const char *name, int low, int high, int fallback);
/* The required `tick` of a seek. Any whole number will do, and is clamped. */
int request_tick(Request *request);
/* The fields of a `playback`. */
Playback request_playback(Request *request);
bool request_flag(Request *request, const char *name);

/* Refuses a `careful` request with the question that its sender must answer first. */
bool request_ask_first(Request *request, const Problem *question);
/* Takes one from the allowance for new rooms and saves, or refuses. */
bool request_allow_creation(Request *request);
/* The same for chat in the caller's room. */
bool request_allow_chat(Request *request);
/* Refuses if the core has no time for another game. */
bool request_check_load(Request *request);
/* Adds `room`, `role` and `seat` to the reply. */
void request_report_place(Request *request);
/* Adds `web`, which says where the page is. */
void request_report_page(Request *request);
