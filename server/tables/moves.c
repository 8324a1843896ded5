#include "server/tables/moves.h"

#include "server/rooms/changes.h"
#include "server/tables/keys.h"

enum { USUAL_TURN_MS = 500 };

static void end_turn(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, turn_deadline);
    agenda_cancel(room->context->agenda, task);
    keys_close_ballots(room);
    if (play_advance(room) == PLAY_THINKING) {
        agenda_soon(room->context->agenda, task);
        return;
    }
    room->turn++;
    room->moves_made = 0;
    room_changed(room, CHANGED_PLAY);
}

void moves_init(Room *room)
{
    room->turn_deadline = (Task){.run = end_turn};
}

bool moves_has_moved(const Member *player)
{
    return player->moved_until > player->room->turn;
}

/* A press that is released at once counts for exactly one tick. */
void moves_take(Member *player, const int actions[], int count)
{
    Room *room = player->room;
    Agenda *agenda = room->context->agenda;
    player->moved_until = room->turn + 1;
    for (int i = 0; i < count; i++) {
        const char *key = room_game(room)->actions[actions[i]].keys[0];
        keys_receive(player, key, KEY_PRESS, 0);
        keys_receive(player, key, KEY_RELEASE, 0);
    }
    int ms = room->format.turn_ms ? room->format.turn_ms : USUAL_TURN_MS;
    if (++room->moves_made >= room_present_players(room))
        end_turn(&room->turn_deadline);
    else if (room->moves_made == 1)
        agenda_at(agenda, &room->turn_deadline, agenda->now + ms * MILLISECOND);
}
