/* The state as bots get it. README.md lists the fields. */
#include "server/games/asteroids/asteroids.h"

static cJSON *describe_body(cJSON *list, const Body *body)
{
    cJSON *fields = json_append_object(list);
    json_add_int(fields, "x", body->at.x);
    json_add_int(fields, "y", body->at.y);
    json_add_int(fields, "vx", body->velocity.x);
    json_add_int(fields, "vy", body->velocity.y);
    json_add_int(fields, "radius", body->radius);
    return fields;
}

static void describe_shots(cJSON *list, const Shot shots[], int count)
{
    for (const Shot *shot = shots; shot < shots + count; shot++)
        if (shot->ticks > 0)
            cJSON_AddItemToArray(list, json_new_pair(shot->body.at.x, shot->body.at.y));
}

static void describe_weapons(cJSON *entry, const Ship *ship)
{
    for (int power = 0; power < POWERS; power++)
        json_add_int(entry, asteroids_novelties[power].name, ship->powers[power]);
    cJSON *shots = cJSON_AddArrayToObject(entry, "shots");
    for (const Shot *shot = ship->shots; shot < ship->shots + MAX_SHOTS; shot++)
        if (shot->ticks > 0)
            describe_body(shots, &shot->body);
}

static void describe_ships(const AsteroidsState *game, bool whole, cJSON *fields)
{
    cJSON *ships = cJSON_AddArrayToObject(fields, "ships");
    cJSON *shots = cJSON_AddArrayToObject(fields, "shots");
    for (const Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        cJSON *entry = describe_body(ships, &ship->body);
        json_add_int(entry, "angle", ship->angle);
        json_add_int(entry, "lives", ship->lives);
        cJSON_AddBoolToObject(entry, "flying", ship->phase == SHIP_FLYING);
        describe_shots(shots, ship->shots, MAX_SHOTS);
        if (whole)
            describe_weapons(entry, ship);
    }
}

static const char *name_of(const Rock *rock)
{
    if (rock->kind == ROCK_TNT)
        return asteroids_novelties[NOVELTY_TNT].name;
    return rock->kind == ROCK_HUNTER ? asteroids_novelties[NOVELTY_HUNTER].name : "plain";
}

static void describe_foes(const AsteroidsState *game, bool whole, cJSON *fields)
{
    cJSON *rocks = cJSON_AddArrayToObject(fields, "rocks");
    for (const Rock *rock = game->rocks; rock < game->rocks + game->rock_count; rock++) {
        cJSON *entry = describe_body(rocks, &rock->body);
        if (whole)
            json_add_text(entry, "kind", name_of(rock));
    }
    const Saucer *saucer = &game->saucer;
    cJSON_AddItemToObject(fields, "saucer",
                          saucer->present ? json_new_pair(saucer->body.at.x, saucer->body.at.y)
                                          : cJSON_CreateNull());
    describe_shots(cJSON_AddArrayToObject(fields, "saucer_shots"), saucer->shots, SAUCER_SHOTS);
}

static void describe_pickups(const AsteroidsState *game, cJSON *list)
{
    for (int power = 0; power < POWERS; power++) {
        const Pickup *pickup = &game->pickups[power];
        if (pickup->ticks == 0)
            continue;
        cJSON *entry = describe_body(list, &pickup->body);
        json_add_text(entry, "kind", asteroids_novelties[power].name);
        json_add_int(entry, "ticks_left", pickup->ticks);
    }
}

static void describe_beacons(const AsteroidsState *game, cJSON *list)
{
    for (int seat = 0; seat < game->seats; seat++) {
        const Ship *ship = &game->ships[seat];
        if (!asteroids_has_beacon(game, ship))
            continue;
        cJSON *entry = describe_body(list, &(Body){.at = ship->body.at, .radius = BEACON_RADIUS});
        json_add_int(entry, "seat", seat);
        json_add_int(entry, "ticks_left", BEACON_TICKS - ship->age);
    }
}

void asteroids_describe(const AsteroidsState *game, bool whole, cJSON *fields)
{
    json_add_int(fields, "width", SPACE_WIDTH);
    json_add_int(fields, "height", SPACE_HEIGHT);
    json_add_int(fields, "level", game->level);
    describe_ships(game, whole, fields);
    describe_foes(game, whole, fields);
    if (!whole)
        return;
    describe_pickups(game, cJSON_AddArrayToObject(fields, "pickups"));
    describe_beacons(game, cJSON_AddArrayToObject(fields, "beacons"));
    if (game->versus)
        json_add_int(fields, "ends_at", VERSUS_TICKS);
    else
        cJSON_AddNullToObject(fields, "ends_at");
}
