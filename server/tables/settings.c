#include "server/tables/settings.h"

void settings_to_json(const Settings *settings, cJSON *fields)
{
    json_add_text(fields, "control", control_names[settings->control]);
    json_add_text(fields, "clock", clock_names[settings->clock]);
    json_add_text(fields, "autopilot", skill_names[settings->autopilot]);
    cJSON_AddBoolToObject(fields, "private", settings->private);
    cJSON_AddBoolToObject(fields, "locked", settings->locked);
    json_add_int(fields, "first_to", settings->first_to);
    json_add_text(fields, "rotate", rotation_names[settings->rotate]);
    json_add_int(fields, "countdown", settings->countdown);
    json_add_int(fields, "vote_ms", settings->vote_ms);
    json_add_int(fields, "turn_ms", settings->turn_ms);
    json_add_int(fields, "max_hz", settings->max_hz);
    if (settings->kind == ROOM_REPLAY)
        cJSON_AddTrueToObject(fields, "replay");
}

static int word_of(const cJSON *fields, const char *name, const char *const words[])
{
    return max_int(0, protocol_find_word(words, json_text(fields, name, NULL)));
}

Settings settings_from_json(const cJSON *fields)
{
    return (Settings){
        .kind = json_true(fields, "replay")               ? ROOM_REPLAY
                : cJSON_IsObject(json_get(fields, "cup")) ? ROOM_CUP
                                                          : ROOM_GAME,
        .control = word_of(fields, "control", control_names),
        .clock = word_of(fields, "clock", clock_names),
        .autopilot = word_of(fields, "autopilot", skill_names),
        .private = json_true(fields, "private"),
        .locked = json_true(fields, "locked"),
        .shared_by_default = json_true(fields, "shared_by_default"),
        .seats_follow_people = json_true(fields, "seats_follow_people"),
        .first_to = json_int(fields, "first_to", 0),
        .rotate = word_of(fields, "rotate", rotation_names),
        .countdown = json_int(fields, "countdown", 0),
        .vote_ms = json_int(fields, "vote_ms", 0),
        .turn_ms = json_int(fields, "turn_ms", 0),
        .max_hz = json_int(fields, "max_hz", 0),
    };
}
