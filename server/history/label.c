#include "server/history/label.h"

#include "proto/validate.h"

#include <stdio.h>
#include <string.h>

void label_seat(RunLabel *label, int seat, int place)
{
    LabelSeat *at = &label->seats[seat];
    if (place >= 0 && place < label->name_count && !memchr(at->places, place, at->count))
        at->places[at->count++] = (uint8_t)place;
}

const char *label_name_at(const RunLabel *label, int seat)
{
    return label->seats[seat].count > 0 ? label->names[label->seats[seat].places[0]] : NULL;
}

const char *label_winner_at(const RunLabel *label, int seat)
{
    return label->seats[seat].autopilot   ? "the autopilot"
           : label->seats[seat].count > 1 ? "the team"
                                          : label_name_at(label, seat);
}

const char *const *label_board_names(const RunLabel *label, int seats, const char *names[MAX_SEATS])
{
    bool any = false;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        names[seat] = label_name_at(label, seat);
        any |= names[seat] != NULL;
    }
    return any && seats > 1 ? names : NULL;
}

cJSON *label_names_to_json(const RunLabel *label)
{
    cJSON *names = cJSON_CreateArray();
    for (int i = 0; i < label->name_count; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(label->names[i]));
    return names;
}

cJSON *label_seating_to_json(const RunLabel *label, int seats)
{
    cJSON *seating = cJSON_CreateArray();
    for (const LabelSeat *seat = label->seats; seat < label->seats + seats; seat++) {
        cJSON *places = cJSON_CreateArray();
        for (int i = 0; i < seat->count; i++)
            cJSON_AddItemToArray(places, json_new_int(seat->places[i]));
        if (seat->autopilot)
            cJSON_AddItemToArray(places, cJSON_CreateNull());
        cJSON_AddItemToArray(seating, places);
    }
    return seating;
}

static void read_seating(RunLabel *label, int seats, const cJSON *seating)
{
    const cJSON *places = json_first(seating);
    for (int seat = 0; places && seat < seats; seat++, places = places->next) {
        for (const cJSON *place = json_first(places); place; place = place->next) {
            label_seat(label, seat, json_int_within(place, 0, MAX_RUN_NAMES, -1));
            label->seats[seat].autopilot |= cJSON_IsNull(place);
        }
    }
}

/* Names go seat by seat, each only once, and pass over the autopilot's seats. A fork has only the
 * names of those who came after it. */
static void deduce_seating(RunLabel *label, int seats)
{
    bool has_one_each = label->name_count == seats && !(label->marks & MARK_CROWD);
    bool is_one_persons = label->name_count == 1 && !(label->marks & (MARK_BOT | MARK_REWOUND));
    for (int seat = 0; seat < seats; seat++) {
        label->seats[seat].autopilot =
            label->name_count == 0 && (label->marks & (MARK_BOT | MARK_REWOUND)) == MARK_BOT;
        if (has_one_each || is_one_persons)
            label_seat(label, seat, has_one_each ? seat : 0);
    }
    for (int place = 0; seats == 1 && place < label->name_count; place++)
        label_seat(label, 0, place);
}

bool label_seating_follows(const RunLabel *label, int seats)
{
    RunLabel deduced = *label;
    memset(deduced.seats, 0, sizeof deduced.seats);
    deduce_seating(&deduced, seats);
    return memcmp(deduced.seats, label->seats, seats * sizeof(LabelSeat)) == 0;
}

void label_read_players(RunLabel *label, int seats, const cJSON *names, const cJSON *seating)
{
    for (const cJSON *item = json_first(names); item; item = item->next) {
        const char *name = cJSON_GetStringValue(item);
        if (name && label->name_count < label_most_names(seats) &&
            validate_name(name, &(Problem){0}))
            snprintf(label->names[label->name_count++], NAME_SIZE, "%s", name);
    }
    /* The places after a name that was dropped would be other people's. */
    if (seats > 1 && label->name_count != cJSON_GetArraySize(names))
        return;
    if (seating)
        read_seating(label, seats, seating);
    else
        deduce_seating(label, seats);
}
