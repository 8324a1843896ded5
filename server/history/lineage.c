#include "server/history/lineage.h"

#include <string.h>

/* When there is no space, the second makes way: the first is the likeliest to have forks. */
static void add_stretch(Lineage *lineage, Secrets *secrets)
{
    Stretch *stretches = lineage->stretches;
    if (lineage->count == MAX_STRETCHES)
        memmove(stretches + 1, stretches + 2, (--lineage->count - 1) * sizeof *stretches);
    secret_text(secrets, stretches[lineage->count++].name, RUN_ID_SIZE);
    lineage->growing = true;
}

const char *lineage_name(Lineage *lineage, int tick, Secrets *secrets)
{
    for (int i = 0; i < lineage->count; i++)
        if (lineage->stretches[i].last_tick >= tick)
            return lineage->stretches[i].name;
    if (!lineage->growing)
        add_stretch(lineage, secrets);
    Stretch *last = &lineage->stretches[lineage->count - 1];
    last->last_tick = tick;
    return last->name;
}

void lineage_cut(Lineage *lineage, int tick)
{
    lineage->parent_tick = min_int(lineage->parent_tick, tick);
    for (int i = 0; i < lineage->count; i++) {
        if (lineage->stretches[i].last_tick > tick) {
            lineage->stretches[i].last_tick = tick;
            lineage->count = i + 1;
            lineage->growing = false;
        }
    }
}

cJSON *lineage_to_json(const Lineage *lineage)
{
    cJSON *fields = cJSON_CreateObject();
    cJSON *stretches = cJSON_AddObjectToObject(fields, "stretches");
    for (int i = 0; i < lineage->count; i++)
        json_add_int(stretches, lineage->stretches[i].name, lineage->stretches[i].last_tick);
    if (lineage->forked) {
        json_add_int(fields, "parent_tick", lineage->parent_tick);
        json_add_text(fields, "parent", lineage->parent);
        json_add_text(fields, "parent_stretch", lineage->parent_stretch);
    }
    return fields;
}

Lineage lineage_from_json(const cJSON *fields)
{
    Lineage lineage = {.forked = json_get(fields, "parent_tick"),
                       .parent_tick = json_int(fields, "parent_tick", 0)};
    snprintf(lineage.parent, RUN_ID_SIZE, "%s", json_text(fields, "parent", ""));
    snprintf(lineage.parent_stretch, RUN_ID_SIZE, "%s", json_text(fields, "parent_stretch", ""));
    const cJSON *stretches = json_get(fields, "stretches");
    const cJSON *stretch;
    cJSON_ArrayForEach (stretch, stretches) {
        if (lineage.count == MAX_STRETCHES || !stretch->string)
            break;
        snprintf(lineage.stretches[lineage.count].name, RUN_ID_SIZE, "%s", stretch->string);
        lineage.stretches[lineage.count++].last_tick = stretch->valueint;
    }
    return lineage;
}
