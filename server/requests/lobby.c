#include "common/utf8.h"
#include "server/games/list.h"
#include "server/hub/sleep.h"
#include "server/hub/tickets.h"
#include "server/requests/handlers.h"
#include "server/rooms/room.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    Room *room;
    bool deserted;
    int watchers;
    int age_rank;
} Listing;

/* An entry describes the rules that `create` would take, and those are the first unless it is told.
 */
void handle_games(Request *request)
{
    bool wants_newest = request_flag(request, "newest");
    if (request->refused || !request_defer_if_needed(request))
        return;
    cJSON *games = cJSON_AddArrayToObject(request->reply, "games");
    for (int i = 0; i < games_count(); i++) {
        const Game *newest = games_at(i);
        cJSON *game = game_to_json(wants_newest ? newest : games_find_rules(newest->id, 1));
        cJSON_ReplaceItemInObject(game, "rules", json_new_int(newest->rules));
        cJSON *earlier = wants_newest ? cJSON_AddArrayToObject(game, "earlier") : NULL;
        for (int rules = newest->rules - 1; earlier && rules >= 1; rules--)
            cJSON_AddItemToArray(earlier, game_to_json(games_find_rules(newest->id, rules)));
        cJSON_AddItemToArray(games, game);
    }
}

static int compare_listings(const void *left, const void *right)
{
    const Listing *a = left;
    const Listing *b = right;
    if ((a->room->kind == ROOM_DEMO) != (b->room->kind == ROOM_DEMO))
        return a->room->kind == ROOM_DEMO ? 1 : -1;
    if (a->deserted != b->deserted)
        return a->deserted - b->deserted;
    if (a->watchers != b->watchers)
        return b->watchers - a->watchers;
    return a->age_rank - b->age_rank;
}

static bool is_here(const Member *member, const Digest *user, const char *name)
{
    return !member->cut_off && digest_equal(&member->person->user, user) &&
           utf8_equal_folded(member->person->name, name);
}

static bool is_played_by(const Room *room, const Digest *user, const char *name)
{
    LIST_FOR_EACH (link, &room->players)
        if (is_here(CONTAINER_OF(link, Member, in_players), user, name))
            return true;
    LIST_FOR_EACH (link, &room->queue)
        if (is_here(CONTAINER_OF(link, Member, in_seat), user, name))
            return true;
    return false;
}

static void describe_listing(Room *room, const Member *caller, cJSON *fields)
{
    sleep_describe(room, fields);
    json_add_int(fields, "present", room_present_players(room));
    cJSON_AddBoolToObject(fields, "deserted", room_only_waits(room));
    json_add_int(fields, "still_seconds", (room->context->agenda->now - room->moved_at) / SECOND);
    if (caller && tickets_find_former_self(room, caller))
        cJSON_AddTrueToObject(fields, "waits_for_you");
}

void handle_rooms(Request *request)
{
    int offset = request_int(request, "offset", 0, INT_MAX, 0);
    const char *name = request_text(request, "player", NULL);
    const Member *caller = request_flag(request, "shared") ? NULL : request->session->member;
    if (request->refused || !request_defer_if_needed(request))
        return;
    const Digest *player = name ? names_holder(&request->hub->people.names, name, false) : NULL;
    Listing *listings = must_alloc(request->hub->rooms.count * sizeof *listings);
    int total = 0;
    LIST_FOR_EACH (link, &request->hub->rooms) {
        Room *room = hub_room_at(link);
        if (!room->private && (!name || (player && is_played_by(room, player, name)))) {
            listings[total] = (Listing){room, room_only_waits(room),
                                        room->members.count - room->players.count, total};
            total++;
        }
    }
    qsort(listings, total, sizeof *listings, compare_listings);
    json_add_int(request->reply, "total", total);
    cJSON *rooms = cJSON_AddArrayToObject(request->reply, "rooms");
    for (int i = offset; i < total && i - offset < PAGE_ROWS; i++)
        describe_listing(listings[i].room, caller, json_append_object(rooms));
    free(listings);
}

void handle_stats(Request *request)
{
    hub_describe_load(request->hub, request->reply);
}
