/* Who is in a cup, how each did in the round, and their points. It knows nothing of time. */
#pragma once

#include "server/tables/table.h"

enum { MAX_ENTRANTS = 12000, FINALISTS = 4, RESULT_TEXT_SIZE = 16 };

/* Someone's best in a round. */
typedef struct {
    bool played;
    int64_t merit; /* the higher the better, whatever the game */
    int score;
    char text[RESULT_TEXT_SIZE];
} Result;

/* A person in a cup. They outlast their connections, so that their points wait for them. */
typedef struct {
    Person *person; /* held */
    Player *player; /* while they are entered; or NULL */
    Link in_all, in_entered;
    int number;        /* in order of arrival */
    bool listed;       /* someone who was kicked is not */
    bool on_excursion; /* they have withdrawn only to see a run, and will be called back */

    int points, gained;
    int place, round_place; /* from 1, as of the last sort */
    Result result;
    char run[RUN_ID_SIZE];  /* of their best in the last round; or "" */
    struct CupTable *table; /* theirs in this round or the last; or NULL */
} Entrant;

/* Start with a salt in the map. */
typedef struct {
    Map by_person;
    List all, entered;
    int arrivals;
    Entrant **by_points, **by_result; /* those who are listed, the best first */
    int count;
    int played;        /* how many at the front of `by_result` have a result */
    bool live;         /* a round is under way, and parts those who are equal on points */
    bool unsorted;     /* someone has come or gone since the last sort */
    Buffer first_page; /* encoded, until something changes */
} Standings;

static inline Entrant *standings_entered_at(Link *link)
{
    return CONTAINER_OF(link, Entrant, in_entered);
}

static inline bool entrant_is_present(const Entrant *entrant)
{
    return entrant->player && !entrant->player->cut_off;
}

static inline bool entrant_has_left(const Entrant *entrant)
{
    return !entrant->player && !entrant->on_excursion;
}

/* Whether the round's first place is shared. */
static inline bool standings_is_tied(const Standings *standings)
{
    return standings->played > 1 && standings->by_result[1]->round_place == 1;
}

/* NULL if they have no row. */
Entrant *standings_find(const Standings *standings, const char *person_id);
/* Their row, which is listed from now on. A new one comes last. */
Entrant *standings_add(Standings *standings, Person *person);
void standings_unlist(Standings *standings, Entrant *entrant);
/* These forget whoever has left, and has no table, points or result to come back to. */
void standings_forget_if_idle(Standings *standings, Entrant *entrant);
void standings_forget_idle(Standings *standings);
void standings_free(Standings *standings);

void standings_sort(Standings *standings);
/* Call it when a row's name, run or presence has changed. */
void standings_note_change(Standings *standings);
/* Nobody has a result. With `keeps_scores`, rows still show the last. */
void standings_clear_results(Standings *standings, bool keeps_scores);
/* Nobody has anything. */
void standings_clear_points(Standings *standings);
/* A point for playing, and one for each player beaten. Finalists first draw level with the leader,
 * and none of them ties. */
void standings_award(Standings *standings, bool is_final);

/* Rows for the wire, in the order of the cup or of the round. */
cJSON *standings_rows(const Standings *standings, bool by_result, int offset, int most);
/* A reply's `total` and `standings`. */
void standings_describe_page(Standings *standings, int offset, cJSON *reply);

/* All of it, for the journal. */
cJSON *standings_to_json(const Standings *standings);
void standings_from_json(Standings *standings, People *people, const cJSON *rows);
