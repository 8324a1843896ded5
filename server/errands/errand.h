/* What a stranger asks over HTTP about a run or a room: the tags by which its link unfurls, or its
 * picture. Nothing tells them a private one from one that doesn't exist. */
#pragma once

#include "server/hub/loading.h"

enum { STATUS_OK = 200, STATUS_BAD = 400, STATUS_FORBIDDEN = 403, STATUS_NOT_FOUND = 404 };
enum { STATUS_TOO_MANY = 429, STATUS_FAILED = 500, STATUS_UNAVAILABLE = 503 };
enum { ERRAND_BASE_SIZE = 512, ERRAND_NAME_SIZE = ROOM_NAME_SIZE + 1, ERRAND_QUERY_SIZE = 256 };

/* It is plain data, so that a relay can pass it on. */
typedef struct {
    bool is_room, is_picture;
    char name[ERRAND_NAME_SIZE]; /* of the run or the room */
    char query[ERRAND_QUERY_SIZE];
    char base[ERRAND_BASE_SIZE]; /* the page's address as they know it, with no last slash; or "" */
    Origin origin;
} ErrandOrder;

/* Fill in the fields above the gap, and hand it to a Courier. It must then stay where it is. */
typedef struct Errand {
    ErrandOrder order;
    /* From the agenda, unless the answer was there by the time that the courier returned. */
    void (*answered)(struct Errand *errand);

    int status;                          /* HTTP's, or 0 until there is an answer */
    Buffer body;                         /* HTML or a GIF; or with any status but 200, a sentence */
    void (*stop)(struct Errand *errand); /* these two are the courier's, while it is at work */
    void *work;
} Errand;

/* The server's own is errand_run, and a relay's asks its server. */
typedef struct Courier {
    void (*run)(struct Courier *courier, Errand *errand);
} Courier;

static inline void errand_stop(Errand *errand)
{
    if (errand->stop)
        errand->stop(errand);
    errand->stop = NULL;
}

/* For a courier: gives the answer that is in the body, after which the errand's work is gone. */
static inline void errand_answer(Errand *errand, int status)
{
    errand_stop(errand);
    errand->status = status;
}

/* False if the path is not that of a run, a room or a picture of either. */
bool errand_read_path(ErrandOrder *order, const char *path, const char *query);
/* Whether anyone who has its link may have a clip of that run just now. */
bool errand_may_show(const Hub *hub, const Loading *loading);
void errand_run(Hub *hub, Errand *errand);
/* Answered or not. It takes a zeroed one. */
void errand_free(Errand *errand);
