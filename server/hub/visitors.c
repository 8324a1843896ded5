#include "server/hub/visitors.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VISITORS = 4096 };

void visitors_note(Hub *hub, const Member *member)
{
    PastVisitor *visitor;
    if (hub->visitors.count == MAX_VISITORS) {
        visitor = CONTAINER_OF(hub->visitors.first, PastVisitor, link);
        list_remove(&hub->visitors, &visitor->link);
    } else {
        visitor = must_alloc(sizeof *visitor);
    }
    memcpy(visitor->name, member->name, sizeof visitor->name);
    visitor->who = member_payer(member);
    list_append(&hub->visitors, &visitor->link);
}

void visitors_free(Hub *hub)
{
    LIST_FOR_EACH (link, &hub->visitors)
        free(CONTAINER_OF(link, PastVisitor, link));
    hub->visitors = (List){0};
}
