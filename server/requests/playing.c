#include "proto/validate.h"
#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"
#include "server/rooms/changes.h"
#include "server/tables/keys.h"
#include "server/tables/moves.h"

static void require_seat(Request *request)
{
    if (request->session->member->seat == NO_SEAT)
        request_refuse(request, ERROR_DENIED, "you are watching; join with role 'play' to play");
}

void handle_key(Request *request)
{
    Member *member = request->session->member;
    request->silent = !request->id;
    request_require(request, "key");
    KeyEvent event = request_word(request, "event", key_event_names, KEY_TAP);
    int seen = request_int(request, "tick", 0, MAX_RUN_TICKS, 0);
    char key[KEY_SIZE];
    Problem problem;
    if (!validate_key(request_text(request, "key", ""), key, &problem))
        request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    require_seat(request);
    if (request->refused || (keys_is_hint(member->room, key) && !request_defer_if_needed(request)))
        return;
    if (keys_receive(member, key, event, seen) == PLAY_THINKING)
        request->state = REQUEST_AGAIN;
}

void handle_click(Request *request)
{
    request_require(request, "x");
    request_require(request, "y");
    int x = request_int(request, "x", 0, CANVAS_MAX_WIDTH, 0);
    int y = request_int(request, "y", 0, CANVAS_MAX_HEIGHT, 0);
    require_seat(request);
    if (!request->refused)
        keys_click(request->session->member, (Point){x, y});
}

void handle_ping(Request *request)
{
    Member *member = request->session->member;
    int ms = request_int(request, "round_trip_ms", 0, MAX_ROUND_TRIP_MS, member->round_trip_ms);
    if (request->refused)
        return;
    member->round_trip_ms = ms;
    if (member->seat != NO_SEAT)
        room_changed(member->room, CHANGED_AUDIENCE);
}

static bool may_step(Request *request, const Room *room)
{
    if (room->kind == ROOM_REPLAY)
        return request_refuse(request, ERROR_CONFLICT, "this is a replay; seek in it, or fork it");
    if (room->frozen)
        return request_refuse(request, ERROR_CONFLICT, "the room is frozen; resume it first");
    if (room->clock == CLOCK_TURNS)
        return request_refuse(request, ERROR_CONFLICT, "this room takes turns; send a move");
    if (room->clock == CLOCK_TIMER && !room_is_turn_based(room))
        return request_refuse(request, ERROR_CONFLICT,
                              "this room runs on a timer; step needs clock 'lockstep'");
    return !request->refused && room_entry_check_growth(request);
}

/* One tick a slice, so a long step gets its share of the loop and no more. */
void handle_step(Request *request)
{
    Room *room = request->session->member->room;
    int ticks = request_int(request, "ticks", 1, MAX_STEP_TICKS, 1);
    if (!request->begun) {
        if (!may_step(request, room) || !request_defer_if_needed(request))
            return;
        request->begun = true;
        if (room->clock == CLOCK_LOCKSTEP)
            keys_close_ballots(room);
    }
    PlayResult result = room->frozen ? PLAY_STILL : play_advance(room);
    request->progress += result == PLAY_MOVED;
    if (result != PLAY_STILL && request->progress < ticks && !room_is_over(room))
        request->state = REQUEST_AGAIN;
    else
        room_changed(room, CHANGED_PLAY);
}

/* Returns how many actions the keys stand for. Those that the game doesn't use are ignored. */
static int read_actions(Request *request, const Game *game, int actions[GAME_MAX_ACTIONS])
{
    const cJSON *keys = request_field(request, "keys");
    if (!cJSON_IsArray(keys) || cJSON_GetArraySize(keys) > GAME_MAX_ACTIONS) {
        request_refuse(request, ERROR_BAD_REQUEST, "'keys' must be a list of at most %d keys",
                       GAME_MAX_ACTIONS);
        return 0;
    }
    int count = 0;
    for (const cJSON *item = keys->child; item; item = item->next) {
        char key[KEY_SIZE];
        Problem problem = {"each of 'keys' must be a key's name"};
        if (!cJSON_IsString(item) || !validate_key(item->valuestring, key, &problem))
            request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
        else if (game_find_action(game, key) != NO_ACTION)
            actions[count++] = game_find_action(game, key);
    }
    return count;
}

static bool may_move(Request *request, const Member *player, int tick)
{
    const Room *room = player->room;
    if (room->clock != CLOCK_TURNS)
        return request_refuse(request, ERROR_CONFLICT, "move needs clock 'turns'");
    if (room->frozen || member_is_reviewing(player) || player->cut_off || room_is_over(room))
        return request_refuse(request, ERROR_CONFLICT, "the game is over or frozen");
    if (tick != room->run.head.tick)
        return request_refuse(request, ERROR_CONFLICT, "the game is at tick %d",
                              room->run.head.tick);
    if (moves_has_moved(player))
        return request_refuse(request, ERROR_CONFLICT, "you have moved for this tick already");
    return room_entry_check_growth(request);
}

void handle_move(Request *request)
{
    Member *member = request->session->member;
    if (!request_defer_if_needed(request))
        return;
    request_require(request, "tick");
    int tick = request_int(request, "tick", 0, MAX_RUN_TICKS, 0);
    int actions[GAME_MAX_ACTIONS];
    int count = read_actions(request, room_game(member->room), actions);
    require_seat(request);
    if (!request->refused && may_move(request, member, tick))
        moves_take(member, actions, count);
}

void handle_par(Request *request)
{
    Room *room = request->session->member->room;
    room->wants_par = room->kind != ROOM_DEMO;
    room_changed(room, CHANGED_AUDIENCE);
}
