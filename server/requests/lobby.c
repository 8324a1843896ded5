/* What a lobby shows: the games, the rooms and the server's load. */
#include "common/utf8.h"
#include "server/games/list.h"
#include "server/hub/featured.h"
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

void handle_games(Request *request)
{
    if (!request_defer_if_needed(request))
        return;
    cJSON *games = cJSON_AddArrayToObject(request->reply, "games");
    for (int i = 0; i < games_count(); i++) {
        cJSON *game = game_to_json(games_at(i));
        cJSON *earlier = cJSON_AddArrayToObject(game, "earlier");
        for (int rules = games_at(i)->rules - 1; rules >= 1; rules--)
            cJSON_AddItemToArray(earlier, game_to_json(games_find_rules(games_at(i)->id, rules)));
        cJSON_AddItemToArray(games, game);
    }
}

static int compare_listings(const void *left, const void *right)
{
    const Listing *a = left;
    const Listing *b = right;
    if ((a->room->settings.kind == ROOM_DEMO) != (b->room->settings.kind == ROOM_DEMO))
        return a->room->settings.kind == ROOM_DEMO ? 1 : -1;
    if (a->deserted != b->deserted)
        return a->deserted - b->deserted;
    if (a->watchers != b->watchers)
        return b->watchers - a->watchers;
    return a->age_rank - b->age_rank;
}

static bool is_here(const Member *member, const Digest *user, const char *name)
{
    return !member->player.cut_off && digest_equal(&member->person->user, user) &&
           utf8_equal_folded(member->person->name, name);
}

static bool is_played_by(const Room *room, const Digest *user, const char *name)
{
    LIST_FOR_EACH (link, room_entered(room))
        if (is_here(room_entered_at(link), user, name))
            return true;
    LIST_FOR_EACH (link, &room->table.players)
        if (is_here(room_player_at(link), user, name))
            return true;
    LIST_FOR_EACH (link, &room->queue)
        if (is_here(room_queued_at(link), user, name))
            return true;
    return false;
}

static void describe_listing(Room *room, const Member *caller, cJSON *fields)
{
    sleep_describe(room, fields);
    json_add_int(fields, "present", room_count_present(room));
    cJSON_AddBoolToObject(fields, "deserted", room_only_waits(room));
    json_add_int(fields, "still_seconds",
                 (room->context->agenda->now - table_shown(&room->table)->moved_at) / SECOND);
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
    int count = 0;
    LIST_FOR_EACH (link, &request->hub->rooms) {
        Room *room = hub_room_at(link);
        listings[count] =
            (Listing){room, room_only_waits(room),
                      room->members.count - (room->cup ? 0 : room->table.players.count), count};
        count += !room->settings.private;
    }
    qsort(listings, count, sizeof *listings, compare_listings);
    const Room *featured = featured_choose(request->hub, caller);

    cJSON *rows = cJSON_AddArrayToObject(request->reply, "rooms");
    int total = 0;
    for (int i = 0; i < count; i++) {
        if (name && !(player && is_played_by(listings[i].room, player, name)))
            continue;
        if (name && total == 0 && featured_suits(listings[i].room, caller))
            featured = listings[i].room;
        if (total >= offset && total - offset < PAGE_ROWS)
            describe_listing(listings[i].room, caller, json_append_object(rows));
        total++;
    }
    json_add_int(request->reply, "total", total);
    json_add_text(request->reply, "featured", featured ? featured->name : NULL);
    free(listings);
}

void handle_stats(Request *request)
{
    hub_describe_load(request->hub, request->reply);
}
