/* The people whom the server remembers, and their names on the runs that they played. */
#pragma once

#include "server/history/credits.h"
#include "server/store/database.h"

typedef struct {
    char id[PERSON_ID_SIZE];
    Digest user;
    char name[NAME_SIZE];
    uint64_t asked;
    bool renamed;
    int holds; /* written: how many rows of leaderboards hold the name anew */
} PersonRow;

/* Adds the names that leaderboards no longer hold to `released`, each with its NUL. */
void people_rows_write(Database *database, PersonRow rows[], int count, Buffer *released);
/* The longest gone first. */
void people_rows_load(Database *database, void (*take)(void *context, const PersonRow *row),
                      void *context);
