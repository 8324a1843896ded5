#include "server/history/lineage.h"

#include <string.h>

/* When there is no space, the second makes way: the first is the likeliest to have forks. */
static void add_trunk(Lineage *lineage, Secrets *secrets)
{
    Trunk *trunks = lineage->trunks;
    if (lineage->count == MAX_TRUNKS)
        memmove(trunks + 1, trunks + 2, (--lineage->count - 1) * sizeof *trunks);
    secret_text(secrets, trunks[lineage->count++].name, RUN_ID_SIZE);
    lineage->growing = true;
}

const char *lineage_find(const Lineage *lineage, int tick)
{
    for (int i = 0; i < lineage->count; i++)
        if (lineage->trunks[i].last_tick >= tick)
            return lineage->trunks[i].name;
    return "";
}

const char *lineage_name(Lineage *lineage, int tick, Secrets *secrets)
{
    if (lineage_find(lineage, tick)[0])
        return lineage_find(lineage, tick);
    if (!lineage->growing)
        add_trunk(lineage, secrets);
    Trunk *last = &lineage->trunks[lineage->count - 1];
    last->last_tick = tick;
    return last->name;
}

void lineage_cut(Lineage *lineage, int tick)
{
    lineage->parent_tick = min_int(lineage->parent_tick, tick);
    for (int i = 0; i < lineage->count; i++) {
        if (lineage->trunks[i].last_tick > tick) {
            lineage->trunks[i].last_tick = tick;
            lineage->count = i + 1;
            lineage->growing = false;
        }
    }
}

cJSON *lineage_to_json(const Lineage *lineage)
{
    cJSON *fields = cJSON_CreateObject();
    cJSON *trunks = cJSON_AddObjectToObject(fields, "stretches");
    for (int i = 0; i < lineage->count; i++)
        json_add_int(trunks, lineage->trunks[i].name, lineage->trunks[i].last_tick);
    if (lineage->forked) {
        json_add_int(fields, "parent_tick", lineage->parent_tick);
        json_add_text(fields, "parent", lineage->parent);
        json_add_text(fields, "parent_stretch", lineage->parent_trunk);
        json_add_text(fields, "forked_by", lineage->forked_by.text);
    }
    return fields;
}

Lineage lineage_from_json(const cJSON *fields)
{
    Lineage lineage = {.forked = json_get(fields, "parent_tick"),
                       .parent_tick = json_int(fields, "parent_tick", 0)};
    snprintf(lineage.parent, RUN_ID_SIZE, "%s", json_text(fields, "parent", ""));
    snprintf(lineage.parent_trunk, RUN_ID_SIZE, "%s", json_text(fields, "parent_stretch", ""));
    snprintf(lineage.forked_by.text, DIGEST_SIZE, "%s", json_text(fields, "forked_by", ""));
    const cJSON *trunks = json_get(fields, "stretches");
    const cJSON *trunk;
    cJSON_ArrayForEach (trunk, trunks) {
        if (lineage.count == MAX_TRUNKS || !trunk->string)
            break;
        snprintf(lineage.trunks[lineage.count].name, RUN_ID_SIZE, "%s", trunk->string);
        lineage.trunks[lineage.count++].last_tick = trunk->valueint;
    }
    return lineage;
}
