/* The leaderboards: each run's rank, each person's best, and the names that their rows hold. */
#pragma once

#include "server/history/credits.h"
#include "server/store/database.h"

/* One game, version of its rules, board and day. */
typedef struct {
    const char *game;
    int rules;
    const char *board; /* NULL for a run that is on none */
    const char *day;   /* "" but on the daily board */
} BoardKey;

#define ON_BOARD "game = ?1 AND rules = ?2 AND board = ?3 AND day = ?4"
#define BOARD_VALUES(key)                                                                          \
    TEXT((key)->game), NUMBER((key)->rules), TEXT((key)->board), TEXT((key)->day)

/* A stored run's row on a board. */
typedef struct {
    int64_t number;
    int64_t sort_key; /* its score, turned so that lower is better */
    const char *player;
} BoardEntry;

/* Someone's best run on a board. Its id is empty if there is none. */
typedef struct {
    char run[RUN_ID_SIZE];
    char name[NAME_SIZE];
    int64_t score;
    int64_t rank; /* among people */
} PersonalBest;

typedef struct {
    int64_t rank;         /* 0 without a board */
    PersonalBest best;    /* that player's, this run included */
    PersonalBest beaten;  /* the same before, if this run has replaced it; it has no rank */
    PersonalBest next;    /* of the person who is one rank higher */
    PersonalBest earlier; /* that player's under earlier rules, if this is their first here */
    bool holds_names;     /* a first page shows it, with or without each person's other runs */
    Buffer released;      /* names that rows held until now, each with its NUL */
} Placing;

/* For a run that has just been inserted. It adds to `placing`'s released names. */
void boards_place(Database *database, const BoardKey *key, const BoardEntry *entry,
                  const Credits *credits, Placing *placing);
PersonalBest boards_best_of(Database *database, const BoardKey *key, const Digest *user);
/* The same under the latest of the rules before the key's that has one. */
PersonalBest boards_earlier_best_of(Database *database, const BoardKey *key, const Digest *user);
/* The best of its first few people. Returns how many there are. */
int boards_top(Database *database, const BoardKey *key, PersonalBest rows[], int most);

/* The Board that the game's run is on, with its rules and day; or NO_BOARD, and those unchanged. */
int boards_locate(Database *database, const char *game, const char *run, int *rules,
                  char day[DAY_SIZE]);
/* Each of these three is one look into an index. */
bool boards_has_runs(Database *database, const BoardKey *key);
/* The day nearest to the key's on which its board has runs. False if there is none. */
bool boards_day_before(Database *database, const BoardKey *key, char day[DAY_SIZE]);
bool boards_day_after(Database *database, const BoardKey *key, char day[DAY_SIZE]);

/* Takes that run off its board. False if it is on none. */
bool boards_remove(Database *database, int64_t number, Buffer *released);
/* `count` is how many rows hold that name. */
void boards_load_held_names(Database *database,
                            void (*hold)(void *context, const char *name, const Digest *user,
                                         int count),
                            void *context);
