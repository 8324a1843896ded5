#include "server/rooms/format.h"

void format_to_json(const Format *format, cJSON *fields)
{
    json_add_int(fields, "first_to", format->first_to);
    json_add_text(fields, "rotate", rotation_names[format->rotate]);
    json_add_int(fields, "countdown", format->countdown);
    json_add_int(fields, "vote_ms", format->vote_ms);
    json_add_int(fields, "turn_ms", format->turn_ms);
}

Format format_from_json(const cJSON *fields)
{
    return (Format){
        .first_to = json_int(fields, "first_to", 0),
        .rotate = max_int(0, protocol_find_word(rotation_names, json_text(fields, "rotate", ""))),
        .countdown = json_int(fields, "countdown", 0),
        .vote_ms = json_int(fields, "vote_ms", 0),
        .turn_ms = json_int(fields, "turn_ms", 0),
    };
}
