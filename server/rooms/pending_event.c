#include "server/rooms/pending_event.h"

#include <stdlib.h>
#include <string.h>

struct PendingEvent {
    Task delivery;
    Member *member;
    size_t size;
    char line[];
};

static void on_delivery(Task *task)
{
    pending_event_deliver(CONTAINER_OF(task, PendingEvent, delivery)->member);
}

void pending_event_post(Member *member, const Buffer *line)
{
    pending_event_deliver(member);
    pending_event_discard(member);
    PendingEvent *pending_event = member->pending_event =
        must_alloc(sizeof *pending_event + line->size);
    *pending_event =
        (PendingEvent){.delivery = {.run = on_delivery}, .member = member, .size = line->size};
    memcpy(pending_event->line, line->bytes, line->size);
    agenda_soon(member->context->agenda, &pending_event->delivery);
}

void pending_event_deliver(Member *member)
{
    if (!member->pending_event || !member->outlet || member->outlet->behind)
        return;
    reader_flush(&member->reader);
    member->outlet->write(member->outlet, member->pending_event->line, member->pending_event->size);
    pending_event_discard(member);
}

void pending_event_discard(Member *member)
{
    if (!member->pending_event)
        return;
    agenda_cancel(member->context->agenda, &member->pending_event->delivery);
    free(member->pending_event);
    member->pending_event = NULL;
}
