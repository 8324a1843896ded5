#include "server/rooms/pending_event.h"

#include <stdlib.h>
#include <string.h>

struct Letter {
    Task delivery;
    Member *member;
    size_t size;
    char line[];
};

static void on_delivery(Task *task)
{
    letter_deliver(CONTAINER_OF(task, Letter, delivery)->member);
}

void letter_post(Member *member, const Buffer *line)
{
    letter_deliver(member);
    letter_discard(member);
    Letter *letter = member->letter = must_alloc(sizeof *letter + line->size);
    *letter = (Letter){.delivery = {.run = on_delivery}, .member = member, .size = line->size};
    memcpy(letter->line, line->bytes, line->size);
    agenda_soon(&member->hub->agenda, &letter->delivery);
}

void letter_deliver(Member *member)
{
    if (!member->letter || !member->outlet || member->outlet->behind)
        return;
    viewer_flush(&member->viewer);
    member->outlet->write(member->outlet, member->letter->line, member->letter->size);
    letter_discard(member);
}

void letter_discard(Member *member)
{
    if (!member->letter)
        return;
    agenda_cancel(&member->hub->agenda, &member->letter->delivery);
    free(member->letter);
    member->letter = NULL;
}
