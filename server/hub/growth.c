#include "server/hub/growth.h"

#include "server/base/log.h"
#include "server/rooms/time_machine.h"

/* Adding up all the accounts is too much work for every tick. */
enum { BYTES_BETWEEN_CHECKS = 64 * 1024 };

static bool is_check_due(const HubRoom *kept)
{
    return kept->account->meter.bytes > kept->checked_bytes + BYTES_BETWEEN_CHECKS;
}

bool growth_is_allowed(Room *room, Problem *refusal)
{
    HubRoom *kept = hub_room_of(room);
    if (room->kind != ROOM_GAME || !is_check_due(kept))
        return true;
    if (!accounts_allow_growth(hub_of(room->context), &kept->account->payer, refusal))
        return false;
    kept->checked_bytes = kept->account->meter.bytes;
    return true;
}

static void on_check(Task *task)
{
    Room *room = &CONTAINER_OF(task, HubRoom, growth_check)->room;
    Problem refusal;
    if (room->frozen || growth_is_allowed(room, &refusal))
        return;
    log_line("froze %s: %s", room_name_for_log(room), refusal.text);
    time_machine_freeze(room);
}

void growth_note_change(Room *room)
{
    HubRoom *kept = hub_room_of(room);
    if (kept->account->meter.bytes < kept->checked_bytes)
        kept->checked_bytes = kept->account->meter.bytes;
    if (room->frozen || room->kind != ROOM_GAME || !is_check_due(kept))
        return;
    kept->growth_check.run = on_check;
    agenda_soon(room->context->agenda, &kept->growth_check);
}
