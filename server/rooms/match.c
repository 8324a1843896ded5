#include "server/rooms/match.h"

#include <stdlib.h>
#include <string.h>

static void set_person(Person **place, Person *person)
{
    person_hold(person);
    person_release(*place);
    *place = person;
}

static Standing *find_standing(const Match *match, const Person *person)
{
    for (int i = 0; i < match->count; i++)
        if (match->standings[i].person == person)
            return &match->standings[i];
    return NULL;
}

static Standing *standing_of(Match *match, Person *person)
{
    Standing *found = find_standing(match, person);
    if (found)
        return found;
    if (match->count == MAX_STANDINGS)
        person_release(match->standings[--match->count].person);
    match->standings = must_realloc(match->standings, (match->count + 1) * sizeof(Standing));
    match->standings[match->count] = (Standing){.person = person_hold(person)};
    return &match->standings[match->count++];
}

static bool stands_above(const Standing *a, const Standing *b)
{
    return a->matches != b->matches ? a->matches > b->matches : a->rounds > b->rounds;
}

static void promote(Match *match, Standing *place)
{
    Standing risen = *place;
    for (; place > match->standings && stands_above(&risen, place - 1); place--)
        place[0] = place[-1];
    *place = risen;
}

static void crown(Match *match, int first_to)
{
    Standing *leader = NULL;
    int most = 0;
    for (int i = 0; i < match->count; i++) {
        if (match->standings[i].wins >= most)
            leader = match->standings[i].wins > most ? &match->standings[i] : NULL;
        most = max_int(most, match->standings[i].wins);
    }
    if (match->champion || !leader || !first_to || most < first_to)
        return;
    set_person(&match->champion, leader->person);
    leader->matches++;
    promote(match, leader);
}

void match_set_length(Match *match, int first_to)
{
    if (match->by_lowering) {
        standing_of(match, match->champion)->matches--;
        set_person(&match->champion, NULL);
        for (int i = 1; i < match->count; i++)
            promote(match, &match->standings[i]);
    }
    bool had_champion = match->champion;
    crown(match, first_to);
    match->by_lowering = match->champion && !had_champion;
}

void match_end_round(Match *match, Person *winner, int first_to)
{
    if (match->decided)
        return;
    match_next_round(match); /* for a champion who was crowned while this round was under way */
    match->decided = true;
    if (!winner)
        return;
    set_person(&match->winner, winner);
    Standing *standing = standing_of(match, winner);
    standing->wins++;
    standing->rounds++;
    promote(match, standing);
    crown(match, first_to);
}

void match_next_round(Match *match)
{
    for (int i = 0; match->champion && i < match->count; i++)
        match->standings[i].wins = 0;
    match->rounds_before = match->champion ? 0 : match->rounds_before + match->decided;
    match->decided = match->by_lowering = false;
    set_person(&match->winner, NULL);
    set_person(&match->champion, NULL);
}

int match_wins(const Match *match, const Person *person)
{
    const Standing *standing = find_standing(match, person);
    return standing ? standing->wins : 0;
}

int match_round(const Match *match)
{
    return match->champion && !match->decided ? 1 : match->rounds_before + 1;
}

void match_free(Match *match)
{
    match_next_round(match);
    for (int i = 0; i < match->count; i++)
        person_release(match->standings[i].person);
    free(match->standings);
    *match = (Match){0};
}

void match_describe(const Match *match, int first_to, cJSON *room)
{
    cJSON *fields = cJSON_AddObjectToObject(room, "match");
    json_add_int(fields, "round", match_round(match));
    cJSON_AddItemToObject(fields, "first_to",
                          first_to ? json_new_int(first_to) : cJSON_CreateNull());
    cJSON *wins = cJSON_AddObjectToObject(fields, "wins");
    json_add_text(fields, "winner", match->winner ? match->winner->name : NULL);
    json_add_text(fields, "champion", match->champion ? match->champion->name : NULL);
    cJSON *standings = cJSON_AddArrayToObject(room, "standings");
    for (int i = 0; i < match->count; i++) {
        const Standing *standing = &match->standings[i];
        cJSON *row = json_append_object(standings);
        json_add_text(row, "person", standing->person->id);
        json_add_text(row, "name", standing->person->name);
        json_add_int(row, "rounds", standing->rounds);
        json_add_int(row, "matches", standing->matches);
        if (standing->wins)
            json_add_int(wins, standing->person->name, standing->wins);
    }
}

cJSON *match_to_json(const Match *match)
{
    cJSON *fields = cJSON_CreateObject();
    json_add_int(fields, "rounds_before", match->rounds_before);
    cJSON_AddBoolToObject(fields, "decided", match->decided);
    json_add_text(fields, "winner", match->winner ? match->winner->name : NULL);
    json_add_text(fields, "champion", match->champion ? match->champion->name : NULL);
    cJSON *standings = cJSON_AddArrayToObject(fields, "standings");
    for (int i = 0; i < match->count; i++) {
        cJSON *row = json_append_object(standings);
        person_to_json(match->standings[i].person, row);
        json_add_int(row, "wins", match->standings[i].wins);
        json_add_int(row, "rounds", match->standings[i].rounds);
        json_add_int(row, "matches", match->standings[i].matches);
    }
    return fields;
}

/* In version 2 of the database, a champion was always the last round's winner. */
void match_from_json(Match *match, People *people, const cJSON *fields)
{
    *match = (Match){json_int(fields, "rounds_before", 0), .decided = json_true(fields, "decided")};
    const char *winner = json_text(fields, "winner", "");
    const char *champion =
        json_true(fields, "has_champion") ? winner : json_text(fields, "champion", "");
    for (const cJSON *row = json_first(json_get(fields, "standings")); row; row = row->next) {
        Person *person = person_from_json(people, row);
        Standing *standing = standing_of(match, person);
        *standing = (Standing){person, json_int(row, "wins", 0), json_int(row, "rounds", 0),
                               json_int(row, "matches", 0)};
        if (standing->wins && strcmp(json_text(row, "name", ""), winner) == 0)
            set_person(&match->winner, person);
        if (standing->wins && strcmp(json_text(row, "name", ""), champion) == 0)
            set_person(&match->champion, person);
        person_release(person);
    }
}
