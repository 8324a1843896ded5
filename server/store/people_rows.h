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

/* In SQL, for a row of `runs`: its names as they are now, in a JSON array. */
#define NAMES_OF_RUN                                                                               \
    "(SELECT json_group_array(coalesce(name, value)) FROM json_each(names)"                        \
    " LEFT JOIN credits ON credits.run = number AND place = key"                                   \
    " LEFT JOIN new_names USING (person))"

/* Adds the names that leaderboards no longer hold to `released`, each with its NUL. */
void people_rows_write(Database *database, PersonRow rows[], int count, Buffer *released);
/* Each id takes PERSON_ID_SIZE bytes. */
void people_rows_forget(Database *database, const Buffer *ids);
/* The longest gone first. */
void people_rows_load(Database *database, void (*take)(void *context, const PersonRow *row),
                      void *context);
