#include "server/hub/show.h"

#include "server/hub/featured.h"

#include <stdio.h>

#define SLOW_BEAT (SECOND / 4)
#define WALL_BEAT (SECOND / 10)
/* It is longer than the director stays on an ending while another game is live. */
#define TIME_BEFORE_A_REPLAY (5 * SECOND / 2)

/* So a wall has as many pictures as two boards at most, however many are on it. */
enum { TILES_PER_SECOND = 60 };

static Moment moment_of_room(const Room *room)
{
    const Table *table = &room->table;
    const Run *run = &table->run;
    Time elapsed = table->agenda->now - table->moved_at - TIME_BEFORE_A_REPLAY;
    if (room->settings.kind != ROOM_GAME || table->phase.now != PHASE_OVER || !run->ended_here ||
        elapsed < 0 || elapsed >= MOMENT_LENGTH)
        return (Moment){0};
    Moment moment = {&run->timeline, timeline_deciding_tick(&run->timeline), elapsed, run->id,
                     .label = "Replay"};
    const char *ending = cJSON_GetStringValue(json_first(json_get(table->notice, "lines")));
    memcpy(moment.names, table_scene(&table->stage).names, sizeof moment.names);
    const char *whose = table_seat_count(table) == 1 ? moment.names[0] : NULL;
    snprintf(moment.caption, sizeof moment.caption, "%s%s%s", whose ? whose : "", whose ? ": " : "",
             ending ? ending : "");
    return moment;
}

/* Each moment begins with a full frame, so that nobody takes it for more of the last. */
static bool update_replay(Room *room, TileLines *news)
{
    Moment moment = room->cup ? reel_moment_due(room->cup) : moment_of_room(room);
    const Frame *last = room->tiles.frames[REPLAY_SLOT];
    if (!moment.timeline ||
        (last && strcmp(json_text(last->state, "label", ""), moment.label) != 0))
        tiles_drop(&room->tiles, REPLAY_SLOT);
    if (!moment.timeline)
        return false;
    Frame frame = {0};
    moment_paint(&moment, &frame);
    tiles_put(&room->tiles, REPLAY_SLOT, &frame, news);
    return true;
}

static void describe_cup_table(const Table *table, cJSON *fields)
{
    const Entrant *entrant = CONTAINER_OF(table, CupTable, table)->entrants[0];
    json_add_text(fields, "label", entrant->person->name);
    json_add_text(fields, "figure", entrant->result.text);
    json_add_int(fields, "place", entrant->round_place);
    json_add_text(fields, "person", entrant->person->id);
    json_add_text(fields, "room", NULL);
}

static void describe_room(const Table *table, const FrameInfo *info, cJSON *fields)
{
    const Room *room = CONTAINER_OF(table, Room, table);
    Buffer names = {0};
    Buffer scores = {0};
    for (int seat = 0; seat < info->seats; seat++) {
        const Player *player = table_first_player(table_shown(table), seat);
        if (player)
            buffer_printf(&names, "%s%s", names.size ? ", " : "", player->person->name);
        buffer_printf(&scores, "%s%d", seat ? ":" : "", info->scores[seat]);
    }
    json_add_text(fields, "label", names.size && !room->cup ? names.bytes : room->name);
    json_add_text(fields, "figure", buffer_text(&scores));
    json_add_int(fields, "place", 0);
    json_add_text(fields, "person", NULL);
    json_add_text(fields, "room", room->name);
    buffer_free(&names);
    buffer_free(&scores);
}

static void paint_tile(const Room *room, const Table *table, Frame *tile)
{
    const Run *run = &table_shown(table)->run;
    Scene scene = table_scene(&table->stage);
    const char *note = json_text(scene.notice, "title", NULL);
    scene.notice = NULL;
    scene_paint(&scene, &run->timeline, &run->head, tile, true, false);
    tile->state = cJSON_CreateObject();
    if (room->cup)
        describe_cup_table(table, tile->state);
    else
        describe_room(table, &tile->info, tile->state);
    json_add_text(tile->state, "note", note);
}

/* A room may have changed since the director chose it. One board alone is no wall. */
static int list_wall(Room *room, const Table *tables[WALL_SLOTS])
{
    const Director *director = room->cup ? &room->cup->director : &hub_of(room->context)->director;
    int count = 0;
    for (int i = 0; i < WALL_SLOTS && room->tiles.readers[VIEW_WALL] > 0; i++) {
        const Table *table = director->wall[i];
        bool stays =
            table && (room->cup || featured_is_open_to_all(CONTAINER_OF(table, Room, table)));
        tables[i] = stays ? table : NULL;
        count += stays;
    }
    return count > 1 ? count : 0;
}

/* Returns how many boards it has. */
static int update_wall(Room *room, TileLines *news)
{
    const Table *tables[WALL_SLOTS] = {0};
    int count = list_wall(room, tables);
    for (int i = 0; i < WALL_SLOTS; i++) {
        if (count == 0 || !tables[i]) {
            tiles_drop(&room->tiles, FIRST_WALL_SLOT + i);
            continue;
        }
        Frame tile = {0};
        paint_tile(room, tables[i], &tile);
        tiles_put(&room->tiles, FIRST_WALL_SLOT + i, &tile, news);
    }
    return count;
}

/* Someone who plays alone has no standings but their game's leaderboard. */
static void add_best(const Room *room, cJSON *event)
{
    Hub *hub = hub_of(room->context);
    const TopScores *top =
        records_of(&hub->records, hub->store, &hub->agenda, table_game(&room->table));
    cJSON *rows = cJSON_AddArrayToObject(event, "best");
    if (top->is_earlier)
        rows = cJSON_AddArrayToObject(event, "earlier_best");
    for (int i = 0; i < top->count; i++) {
        cJSON *row = json_append_object(rows);
        json_add_text(row, "name", top->rows[i].name);
        json_add_int(row, "score", top->rows[i].score);
    }
}

static cJSON *director_event(const Room *room, const Room *featured)
{
    cJSON *event = protocol_message("director");
    json_add_text(event, "featured", featured ? featured->name : NULL);
    json_add_text(event, "why",
                  room->cup          ? room->cup->director.why
                  : room == featured ? hub_of(room->context)->director.why
                                     : NULL);
    if (room->settings.kind == ROOM_GAME && !settings_is_party(&room->settings) &&
        table_seat_count(&room->table) == 1)
        add_best(room, event);
    return event;
}

static void send(Room *room, const TileLines *news)
{
    stage_add_tiles(&room->table.stage, news);
    if (room->cup)
        LIST_FOR_EACH (link, &room->cup->tables)
            stage_add_tiles(&cup_table_at(link)->table.stage, news);
}

void show_update(Room *room)
{
    Tiles *tiles = &room->tiles;
    Agenda *agenda = room->context->agenda;
    if (tiles->readers[VIEW_SHOW] + tiles->readers[VIEW_WALL] == 0) {
        tiles_clear(tiles);
        return;
    }
    const Room *featured = featured_from(room);
    TileLines news = {0};
    bool replays = update_replay(room, &news);
    Time *wall_due = &hub_room_of(room)->wall_due;
    if (!replays || agenda->now >= *wall_due) {
        Time rest = update_wall(room, &news) * SECOND / TILES_PER_SECOND;
        *wall_due = agenda->now + (rest == 0 ? SLOW_BEAT : max_time(rest, WALL_BEAT));
    }
    tiles_direct(tiles, director_event(room, featured), &news);
    if (news.wall.size > 0)
        send(room, &news);
    tile_lines_free(&news);
    agenda_at(agenda, &tiles->work, replays ? agenda->now + MOMENT_BEAT : *wall_due);
}
