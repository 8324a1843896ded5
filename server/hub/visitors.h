/* The people who were here lately, so that the host can ban someone who has left. */
#pragma once

#include "server/hub/hub.h"

typedef struct {
    Link link;
    char name[NAME_SIZE];
    Payer who;
} PastVisitor;

/* For a member whose connection ends. The longest gone is forgotten to make space. */
void visitors_note(Hub *hub, const Member *member);
void visitors_free(Hub *hub);
