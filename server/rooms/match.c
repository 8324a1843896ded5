#include "server/rooms/match.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Standing *add_standing(Match *match, const char *user)
{
    match->count = min_int(match->count + 1, MAX_STANDINGS);
    match->standings = must_realloc(match->standings, match->count * sizeof(Standing));
    Standing *standing = &match->standings[match->count - 1];
    *standing = (Standing){0};
    snprintf(standing->user.text, sizeof standing->user.text, "%s", user);
    return standing;
}

/* One person may play under two names at once, and those are two players. */
static Standing *standing_of(Match *match, const Digest *user, const char *name)
{
    for (int i = 0; i < match->count; i++) {
        Standing *one = &match->standings[i];
        if (digest_equal(&one->user, user) && strcmp(one->name, name) == 0)
            return one;
    }
    Standing *added = add_standing(match, user->text);
    snprintf(added->name, sizeof added->name, "%s", name);
    return added;
}

static bool stands_above(const Standing *a, const Standing *b)
{
    return a->matches != b->matches ? a->matches > b->matches : a->rounds > b->rounds;
}

void match_end_round(Match *match, const Digest *user, const char *name, int first_to)
{
    if (match->decided)
        return;
    match->decided = true;
    if (!user)
        return;
    snprintf(match->winner, sizeof match->winner, "%s", name);
    Standing *place = standing_of(match, user, name);
    Standing winner = *place;
    winner.wins++;
    winner.rounds++;
    match->has_champion = first_to && winner.wins >= first_to;
    winner.matches += match->has_champion;
    for (; place > match->standings && stands_above(&winner, place - 1); place--)
        place[0] = place[-1];
    *place = winner;
}

void match_next_round(Match *match)
{
    if (!match->decided)
        return;
    for (int i = 0; match->has_champion && i < match->count; i++)
        match->standings[i].wins = 0;
    match->rounds_before = match->has_champion ? 0 : match->rounds_before + 1;
    match->decided = match->has_champion = false;
    match->winner[0] = '\0';
}

void match_free(Match *match)
{
    free(match->standings);
    *match = (Match){0};
}

cJSON *match_describe(const Match *match, int first_to)
{
    cJSON *fields = cJSON_CreateObject();
    json_add_int(fields, "round", match->rounds_before + 1);
    cJSON_AddItemToObject(fields, "first_to",
                          first_to ? json_new_int(first_to) : cJSON_CreateNull());
    cJSON *wins = cJSON_AddObjectToObject(fields, "wins");
    for (int i = 0; i < match->count; i++)
        if (match->standings[i].wins && !json_get(wins, match->standings[i].name))
            json_add_int(wins, match->standings[i].name, match->standings[i].wins);
    json_add_text(fields, "winner", match->winner[0] ? match->winner : NULL);
    json_add_text(fields, "champion", match->has_champion ? match->winner : NULL);
    return fields;
}

static cJSON *list_standings(const Match *match, bool whole)
{
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < match->count; i++) {
        const Standing *standing = &match->standings[i];
        cJSON *fields = json_append_object(list);
        json_add_text(fields, "name", standing->name);
        json_add_int(fields, "rounds", standing->rounds);
        json_add_int(fields, "matches", standing->matches);
        if (whole) {
            json_add_text(fields, "person", standing->user.text);
            json_add_int(fields, "wins", standing->wins);
        }
    }
    return list;
}

cJSON *match_describe_standings(const Match *match)
{
    return list_standings(match, false);
}

cJSON *match_to_json(const Match *match)
{
    cJSON *fields = cJSON_CreateObject();
    json_add_int(fields, "rounds_before", match->rounds_before);
    cJSON_AddBoolToObject(fields, "decided", match->decided);
    json_add_text(fields, "winner", match->winner);
    cJSON_AddBoolToObject(fields, "has_champion", match->has_champion);
    cJSON_AddItemToObject(fields, "standings", list_standings(match, true));
    return fields;
}

void match_from_json(Match *match, const cJSON *fields)
{
    *match = (Match){.rounds_before = json_int(fields, "rounds_before", 0),
                     .decided = json_true(fields, "decided"),
                     .has_champion = json_true(fields, "has_champion")};
    snprintf(match->winner, sizeof match->winner, "%s", json_text(fields, "winner", ""));
    const cJSON *standings = json_get(fields, "standings");
    const cJSON *entry;
    cJSON_ArrayForEach (entry, standings) {
        Standing *standing = add_standing(match, json_text(entry, "person", ""));
        snprintf(standing->name, sizeof standing->name, "%s", json_text(entry, "name", "?"));
        standing->wins = json_int(entry, "wins", 0);
        standing->rounds = json_int(entry, "rounds", 0);
        standing->matches = json_int(entry, "matches", 0);
    }
}
