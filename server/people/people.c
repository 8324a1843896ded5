#include "server/people/people.h"

#include "common/rng.h"
#include "common/utf8.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define GUEST "guest"

/* Past this many people whom nothing holds, the longest gone is forgotten. */
enum { MAX_ABSENT_PEOPLE = 20000 };

/* The database has these, so it never changes. Only one user's own names are told apart by it. */
static uint64_t hash_of(const char *name)
{
    Buffer folded = {0};
    utf8_add_folded(&folded, name);
    uint64_t hash = rng_seed_from_text(buffer_text(&folded));
    buffer_free(&folded);
    return hash;
}

static Person *person_at(Link *in_user)
{
    return in_user ? CONTAINER_OF(in_user, Person, in_user) : NULL;
}

Person *people_latest(const People *people, const Digest *user)
{
    const List *own = map_find(&people->by_user, user->text);
    return own ? person_at(own->last) : NULL;
}

Person *people_find_absent(const People *people, const char *name)
{
    uint64_t hash = hash_of(name);
    for (Link *link = people->absent.entries.last; link; link = link->previous) {
        Person *person = CONTAINER_OF(link, Person, in_absent.link);
        if (person->spelling == hash && utf8_equal_folded(person->name, name))
            return person;
    }
    return NULL;
}

/* Of that user's people, the one who has the name, or else one who asked for it. */
static Person *find_named(const People *people, const Digest *user, uint64_t hash)
{
    Person *asker = NULL;
    for (Person *one = people_latest(people, user); one; one = person_at(one->in_user.previous)) {
        if (one->spelling == hash)
            return one;
        asker = !asker && one->asked == hash ? one : asker;
    }
    return asker;
}

static void forget(Person *person)
{
    People *people = person->people;
    List *own = map_find(&people->by_user, person->user.text);
    list_remove(own, &person->in_user);
    if (own->count == 0)
        map_remove(&people->by_user, person->user.text);
    roster_remove(&people->absent, &person->in_absent);
    if (person->stored)
        buffer_add(&people->forgotten, person->id, PERSON_ID_SIZE);
    if (list_holds(&people->unsaved, &person->in_unsaved))
        list_remove(&people->unsaved, &person->in_unsaved);
    free(person->name);
    free(person);
}

static void note_seen(Person *person)
{
    People *people = person->people;
    List *own = map_find(&people->by_user, person->user.text);
    list_remove(own, &person->in_user);
    list_append(own, &person->in_user);
    if (list_holds(&people->unsaved, &person->in_unsaved))
        list_remove(&people->unsaved, &person->in_unsaved);
    list_append(&people->unsaved, &person->in_unsaved);
    people->changed(people);
}

/* Of that user's people, the one with that id; or without an id, with exactly that name. */
static Person *find_known(const People *people, const Digest *user, const char *id,
                          const char *name)
{
    Person *person = people_latest(people, user);
    while (person && (id[0] ? strcmp(person->id, id) : strcmp(person->name, name)) != 0)
        person = person_at(person->in_user.previous);
    return person;
}

bool people_make_latest(People *people, const Digest *user, const char *id)
{
    Person *person = id[0] ? find_known(people, user, id, "") : NULL;
    if (person)
        note_seen(person);
    return person;
}

/* One user's people have different names too, so one who has gone makes way. */
static bool make_free(const Person *person, const char *name)
{
    if (!names_is_free(&person->people->names, name, &person->user))
        return false;
    uint64_t hash = hash_of(name);
    Person *twin = find_named(person->people, &person->user, hash);
    bool clashes = twin && twin != person && twin->spelling == hash;
    if (clashes && twin->holds > 0)
        return false;
    if (clashes)
        forget(twin);
    return true;
}

/* For someone who holds no name just now. Returns whether theirs has changed. */
static bool take_name(Person *person, const char *wanted)
{
    Names *names = &person->people->names;
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s", wanted);
    for (int attempt = 2; !make_free(person, name); attempt++)
        names_add_number(names, wanted, attempt, name);
    names_hold(names, name, &person->user, 1);
    bool changed = strcmp(name, person->name) != 0;
    free(person->name);
    person->name = must_strdup(name);
    person->spelling = hash_of(name);
    person->renamed |= changed;
    return changed;
}

bool person_rename(Person *person, const char *wanted)
{
    Names *names = &person->people->names;
    char *before = must_strdup(person->name);
    person->asked = hash_of(wanted);
    bool changed = take_name(person, wanted);
    names_release(names, before);
    free(before);
    note_seen(person);
    return changed;
}

bool person_answers_to(const Person *person, const char *name)
{
    return strcmp(person->name, name) == 0 ||
           (person->asked == hash_of(name) && person->asked != person->spelling);
}

bool person_is_guest(const Person *person)
{
    return person->asked == hash_of(GUEST);
}

static void add_absent(Person *person)
{
    People *people = person->people;
    RosterEntry *surplus =
        roster_add(&people->absent, &person->in_absent, &person->origin, MAX_ABSENT_PEOPLE);
    if (!surplus)
        return;
    forget(CONTAINER_OF(surplus, Person, in_absent));
    people->changed(people);
}

/* As someone absent. */
static Person *add(People *people, const Digest *user, const char *id, const char *name)
{
    Person *person = must_alloc(sizeof *person);
    *person = (Person){people, .user = *user, must_strdup(name), hash_of(name), hash_of(name)};
    snprintf(person->id, sizeof person->id, "%s", id);
    if (!id[0])
        secret_text(people->secrets, person->id, sizeof person->id);
    list_append(map_ensure(&people->by_user, user->text, sizeof(List)), &person->in_user);
    add_absent(person);
    return person;
}

/* Someone absent gets their name back if `keeps_name`, and else whatever is left of `wanted`. */
static Person *bring_back(Person *person, bool keeps_name, const char *wanted)
{
    if (person->holds++ > 0)
        return person;
    roster_remove(&person->people->absent, &person->in_absent);
    if (keeps_name)
        names_hold(&person->people->names, person->name, &person->user, 1);
    else
        take_name(person, wanted ? wanted : person_is_guest(person) ? GUEST : person->name);
    return person;
}

Person *people_meet(People *people, const Digest *user, const char *name)
{
    Person *latest = people_latest(people, user);
    Person *person = name ? find_named(people, user, hash_of(name)) : latest;
    const char *wanted = person ? name : NULL;
    if (!person && latest && person_is_guest(latest) && latest->connections.count == 0)
        person = latest;
    if (!person)
        person = add(people, user, "", name ? name : GUEST);
    bring_back(person, !wanted && names_is_free(&people->names, person->name, user), wanted);
    note_seen(person);
    return person;
}

static bool is_guests_name(const char *name)
{
    size_t size = strlen(GUEST);
    return strncmp(name, GUEST, size) == 0 && !name[size + strspn(name + size, "0123456789")];
}

void people_remember(People *people, const Digest *user, const char *id, const char *name,
                     uint64_t asked)
{
    Person *person = add(people, user, id, name);
    person->asked = asked ? asked : hash_of(is_guests_name(name) ? GUEST : name);
    person->stored = true;
}

Person *people_recall(People *people, const Digest *user, const char *id, const char *name)
{
    Person *person = find_known(people, user, id, name);
    if (!person) {
        people_remember(people, user, id, name, 0);
        person = people_latest(people, user);
        note_seen(person);
    }
    const Digest *holder = names_holder(&people->names, person->name, true);
    return bring_back(person, !holder || digest_equal(holder, user), NULL);
}

Person *person_hold(Person *person)
{
    assert(!person || person->holds > 0);
    return person ? bring_back(person, true, NULL) : NULL;
}

void person_release(Person *person)
{
    if (!person || --person->holds > 0)
        return;
    People *people = person->people;
    names_release(&people->names, person->name);
    add_absent(person);
}

Person *people_take_unsaved(People *people, bool *renamed)
{
    if (!people->unsaved.first)
        return NULL;
    Person *person = CONTAINER_OF(people->unsaved.first, Person, in_unsaved);
    list_remove(&people->unsaved, &person->in_unsaved);
    *renamed = person->renamed;
    person->renamed = false;
    person->stored = true;
    return person;
}

void person_to_json(const Person *person, cJSON *fields)
{
    json_add_text(fields, "person", person->user.text);
    json_add_text(fields, "id", person->id);
    json_add_text(fields, "name", person->name);
}

Person *person_from_json(People *people, const cJSON *fields)
{
    Digest user = {0};
    snprintf(user.text, sizeof user.text, "%s", json_text(fields, "person", ""));
    return people_recall(people, &user, json_text(fields, "id", ""),
                         json_text(fields, "name", "?"));
}

void people_free(People *people)
{
    LIST_FOR_EACH (link, &people->absent.entries)
        forget(CONTAINER_OF(link, Person, in_absent.link));
    roster_free(&people->absent);
    buffer_free(&people->forgotten);
    assert(people->by_user.count == 0);
    map_clear(&people->by_user);
    names_free(&people->names);
}
