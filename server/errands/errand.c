#include "server/errands/errand.h"

#include "server/errands/picture.h"
#include "server/errands/subject.h"
#include "server/errands/tags.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define RUNS "/run/"
#define ROOMS "/room/"
#define PICTURE ".gif"

bool errand_read_path(ErrandOrder *order, const char *path, const char *query)
{
    order->is_room = strncmp(path, ROOMS, strlen(ROOMS)) == 0;
    if (!order->is_room && strncmp(path, RUNS, strlen(RUNS)) != 0)
        return false;
    const char *name = path + strlen(order->is_room ? ROOMS : RUNS);
    size_t size = strcspn(name, "/");
    if (size == 0 || (name[size] && name[size + 1]))
        return false;
    order->is_picture =
        size >= strlen(PICTURE) && strcasecmp(name + size - strlen(PICTURE), PICTURE) == 0;
    size -= order->is_picture ? strlen(PICTURE) : 0;
    snprintf(order->name, sizeof order->name, "%.*s", (int)size, name);
    snprintf(order->query, sizeof order->query, "%s", query);
    return true;
}

bool errand_may_show(const Hub *hub, const Loading *loading)
{
    return subject_is_open(hub) && !loading->private && subject_spoils_nothing(hub, loading);
}

void errand_run(Hub *hub, Errand *errand)
{
    (errand->order.is_picture ? picture_fetch : tags_fetch)(hub, errand);
}

void errand_free(Errand *errand)
{
    errand_stop(errand);
    buffer_free(&errand->body);
}
