#include "server/cups/standings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* With more rows than this of people who have left, a newcomer takes the place of the lowest. */
enum { MOST_DEPARTED = 256 };

static Entrant *entrant_at(Link *link)
{
    return CONTAINER_OF(link, Entrant, in_all);
}

Entrant *standings_find(const Standings *standings, const char *person_id)
{
    return map_find(&standings->by_person, person_id);
}

void standings_note_change(Standings *standings)
{
    buffer_free(&standings->first_page);
}

static void list_last(Standings *standings, Entrant *entrant)
{
    size_t size = (standings->count + 1) * sizeof(Entrant *);
    standings->by_points = must_realloc(standings->by_points, size);
    standings->by_result = must_realloc(standings->by_result, size);
    standings->by_points[standings->count] = standings->by_result[standings->count] = entrant;
    entrant->place = entrant->round_place = ++standings->count;
    entrant->listed = standings->unsorted = true;
}

static Entrant *find_or_list(Standings *standings, Person *person)
{
    Entrant *entrant = map_ensure(&standings->by_person, person->id, sizeof *entrant);
    if (!entrant->person) {
        *entrant = (Entrant){person_hold(person), .number = ++standings->arrivals};
        list_append(&standings->all, &entrant->in_all);
    }
    if (!entrant->listed)
        list_last(standings, entrant);
    standings_note_change(standings);
    return entrant;
}

/* Returns where it was. */
static int take_out(Entrant *order[], int count, const Entrant *entrant)
{
    int at = 0;
    while (order[at] != entrant)
        at++;
    memmove(order + at, order + at + 1, (count - at - 1) * sizeof(Entrant *));
    return at;
}

void standings_unlist(Standings *standings, Entrant *entrant)
{
    if (!entrant->listed)
        return;
    take_out(standings->by_points, standings->count, entrant);
    int at = take_out(standings->by_result, standings->count--, entrant);
    standings->played -= at < standings->played;
    entrant->listed = false;
    standings->unsorted = true;
    standings_note_change(standings);
}

static void forget(Standings *standings, Entrant *entrant)
{
    Person *person = entrant->person;
    standings_unlist(standings, entrant);
    list_remove(&standings->all, &entrant->in_all);
    map_remove(&standings->by_person, person->id);
    person_release(person);
}

static void forget_lowest_departed(Standings *standings)
{
    Entrant *lowest = NULL;
    LIST_FOR_EACH (link, &standings->all) {
        Entrant *entrant = entrant_at(link);
        if (entrant_has_left(entrant) && !entrant->table &&
            (!lowest || entrant->points <= lowest->points))
            lowest = entrant;
    }
    if (lowest)
        forget(standings, lowest);
}

Entrant *standings_add(Standings *standings, Person *person)
{
    if (standings->all.count - standings->entered.count >= MOST_DEPARTED &&
        !standings_find(standings, person->id))
        forget_lowest_departed(standings);
    return find_or_list(standings, person);
}

void standings_forget_if_idle(Standings *standings, Entrant *entrant)
{
    if (entrant_has_left(entrant) && !entrant->table && !entrant->points && !entrant->result.played)
        forget(standings, entrant);
}

void standings_forget_idle(Standings *standings)
{
    LIST_FOR_EACH (link, &standings->all)
        standings_forget_if_idle(standings, entrant_at(link));
}

void standings_free(Standings *standings)
{
    LIST_FOR_EACH (link, &standings->all)
        person_release(entrant_at(link)->person);
    map_clear(&standings->by_person);
    free(standings->by_points);
    free(standings->by_result);
    buffer_free(&standings->first_page);
}

/* Negative if `a` did better, as qsort has it. */
static int compare_results(const Entrant *a, const Entrant *b)
{
    if (a->result.played != b->result.played || !a->result.played)
        return b->result.played - a->result.played;
    return (a->result.merit < b->result.merit) - (a->result.merit > b->result.merit);
}

static int order_by_points(const void *left, const void *right)
{
    const Entrant *a = *(Entrant *const *)left;
    const Entrant *b = *(Entrant *const *)right;
    return a->points != b->points  ? b->points - a->points
           : compare_results(a, b) ? compare_results(a, b)
                                   : a->number - b->number;
}

static int order_by_result(const void *left, const void *right)
{
    int order = compare_results(*(Entrant *const *)left, *(Entrant *const *)right);
    return order ? order : order_by_points(left, right);
}

void standings_sort(Standings *standings)
{
    Entrant **by_points = standings->by_points;
    Entrant **by_result = standings->by_result;
    standings->played = 0;
    standings->unsorted = false;
    standings_note_change(standings);
    if (standings->count == 0)
        return;
    qsort(by_points, standings->count, sizeof(Entrant *), order_by_points);
    qsort(by_result, standings->count, sizeof(Entrant *), order_by_result);
    for (int i = 0; i < standings->count; i++) {
        bool is_level = i > 0 && by_points[i]->points == by_points[i - 1]->points &&
                        !(standings->live && compare_results(by_points[i], by_points[i - 1]));
        bool did_the_same = i > 0 && !compare_results(by_result[i], by_result[i - 1]);
        by_points[i]->place = is_level ? by_points[i - 1]->place : i + 1;
        by_result[i]->round_place = did_the_same ? by_result[i - 1]->round_place : i + 1;
        standings->played += by_result[i]->result.played;
    }
}

void standings_clear_results(Standings *standings, bool keeps_scores)
{
    LIST_FOR_EACH (link, &standings->all) {
        Entrant *entrant = entrant_at(link);
        entrant->result = keeps_scores ? entrant->result : (Result){0};
        entrant->result.played = false;
    }
    standings_sort(standings);
}

void standings_clear_points(Standings *standings)
{
    LIST_FOR_EACH (link, &standings->all) {
        Entrant *entrant = entrant_at(link);
        entrant->points = entrant->gained = 0;
        entrant->run[0] = '\0';
    }
    standings_clear_results(standings, false);
}

void standings_award(Standings *standings, bool is_final)
{
    standings_sort(standings);
    int lead = standings->count ? standings->by_points[0]->points : 0;
    int beaten = 0;
    for (int i = standings->count - 1; i >= 0; i--) {
        Entrant *entrant = standings->by_result[i];
        entrant->gained = 0;
        if (i >= standings->played)
            continue;
        if (i + 1 < standings->played &&
            (is_final || compare_results(entrant, standings->by_result[i + 1])))
            beaten = standings->played - i - 1;
        entrant->gained = is_final ? 0 : 1 + beaten;
        entrant->points = 1 + beaten + (is_final ? lead : entrant->points);
    }
    standings->live = false;
    standings_sort(standings);
}

static void describe_row(const Entrant *entrant, int place, cJSON *row)
{
    json_add_text(row, "person", entrant->person->id);
    json_add_text(row, "name", entrant->person->name);
    json_add_int(row, "place", place);
    json_add_int(row, "points", entrant->points);
    json_add_int(row, "score", entrant->result.score);
    json_add_text(row, "result", entrant->result.text[0] ? entrant->result.text : NULL);
    json_add_int(row, "gained", entrant->gained);
    json_add_text(row, "run", entrant->run[0] ? entrant->run : NULL);
    cJSON_AddBoolToObject(row, "away", !entrant_is_present(entrant));
}

cJSON *standings_rows(const Standings *standings, bool by_result, int offset, int most)
{
    cJSON *rows = cJSON_CreateArray();
    int count = by_result ? standings->played : standings->count;
    for (int i = offset; i < count && i - offset < most; i++) {
        const Entrant *entrant = (by_result ? standings->by_result : standings->by_points)[i];
        describe_row(entrant, by_result ? entrant->round_place : entrant->place,
                     json_append_object(rows));
    }
    return rows;
}

void standings_describe_page(Standings *standings, int offset, cJSON *reply)
{
    if (standings->unsorted)
        standings_sort(standings);
    json_add_int(reply, "total", standings->count);
    if (offset > 0) {
        cJSON_AddItemToObject(reply, "standings",
                              standings_rows(standings, false, offset, PAGE_ROWS));
        return;
    }
    if (!standings->first_page.size) {
        cJSON *rows = standings_rows(standings, false, 0, PAGE_ROWS);
        json_print(&standings->first_page, rows);
        cJSON_Delete(rows);
    }
    cJSON_AddRawToObject(reply, "standings", buffer_text(&standings->first_page));
}

/* A merit is too long for a JSON number. */
static void add_result(cJSON *row, const Result *result)
{
    char merit[sizeof "-9223372036854775808"];
    snprintf(merit, sizeof merit, "%" PRId64, result->merit);
    json_add_text(row, "merit", result->played ? merit : NULL);
    json_add_int(row, "score", result->score);
    json_add_text(row, "result", result->text);
}

static Result read_result(const cJSON *row)
{
    Result result = {json_text(row, "merit", NULL) != NULL,
                     strtoll(json_text(row, "merit", "0"), NULL, 10),
                     .score = json_int(row, "score", 0)};
    snprintf(result.text, sizeof result.text, "%s", json_text(row, "result", ""));
    return result;
}

cJSON *standings_to_json(const Standings *standings)
{
    cJSON *rows = cJSON_CreateArray();
    LIST_FOR_EACH (link, &standings->all) {
        const Entrant *entrant = entrant_at(link);
        cJSON *row = json_append_object(rows);
        person_to_json(entrant->person, row);
        cJSON_AddBoolToObject(row, "listed", entrant->listed);
        cJSON_AddBoolToObject(row, "on_excursion", entrant->on_excursion);
        json_add_int(row, "points", entrant->points);
        json_add_int(row, "gained", entrant->gained);
        json_add_text(row, "run", entrant->run);
        add_result(row, &entrant->result);
    }
    return rows;
}

void standings_from_json(Standings *standings, People *people, const cJSON *rows)
{
    for (const cJSON *row = json_first(rows); row; row = row->next) {
        Person *person = person_from_json(people, row);
        Entrant *entrant = find_or_list(standings, person);
        person_release(person);
        entrant->on_excursion = json_true(row, "on_excursion") && json_true(row, "listed");
        entrant->points = json_int(row, "points", 0);
        entrant->gained = json_int(row, "gained", 0);
        snprintf(entrant->run, sizeof entrant->run, "%s", json_text(row, "run", ""));
        entrant->result = read_result(row);
        if (!json_true(row, "listed"))
            standings_unlist(standings, entrant);
    }
    standings_sort(standings);
}
