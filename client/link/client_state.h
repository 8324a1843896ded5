/* What this client knows: the server's games, and the room that it is in. The server's events keep
 * it up to date, and the screens are drawn from it. */
#pragma once

#include "client/link/goals.h"
#include "client/link/lag.h"
#include "client/link/pacer.h"
#include "client/link/pressed_keys.h"
#include "client/link/reconnect.h"
#include "client/link/show.h"

enum { CHAT_LINES = 100, CHAT_TEXT_SIZE = 4 * MAX_CHAT_CHARACTERS + 1 };

typedef struct {
    char name[NAME_SIZE];
    char text[CHAT_TEXT_SIZE];
} ChatLine;

typedef struct {
    /* Told of each event once the client's state has taken it in. Some are its own: `gone`, with a
     * `message`, when the link is back but the room isn't; and `goals`, `invite` and `preview`,
     * when the server has answered a question about those. */
    void (*event)(void *context, const char *type, const cJSON *event);
    /* The connection has a new state, or a new reason for it. */
    void (*changed)(void *context);
    void *context;
} ClientStateListener;

typedef struct {
    Reconnect reconnect;
    ClientStateListener listener;
    char name[NAME_SIZE]; /* as the server knows us */
    bool guest;           /* our user has yet to pick a name */
    cJSON *games;

    cJSON *room;        /* the last `room` event */
    int rooms_entered;  /* so far */
    Problem news;       /* what the last `you` said, or empty */
    bool previewing;    /* we only look at that room, from the lobby */
    Problem no_preview; /* why the last preview was denied; or empty */
    bool returning;     /* to that room, once the link is back */
    cJSON *saved;       /* the `saved` event of the run that has just ended there, or NULL */
    Role role;
    int seat;
    int place;                    /* in line, from 1; or 0 */
    unsigned may;                 /* our rights there */
    bool entered;                 /* in its cup, even while we watch the final */
    bool looking;                 /* at a board of our own choice there, and not the director's */
    cJSON *invite;                /* the last reply to `invite` there, or NULL */
    bool invite_asked;            /* and nothing has happened since that would change it */
    char standing[STANDING_SIZE]; /* ours in the cup, between its rounds; or "" */
    bool keeps_seat; /* set it to close as a dropped link does, so that the room waits */
    enum { KEEPING_NOTHING, KEEPING_ASKED, KEEPING_DONE } keeping; /* the game that we left last */
    Goals goals;
    uint64_t moved_at; /* when the frame's `played_ms` was true */
    PressedKeys pressed;
    Lag lag;
    Frame frame;     /* the one to show */
    Pacer pacer;     /* has the frames that follow it */
    uv_timer_t pace; /* runs until the next of them is due */
    Show show;
    ChatLine chat[CHAT_LINES]; /* oldest first */
    int chat_count;
    bool chat_is_due; /* what was said before we came is still to be fetched */
} ClientState;

/* Connects, says hello and fetches the games. Close it whether or not that works. */
bool client_state_open(ClientState *client, uv_loop_t *loop, const Target *target,
                       Problem *problem);
/* Leaves the room first, so that nobody waits for us, unless it `keeps_seat`. It does nothing
 * to a zeroed one. */
void client_state_close(ClientState *client);

/* Waits for an `ok`, which the caller deletes. Otherwise NULL. Not for callbacks. */
cJSON *client_state_ask(ClientState *client, cJSON *request, Problem *problem);

/* Takes over the request. `reply` may be NULL. */
void client_state_request(ClientState *client, cJSON *request, LinkReply reply, void *context);

/* For the code that stands for our user on another machine. */
cJSON *client_state_code_request(const ClientState *client);

/* An unfinished game of ours is kept. */
void client_state_leave(ClientState *client);
/* Leaves, and waits a moment to hear whether a game was kept. Not for callbacks. */
bool client_state_leave_and_wait(ClientState *client);
/* Has a room's frames sent while we are in none. NULL stops them, and keeps the last. */
void client_state_preview(ClientState *client, const char *room);
/* Fetches the room's `invite`, unless that is up to date. Call it while showing it. */
void client_state_need_invite(ClientState *client);
/* Asks for that view of the room, unless we have it or have asked. */
void client_state_need_view(ClientState *client, View view);
/* The slow replay that is to be shown in place of the board, or NULL. */
const Frame *client_state_slow_replay(const ClientState *client);
/* Watches that person's board in a cup; or with NULL, the director's choice. */
void client_state_look(ClientState *client, const char *person);

/* The room's name, and its entry among the games (NULL if there is none). */
const char *client_state_room_name(const ClientState *client);
const cJSON *client_state_game(const ClientState *client);
/* The room's `match`, or NULL if it is no party. */
const cJSON *client_state_match(const ClientState *client);
/* The room's `cup`, or NULL; and whether it is at that stage. */
const cJSON *client_state_cup(const ClientState *client);
bool client_state_cup_is(const ClientState *client, CupStage stage);
/* Whether the cup is at a stage that has a board to show. */
bool client_state_cup_is_on(const ClientState *client);
/* Whether our try in a cup's round is over, and there may be another. */
bool client_state_may_try_again(const ClientState *client);
/* The role to come back in: a player's for whoever is in line, or is out of a cup's final. */
Role client_state_wanted_role(const ClientState *client);
/* Whether the room's clock waits for its bots' moves. */
bool client_state_takes_turns(const ClientState *client);
/* Whether the room plays a stored run. */
bool client_state_in_replay(const ClientState *client);
bool client_state_game_over(const ClientState *client);
/* How long a turn-based game has been played, by now. */
int client_state_played_ms(const ClientState *client);
/* Whether a game is under way, and we are its only player. */
bool client_state_plays_alone(const ClientState *client);
