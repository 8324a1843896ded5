#include "server/hub/history_limit.h"

#include "server/base/log.h"
#include "server/tables/time_machine.h"

/* Adding up all the accounts is too much work for every tick. */
enum { BYTES_BETWEEN_CHECKS = 64 * 1024 };

static bool is_check_due(const HubRoom *entry)
{
    return entry->account->meter.bytes > entry->checked_bytes + BYTES_BETWEEN_CHECKS;
}

bool history_limit_allows(Room *room, Problem *refusal)
{
    HubRoom *entry = hub_room_of(room);
    if (room->settings.kind != ROOM_GAME || !is_check_due(entry))
        return true;
    if (!accounts_allow_growth(hub_of(room->context), &entry->account->payer, refusal))
        return false;
    entry->checked_bytes = entry->account->meter.bytes;
    return true;
}

static void on_check(Task *task)
{
    Room *room = &CONTAINER_OF(task, HubRoom, limit_check)->room;
    Problem refusal;
    if (room->table.phase.frozen || history_limit_allows(room, &refusal))
        return;
    log_line("froze %s: %s", room_name_for_log(room), refusal.text);
    time_machine_freeze(&room->table);
}

void history_limit_note_change(Room *room)
{
    HubRoom *entry = hub_room_of(room);
    if (entry->account->meter.bytes < entry->checked_bytes)
        entry->checked_bytes = entry->account->meter.bytes;
    if (room->table.phase.frozen || room->settings.kind != ROOM_GAME || !is_check_due(entry))
        return;
    entry->limit_check.run = on_check;
    agenda_soon(room->context->agenda, &entry->limit_check);
}
