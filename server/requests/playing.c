/* A player's input: keys, clicks, and the steps and moves of bots. */
#include "proto/validate.h"
#include "server/requests/cups.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/rooms/rights.h"
#include "server/rooms/room.h"
#include "server/tables/keys.h"
#include "server/tables/moves.h"
#include "server/tables/par.h"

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
    if (request->refused || !member_plays(member))
        return;
    if (keys_is_hint(member->player.table, key) &&
        !(cups_allow(request, "take a hint") && request_defer_if_needed(request)))
        return;
    if (keys_receive(&member->player, key, event, seen, rights_of(member) & RIGHT_START) ==
        PLAY_THINKING)
        request->state = REQUEST_AGAIN;
}

void handle_click(Request *request)
{
    request_require(request, "x");
    request_require(request, "y");
    int x = request_int(request, "x", 0, CANVAS_MAX_WIDTH, 0);
    int y = request_int(request, "y", 0, CANVAS_MAX_HEIGHT, 0);
    if (!request->refused && member_plays(request->session->member))
        keys_click(&request->session->member->player, (Point){x, y});
}

void handle_ping(Request *request)
{
    Member *member = request->session->member;
    int ms =
        request_int(request, "round_trip_ms", 0, MAX_ROUND_TRIP_MS, member->player.round_trip_ms);
    if (request->refused)
        return;
    member->player.round_trip_ms = ms;
    if (member_plays(member))
        table_changed(member->player.table, CHANGED_AUDIENCE);
}

static bool may_step(Request *request, const Room *room)
{
    if (room->settings.kind == ROOM_REPLAY)
        return request_refuse(request, ERROR_CONFLICT, "this is a replay; seek in it, or fork it");
    if (room->table.phase.frozen)
        return request_refuse(request, ERROR_CONFLICT, "the room is frozen; resume it first");
    if (room->settings.clock == CLOCK_TURNS)
        return request_refuse(request, ERROR_CONFLICT, "this room takes turns; send a move");
    if (room->settings.clock == CLOCK_TIMER && !table_is_turn_based(&room->table))
        return request_refuse(request, ERROR_CONFLICT,
                              "this room runs on a timer; step needs clock 'lockstep'");
    return !request->refused && entering_check_growth(request);
}

/* One tick a slice, so a long step gets its share of the loop and no more. */
void handle_step(Request *request)
{
    Room *room = request->session->member->room;
    int ticks = request_int(request, "ticks", 1, MAX_STEP_TICKS, 1);
    if (room->cup) {
        cups_step(request, ticks);
        return;
    }
    if (!request->begun) {
        if (!may_step(request, room) || !request_defer_if_needed(request))
            return;
        request->begun = true;
        if (room->settings.clock == CLOCK_LOCKSTEP)
            keys_close_ballots(&room->table);
    }
    PlayResult result = play_advance(&room->table);
    request->progress += result == PLAY_MOVED;
    if (result != PLAY_STILL && request->progress < ticks && room->table.phase.now != PHASE_OVER) {
        journal_note_change(room, CHANGED_PLAY);
        request->state = REQUEST_AGAIN;
    } else {
        room_changed(room, CHANGED_PLAY);
    }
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
    if (room->settings.clock != CLOCK_TURNS)
        return request_refuse(request, ERROR_CONFLICT, "move needs clock 'turns'");
    const Table *table = member_table(player);
    if (!member_plays(player) || table->phase.now == PHASE_READY ||
        table->phase.now == PHASE_COUNTDOWN)
        return request_refuse(request, ERROR_CONFLICT, "the game has yet to start");
    if (table->phase.now != PHASE_RUNNING || viewer_is_reviewing(&player->viewer) ||
        player->player.cut_off)
        return request_refuse(request, ERROR_CONFLICT, "the game is over or frozen");
    if (tick != table->run.head.tick)
        return request_refuse(request, ERROR_CONFLICT, "the game is at tick %d",
                              table->run.head.tick);
    if (moves_has_moved(&player->player))
        return request_refuse(request, ERROR_CONFLICT, "you have moved for this tick already");
    return entering_check_growth(request);
}

void handle_move(Request *request)
{
    Member *member = request->session->member;
    if (!request_defer_if_needed(request))
        return;
    request_require(request, "tick");
    int tick = request_int(request, "tick", 0, MAX_RUN_TICKS, 0);
    int actions[GAME_MAX_ACTIONS];
    const Game *game = table_game(member_table(member));
    int count = read_actions(request, game, actions);
    for (int i = 0; i < count; i++)
        if (game->actions[actions[i]].kind == ACTION_HINT)
            cups_allow(request, "take a hint");
    if (request->refused || !may_move(request, member, tick))
        return;
    if (moves_allowed_at(member->player.table) > request->hub->agenda.now)
        request_delay(request, moves_allowed_at(member->player.table));
    else
        moves_take(&member->player, actions, count);
}

void handle_par(Request *request)
{
    if (!request->session->member->room->cup)
        par_ask(&request->session->member->room->table);
}
