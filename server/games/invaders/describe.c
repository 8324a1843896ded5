/* The state as bots get it. README.md says what each field means. */
#include "server/games/invaders/invaders.h"

static void add_point(cJSON *list, Point at)
{
    cJSON_AddItemToArray(list, json_new_pair(at.x, at.y));
}

static void describe_defence(const InvadersState *game, cJSON *fields)
{
    cJSON *ships = cJSON_AddArrayToObject(fields, "ships");
    cJSON *shots = cJSON_AddArrayToObject(fields, "shots");
    for (int seat = 0; seat < game->seats; seat++) {
        const Ship *ship = &game->ships[seat];
        cJSON *entry = json_append_object(ships);
        json_add_int(entry, "x", ship->x);
        json_add_int(entry, "y", HULL_ROW);
        json_add_int(entry, "lives", ship->lives);
        cJSON_AddBoolToObject(entry, "alive", ship_in_play(ship));
        for (int slot = 0; slot < MAX_SHOTS; slot++)
            if (shot_flies(ship->shots[slot]))
                add_point(shots, ship->shots[slot]);
    }
    cJSON *bunkers = cJSON_AddArrayToObject(fields, "bunkers");
    for (Point at = {0, BUNKER_ROW}; at.y < BUNKER_ROW + BUNKER_HEIGHT; at.y++)
        for (at.x = 0; at.x < INVADERS_WIDTH; at.x++)
            if (bunkers_cover(game, at))
                add_point(bunkers, at);
}

static void add_fleet(cJSON *list, const Fleet *fleet, bool (*counts)(const Fleet *, int, int))
{
    for (int rank = 0; rank < FLEET_ROWS; rank++)
        for (int column = 0; column < FLEET_COLUMNS; column++)
            if (counts(fleet, column, rank))
                add_point(list, fleet_place(fleet, column, rank));
}

/* All that must be shot to end the wave, so that a bot which knows only this list can end it. */
static void describe_aliens(const InvadersState *game, cJSON *list)
{
    add_fleet(list, &game->fleet, fleet_has);
    for (int i = 0; i < MAX_DIVERS; i++)
        if (game->divers[i].ticks > 0)
            add_point(list, game->divers[i].at);
    for (int part = 0; part < MOTHERSHIP_PARTS && game->mothership.health > 0; part++)
        add_point(list, mothership_part(&game->mothership, part));
}

static void describe_attack(const InvadersState *game, cJSON *fields)
{
    describe_aliens(game, cJSON_AddArrayToObject(fields, "aliens"));
    cJSON *bombs = cJSON_AddArrayToObject(fields, "bombs");
    for (int slot = 0; slot < MAX_BOMBS; slot++)
        if (game->bombs[slot].flying)
            add_point(bombs, game->bombs[slot].at);
    const Saucer *saucer = &game->saucer;
    cJSON *place = saucer->direction ? json_new_pair(saucer->x, SAUCER_ROW) : cJSON_CreateNull();
    cJSON_AddItemToObject(fields, "saucer", place);
}

void invaders_describe(const InvadersState *game, cJSON *fields)
{
    json_add_int(fields, "width", INVADERS_WIDTH);
    json_add_int(fields, "height", INVADERS_HEIGHT);
    json_add_int(fields, "level", game->level);
    describe_defence(game, fields);
    describe_attack(game, fields);
}

static cJSON *int_or_null(int value)
{
    return value > 0 ? json_new_int(value) : cJSON_CreateNull();
}

static void describe_gear(const InvadersState *game, cJSON *fields)
{
    cJSON *gear = cJSON_AddArrayToObject(fields, "gear");
    cJSON *back_in = cJSON_AddArrayToObject(fields, "back_in");
    for (const Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        cJSON *entry = json_append_object(gear);
        cJSON_AddBoolToObject(entry, "shield", ship_has(ship, PICKUP_SHIELD));
        json_add_int(entry, "triple", ship_has(ship, PICKUP_TRIPLE) * ship->power_ticks);
        json_add_int(entry, "rapid", ship_has(ship, PICKUP_RAPID) * ship->power_ticks);
        cJSON_AddItemToArray(back_in, int_or_null(ships_back_in(game, ship)));
    }
}

static void add_place(cJSON *entry, Point at)
{
    json_add_int(entry, "x", at.x);
    json_add_int(entry, "y", at.y);
}

static void describe_pickups(const InvadersState *game, cJSON *list)
{
    static const char *const kinds[PICKUP_KINDS] = {
        [PICKUP_SHIELD] = "shield", [PICKUP_TRIPLE] = "triple", [PICKUP_RAPID] = "rapid"};
    for (const Pickup *pickup = game->pickups; pickup < game->pickups + MAX_PICKUPS; pickup++) {
        if (pickup->ticks == 0)
            continue;
        cJSON *entry = json_append_object(list);
        add_place(entry, pickup->at);
        json_add_text(entry, "kind", kinds[pickup->kind]);
        json_add_int(entry, "ticks", pickup->ticks);
    }
}

static void describe_divers(const InvadersState *game, cJSON *list)
{
    for (const Diver *diver = game->divers; diver < game->divers + MAX_DIVERS; diver++) {
        if (diver->ticks == 0)
            continue;
        cJSON *entry = json_append_object(list);
        add_place(entry, diver->at);
        json_add_int(entry, "target", diver->target);
        json_add_int(entry, "ticks", diver->ticks);
    }
}

static cJSON *describe_mothership(const InvadersState *game)
{
    const Mothership *mothership = &game->mothership;
    if (mothership->health == 0)
        return cJSON_CreateNull();
    cJSON *entry = cJSON_CreateObject();
    add_place(entry, mothership->at);
    json_add_int(entry, "health", mothership->health);
    json_add_int(entry, "full_health", game->wave.mothership);
    cJSON_AddBoolToObject(entry, "aiming", mothership_is_aiming(mothership));
    return entry;
}

void invaders_describe_more(const InvadersState *game, cJSON *fields)
{
    json_add_text(fields, "formation", waves_formation_name(&game->wave));
    add_fleet(cJSON_AddArrayToObject(fields, "armoured"), &game->fleet, fleet_has_armour);
    describe_divers(game, cJSON_AddArrayToObject(fields, "divers"));
    cJSON_AddItemToObject(fields, "mothership", describe_mothership(game));
    describe_pickups(game, cJSON_AddArrayToObject(fields, "pickups"));
    describe_gear(game, fields);
}
