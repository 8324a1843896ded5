#include "proto/protocol.h"

#include <string.h>

const char *const status_names[] = {"ready", "playing", "won", "lost", NULL};
const char *const phase_names[] = {"ready", "countdown", "running", "paused", "over", NULL};
const char *const notice_names[] = {"ready", "count", "pause", "end", "champion", NULL};
const char *const cup_stage_names[] = {"waiting", "round", "break", "final", "podium", NULL};
const char *const right_names[] = {"steer", "start", "rewind", "manage", "moderate", NULL};
const char *const mode_names[] = {"live", "frozen", "review", "replay", NULL};
const char *const role_names[] = {"watch", "play", NULL};
const char *const control_names[] = {"shared", "vote", "seats", NULL};
const char *const clock_names[] = {"timer", "lockstep", "turns", NULL};
const char *const rotation_names[] = {"none", "losers", "all", NULL};
const char *const view_names[] = {"screen", "state", "both", "show", "wall", NULL};
const char *const key_event_names[] = {"tap", "press", "release", "sticky", NULL};
const char *const skill_names[] = {"hard", "normal", "easy", NULL};
const char *const board_names[] = {"solo", "daily", "crowd", "bot", "rewound", "team", NULL};
const char *const mark_names[] = {"custom", "hinted", "bot",    "rewound",
                                  "crowd",  "daily",  "slowed", NULL};
const char *const cue_names[] = {"move",  "shot", "score", "danger", "appear", "pickup", "bonus",
                                 "level", "hit",  "out",   "back",   "lead",   "win",    NULL};
const char *const error_names[] = {
    "bad_json", "unknown_type", "hello_first", "bad_protocol", "bad_request", "not_found", "denied",
    "conflict", "full",         "limit",       "storage",      "unavailable", NULL,
};

int protocol_find_word(const char *const names[], const char *word)
{
    for (int i = 0; word && names[i]; i++)
        if (strcmp(names[i], word) == 0)
            return i;
    return -1;
}

cJSON *protocol_message(const char *type)
{
    cJSON *message = cJSON_CreateObject();
    json_add_text(message, "type", type);
    return message;
}

bool protocol_line_is(const char *line, size_t size, const char *type)
{
    static const char start[] = "{\"type\":\"";
    size_t end = strlen(start) + strlen(type);
    return size > end && line[end] == '"' && memcmp(line + strlen(start), type, strlen(type)) == 0;
}

int protocol_speed_from_json(const cJSON *item)
{
    double speed = cJSON_IsNumber(item) ? item->valuedouble * (double)NORMAL_SPEED : 0;
    return speed >= (double)SLOWEST_SPEED && speed <= (double)FASTEST_SPEED
               ? (int)(2 * speed + 1) / 2
               : 0;
}

cJSON *protocol_seat_to_json(int seat)
{
    return seat == NO_SEAT ? cJSON_CreateNull() : json_new_int(seat);
}

cJSON *protocol_words_to_json(const char *const names[], unsigned bits)
{
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; names[i]; i++)
        if (bits & 1U << i)
            cJSON_AddItemToArray(array, cJSON_CreateString(names[i]));
    return array;
}

unsigned protocol_words_from_json(const char *const names[], const cJSON *array)
{
    unsigned bits = 0;
    for (const cJSON *item = json_first(array); item; item = item->next) {
        int index = protocol_find_word(names, cJSON_GetStringValue(item));
        bits |= index < 0 ? 0 : 1U << index;
    }
    return bits;
}
