#include "server/rooms/member.h"

#include <string.h>

Role member_role(const Member *member)
{
    return member->seat == NO_SEAT ? ROLE_WATCH : ROLE_PLAY;
}

void member_send(Member *member, cJSON *event)
{
    Buffer line = {0};
    json_finish_line(&line, event);
    if (member->outlet)
        member->outlet->write(member->outlet, line.bytes, line.size);
    buffer_free(&line);
}

void member_describe_seat(const Member *member, cJSON *fields)
{
    json_add_text(fields, "role", role_names[member_role(member)]);
    cJSON_AddItemToObject(fields, "seat", protocol_seat_to_json(member->seat));
}

bool exclusion_applies(const Exclusion *exclusion, const Digest *user, const Origin *origin)
{
    return digest_equal(&exclusion->user, user) ||
           (origin->text[0] && strcmp(exclusion->origin.text, origin->text) == 0);
}

Payer member_payer(const Member *member)
{
    return (Payer){member->person->user, member->origin};
}

bool member_is_reviewing(const Member *member)
{
    return member->review || member->reviews_at_relay;
}
