/* Who is who. A user is whoever has a token, and a person is a user under one name: the same
 * through renames, reconnects and restarts. Seats, tallies, kicks and runs hold the person, so a
 * name is only ever shown. While anything holds them, nobody else can have their name. */
#pragma once

#include "server/base/list.h"
#include "server/base/origin.h"
#include "server/base/roster.h"
#include "server/history/credits.h"
#include "server/people/names.h"

typedef struct People People;

/* Only people.c changes one, but for its last two fields. */
typedef struct {
    People *people;
    char id[PERSON_ID_SIZE];
    Digest user;
    char *name;
    uint64_t spelling, asked; /* hashes of that name, and of the one that they asked for */
    int holds;
    Link in_user, in_unsaved;
    RosterEntry in_absent;
    bool stored;  /* they have been saved */
    bool renamed; /* since then */

    List connections; /* members */
    Origin origin;    /* of the latest */
} Person;

/* Start with `secrets`, `changed`, and a salt in each map. */
struct People {
    Secrets *secrets;
    void (*changed)(People *people); /* someone has joined `unsaved` or `forgotten` */
    Names names;
    Map by_user; /* a List for each, the last seen last */
    Roster absent;
    List unsaved;
    Buffer forgotten; /* the ids of those whom the disk still has, in PERSON_ID_SIZE bytes each */
};

/* These two return someone who is held once more. */

/* Whom a user means by that name; or with NULL, whoever they last were. A guest who comes back with
 * a name is still that guest, and is left for person_rename. */
Person *people_meet(People *people, const Digest *user, const char *name);
/* Someone whom a stored room mentions. Without an `id` they are found by name. */
Person *people_recall(People *people, const Digest *user, const char *id, const char *name);

/* Adds someone absent, as the disk has them. `asked` is 0 if that isn't known. */
void people_remember(People *people, const Digest *user, const char *id, const char *name,
                     uint64_t asked);
/* Whoever that user last was; and whoever last left under that name. Either may be NULL. */
Person *people_latest(const People *people, const Digest *user);
Person *people_find_absent(const People *people, const char *name);
/* False if that user has nobody with that id. */
bool people_make_latest(People *people, const Digest *user, const char *id);
/* The next who has to be written to the disk, or NULL. They then count as written. */
Person *people_take_unsaved(People *people, bool *renamed);
void people_free(People *people);

/* Both take NULL. Only someone who is held already can be held again. */
Person *person_hold(Person *person);
void person_release(Person *person);
/* Gives them that name, with a number added if it is taken. Returns whether theirs has changed. */
bool person_rename(Person *person, const char *wanted);
/* Whether that is their name, or the one that they asked for and got with a number. */
bool person_answers_to(const Person *person, const char *name);
/* Whether they have yet to pick a name. */
bool person_is_guest(const Person *person);

/* As it is stored. The one that is read is held. */
void person_to_json(const Person *person, cJSON *fields);
Person *person_from_json(People *people, const cJSON *fields);
