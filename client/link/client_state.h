/* What this client knows: the server's games, and the room that it is in. Screens only read it. */
#pragma once

#include "client/link/lag.h"
#include "client/link/pacer.h"
#include "client/link/pressed_keys.h"
#include "client/link/reconnect.h"
#include "proto/frame.h"

enum { SESSION_CHAT_LINES = 32, CHAT_TEXT_SIZE = 4 * MAX_CHAT_CHARACTERS + 1 };

typedef struct {
    char name[NAME_SIZE];
    char text[CHAT_TEXT_SIZE];
} ChatLine;

typedef struct {
    /* Told of each event once the session has taken it in. One is the session's own: `gone`, with a
     * `message`, when the link is back but the room isn't. */
    void (*event)(void *context, const char *type, const cJSON *event);
    /* The contact has a new state, or a new reason for it. */
    void (*changed)(void *context);
    void *context;
} SessionListener;

typedef struct {
    Contact contact;
    SessionListener listener;
    char name[NAME_SIZE]; /* as the server knows us */
    cJSON *games;

    cJSON *room;        /* the last `room` event */
    bool previewing;    /* we only look at that room, from the lobby */
    int64_t entered_at; /* in Unix seconds */
    bool returning;     /* to that room, once the link is back */
    cJSON *saved;       /* the `saved` event of the run that has just ended there, or NULL */
    Role role;
    int seat;
    bool owner, deputy;
    bool keeps_seat; /* set it to close as a dropped link does, so that the room waits */
    Hand hand;
    Lag lag;
    Frame frame; /* the one to show */
    Pacer pacer; /* has those that follow it */
    uv_timer_t pace;
    bool scrubbed;                     /* the tick shown has moved since the game was stopped */
    ChatLine chat[SESSION_CHAT_LINES]; /* oldest first */
    int chat_count;
} Session;

/* Connects, says hello and fetches the games. Close it whether or not that works. */
bool session_open(Session *session, uv_loop_t *loop, const Target *target, Problem *problem);
/* Leaves the room first, so that nobody waits for us, unless it `keeps_seat`. */
void session_close(Session *session);

/* Waits for an `ok`, which the caller deletes. Otherwise NULL; then `code`, unless NULL, gets the
 * server's ErrorCode, or -1. */
cJSON *session_ask(Session *session, cJSON *request, int *code, Problem *problem);

/* Takes over the request. `reply` may be NULL. */
void session_request(Session *session, cJSON *request, LinkReply reply, void *context);

cJSON *session_create_request(const cJSON *game);
cJSON *session_join_request(const char *room, Role role);
cJSON *session_open_request(const char *run);
void session_leave(Session *session);
/* Has a room's frames sent while we are in none. NULL stops them, and keeps the last. */
void session_preview(Session *session, const char *room);

/* The room's name, and its entry among the games (NULL if there is none). */
const char *session_room_name(const Session *session);
const cJSON *session_game(const Session *session);
/* Whether our time machine moves the whole room. */
bool session_in_charge(const Session *session);
/* Whether the room plays a stored run. */
bool session_in_replay(const Session *session);
bool session_game_over(const Session *session);
/* Whether a game is under way, and we are its only player. */
bool session_plays_alone(const Session *session);
