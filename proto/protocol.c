#include "proto/protocol.h"

#include <string.h>

const char *const status_names[] = {"ready", "playing", "won", "lost", NULL};
const char *const mode_names[] = {"live", "frozen", "review", "replay", NULL};
const char *const role_names[] = {"watch", "play", NULL};
const char *const control_names[] = {"shared", "vote", "seats", NULL};
const char *const pace_names[] = {"timer", "lockstep", "turns", NULL};
const char *const rotation_names[] = {"none", "losers", "all", NULL};
const char *const view_names[] = {"screen", "state", "both", NULL};
const char *const key_event_names[] = {"tap", "press", "release", "sticky", NULL};
const char *const skill_names[] = {"hard", "normal", "easy", NULL};
const char *const board_names[] = {"solo", "daily", "crowd", "bot", "rewound", "team", NULL};
const char *const mark_names[] = {"custom", "hinted", "bot", "rewound", "crowd", "daily", NULL};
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

Board protocol_board_for(unsigned marks)
{
    return marks & MARK_BOT       ? BOARD_BOT
           : marks & MARK_REWOUND ? BOARD_REWOUND
           : marks & MARK_CROWD   ? BOARD_CROWD
           : marks & MARK_DAILY   ? BOARD_DAILY
                                  : BOARD_SOLO;
}

cJSON *protocol_message(const char *type)
{
    cJSON *message = cJSON_CreateObject();
    json_add_text(message, "type", type);
    return message;
}

cJSON *protocol_seat_to_json(int seat)
{
    return seat == NO_SEAT ? cJSON_CreateNull() : json_new_int(seat);
}

cJSON *protocol_marks_to_json(unsigned marks)
{
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; mark_names[i]; i++)
        if (marks & 1U << i)
            cJSON_AddItemToArray(array, cJSON_CreateString(mark_names[i]));
    return array;
}

unsigned protocol_marks_from_json(const cJSON *array)
{
    unsigned marks = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, array) {
        int index = protocol_find_word(mark_names, cJSON_GetStringValue(item));
        if (index >= 0)
            marks |= 1U << index;
    }
    return marks;
}
