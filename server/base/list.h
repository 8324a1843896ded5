/* A doubly linked list of structs that embed a Link. Zeroed lists and links are ready to use. */
#pragma once

#include "common/base.h"

typedef struct Link {
    struct Link *previous, *next;
} Link;

typedef struct {
    Link *first, *last;
    int count;
} List;

/* The body may remove or free the link in hand, but no other. */
#define LIST_FOR_EACH(link, list)                                                                  \
    for (Link * (link) = (list)->first, *link##_next = (link) ? (link)->next : NULL; (link);       \
         (link) = link##_next, link##_next = (link) ? (link)->next : NULL)

static inline void list_append(List *list, Link *link)
{
    *link = (Link){.previous = list->last};
    *(list->last ? &list->last->next : &list->first) = link;
    list->last = link;
    list->count++;
}

static inline void list_remove(List *list, Link *link)
{
    *(link->previous ? &link->previous->next : &list->first) = link->next;
    *(link->next ? &link->next->previous : &list->last) = link->previous;
    *link = (Link){0};
    list->count--;
}

/* Puts `link`, which is in no list, where `old` is. */
static inline void list_replace(List *list, Link *old, Link *link)
{
    *link = *old;
    *(link->previous ? &link->previous->next : &list->first) = link;
    *(link->next ? &link->next->previous : &list->last) = link;
    *old = (Link){0};
}

/* For a link that is in this list or in none. */
static inline bool list_holds(const List *list, const Link *link)
{
    return link->previous || list->first == link;
}
