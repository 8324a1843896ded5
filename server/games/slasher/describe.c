/* The state as bots get it. README.md lists the fields. */
#include "server/games/slasher/slasher.h"

/* Returns `fields`. */
static cJSON *describe_mover(cJSON *fields, Mover mover)
{
    json_add_int(fields, "x", mover.x);
    json_add_int(fields, "y", mover.y);
    json_add_text(fields, "heading", heading_name(mover.heading));
    return fields;
}

static void describe_mirrors(const SlasherState *game, cJSON *list)
{
    Point cells[SLASHER_MAX_CELLS];
    int count = slasher_list_mirrors(game, cells);
    for (int i = 0; i < count; i++) {
        Point cell = cells[i];
        cJSON *mirror = cJSON_CreateArray();
        cJSON_AddItemToArray(mirror, json_new_int(cell.x));
        cJSON_AddItemToArray(mirror, json_new_int(cell.y));
        const char *shape = slasher_mirror(game, cell) == MIRROR_BACK ? "\\" : "/";
        cJSON_AddItemToArray(mirror, cJSON_CreateString(shape));
        cJSON_AddItemToArray(list, mirror);
    }
}

void slasher_describe(const SlasherState *game, cJSON *fields)
{
    json_add_int(fields, "width", game->width);
    json_add_int(fields, "height", game->height);
    json_add_int(fields, "level", slasher_level(game));
    json_add_int(fields, "catches", game->catches);
    cJSON *heroes = cJSON_AddArrayToObject(fields, "heroes");
    for (const Hero *hero = game->heroes; hero < game->heroes + game->seats; hero++) {
        cJSON *described = describe_mover(json_append_object(heroes), hero->at);
        json_add_int(described, "lives", hero->lives);
        json_add_int(described, "shield", hero->shield);
    }
    cJSON_AddItemToObject(fields, "snitch", json_new_pair(game->snitch.x, game->snitch.y));
    json_add_int(fields, "snitch_ticks", game->snitch_ticks);
    describe_mirrors(game, cJSON_AddArrayToObject(fields, "mirrors"));
    cJSON *enemies = cJSON_AddArrayToObject(fields, "enemies");
    for (int i = 0; i < game->pursuer_count; i++) {
        const Pursuer *pursuer = &game->pursuers[i];
        json_add_int(describe_mover(json_append_object(enemies), pursuer->at), "warning",
                     pursuer->warning);
    }
}

static void describe_turn(Turn turn, cJSON *fields)
{
    cJSON *path = cJSON_AddArrayToObject(describe_mover(fields, turn.start), "path");
    for (int i = 0; i < SLASHER_TURN_PATH; i++)
        cJSON_AddItemToArray(path, json_new_pair(turn.path[i].x, turn.path[i].y));
}

static void describe_hero_2(const SlasherState *game, int seat, cJSON *fields)
{
    static const char *const keys[] = {[MIRROR_BACK] = "left", [MIRROR_FORWARD] = "right"};
    const Hero *hero = &game->heroes[seat];
    json_add_int(fields, "blade", hero->blade);
    cJSON_AddItemToObject(fields, "back_in",
                          hero->back_in ? json_new_int(hero->back_in) : cJSON_CreateNull());
    cJSON *turns = hero->lives > 0 ? cJSON_CreateObject() : cJSON_CreateNull();
    for (Mirror key = MIRROR_BACK; key < MIRROR_NONE && hero->lives > 0; key++)
        describe_turn(slasher_foresee_turn(game, seat, key),
                      cJSON_AddObjectToObject(turns, keys[key]));
    cJSON_AddItemToObject(fields, "turns", turns);
}

static void describe_laid(const SlasherState *game, cJSON *fields)
{
    cJSON *cracked = cJSON_AddArrayToObject(fields, "cracked_mirrors");
    cJSON *sharp = cJSON_AddArrayToObject(fields, "sharp_mirrors");
    for (int i = 0; i < game->laid_count; i++) {
        LaidMirror mirror = game->laid[i];
        int numbers[] = {mirror.x, mirror.y, mirror.sharp_for};
        if (i < slasher_count_cracked(game))
            cJSON_AddItemToArray(cracked, json_new_pair(mirror.x, mirror.y));
        if (mirror.sharp_for != CUE_NOBODY)
            cJSON_AddItemToArray(sharp, json_new_ints(numbers, COUNT_OF(numbers)));
    }
}

static cJSON *describe_blade(const SlasherState *game)
{
    if (game->blade_ticks == 0)
        return cJSON_CreateNull();
    cJSON *fields = cJSON_CreateObject();
    json_add_int(fields, "x", game->blade.x);
    json_add_int(fields, "y", game->blade.y);
    json_add_int(fields, "ticks", game->blade_ticks);
    return fields;
}

static cJSON *describe_flight(const SlasherState *game)
{
    if (!game->snitch_flies)
        return cJSON_CreateNull();
    cJSON *fields = cJSON_CreateObject();
    json_add_text(fields, "heading", heading_name(game->snitch_heading));
    json_add_int(fields, "every", slasher_flight_period(game));
    return fields;
}

void slasher_describe_2(const SlasherState *game, cJSON *fields)
{
    slasher_describe(game, fields);
    for (int seat = 0; seat < game->seats; seat++)
        describe_hero_2(game, seat, cJSON_GetArrayItem(json_get(fields, "heroes"), seat));
    describe_laid(game, fields);
    cJSON_AddItemToObject(fields, "blade", describe_blade(game));
    cJSON_AddItemToObject(fields, "flight", describe_flight(game));
    cJSON_AddItemToObject(fields, "ends_at",
                          slasher_is_timed(game)
                              ? json_new_int(game->tick + slasher_ticks_left(game))
                              : cJSON_CreateNull());
}
