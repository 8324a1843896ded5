/* A cup's best moments: what decided each round, kept for its break and for the podium. */
#pragma once

#include "server/cups/standings.h"
#include "server/show/moment.h"

enum { REEL_MOMENTS = 5 };

typedef struct {
    Timeline timeline;
    int tick;
    char run[RUN_ID_SIZE];
    int round;
    int drama;                 /* the more, the longer it is kept */
    Person *people[FINALISTS]; /* held */
    int winner;                /* a seat, or NO_SEAT */
    char result[RESULT_TEXT_SIZE];
} KeptMoment;

/* A zeroed Reel is empty. The latest comes first. */
typedef struct {
    KeptMoment kept[REEL_MOMENTS];
    int count;
} Reel;

struct Cup;

/* Call it when a round has ended, and its tables show their best tries, with their ids. */
void reel_keep_round(struct Cup *cup);
void reel_clear(Reel *reel);
/* What is to be replayed now, if anything. */
Moment reel_moment_due(const struct Cup *cup);
