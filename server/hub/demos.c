#include "server/hub/demos.h"

#include "server/games/list.h"
#include "server/rooms/play.h"
#include "server/rooms/time_machine.h"

#include <stdio.h>

void demos_open(Hub *hub)
{
    for (int i = 0; i < games_count(); i++) {
        Setup setup = {.game = games_at(i), .seats = max_int(1, games_at(i)->demo_seats)};
        char name[ROOM_NAME_SIZE];
        snprintf(name, sizeof name, "demo-%s", setup.game->id);
        if (!setup.game->autopilot || hub_find_room(hub, name))
            continue;
        options_from_json(setup.game, NULL, setup.seats, &setup.options, &(Problem){0});
        setup_random_seed(hub, &setup);
        play_begin(room_new(hub, &(RoomPlan){.kind = ROOM_DEMO, .name = name}, &setup), 0, false);
    }
}
