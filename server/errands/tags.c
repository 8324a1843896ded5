#include "server/errands/tags.h"

#include "server/errands/subject.h"
#include "server/games/list.h"
#include "server/store/run_lists.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Buffer title, about;
    Buffer picture; /* its path and query */
} Words;

static void add_tag(Buffer *html, const char *property, const char *content)
{
    buffer_printf(html, "<meta property=\"%s\" content=\"", property);
    for (; *content; content++) {
        static const char marks[] = "&<>\"'";
        static const char *const escapes[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
        const char *mark = strchr(marks, *content);
        if (mark)
            buffer_add_text(html, escapes[mark - marks]);
        else
            buffer_add_char(html, *content);
    }
    buffer_add_text(html, "\">\n    ");
}

/* Frees the words. */
static void add_tags(Errand *errand, Words *words)
{
    Buffer *html = &errand->body;
    Buffer url = {0};
    buffer_printf(&url, "%s%s", errand->order.base, words->picture.bytes);
    add_tag(html, "og:site_name", "Arcade");
    add_tag(html, "og:type", "website");
    add_tag(html, "og:title", words->title.bytes);
    add_tag(html, "og:description", words->about.bytes);
    if (errand->order.base[0]) {
        add_tag(html, "og:image", url.bytes);
        add_tag(html, "og:image:type", "image/gif");
        buffer_add_text(html, "<meta name=\"twitter:card\" content=\"summary_large_image\">\n    ");
    }
    buffer_free(&url);
    buffer_free(&words->title);
    buffer_free(&words->about);
    buffer_free(&words->picture);
}

/* What goes before that item of a list. */
static const char *joint(int place, int count, const char *first)
{
    return place == 0 ? first : place < count - 1 ? ", " : " and ";
}

static void describe_cup(const Room *room, Words *words)
{
    const Entrant *champion = cup_champion(room->cup);
    int players = room_count_players(room);
    buffer_printf(&words->title, "A cup in %s", room->name);
    if (champion)
        buffer_printf(&words->about, "%s is the champion. ", champion->person->name);
    else if (players)
        buffer_printf(&words->about, "%d %s in it. ", players, players > 1 ? "are" : "is");
    buffer_add_text(&words->about, "Everyone plays at once. Watch live, or join in.");
}

static void describe_game(const Room *room, Words *words)
{
    RunLabel label;
    table_credits(&room->table, &label);
    buffer_printf(&words->title, "%s in %s", table_game(&room->table)->title, room->name);
    for (int i = 0; i < label.name_count; i++)
        buffer_printf(&words->title, "%s%s", joint(i, label.name_count, ", with "), label.names[i]);
    buffer_printf(&words->about, "Watch live%s, in a browser or a terminal.",
                  room_takes_players(room) ? " or join in" : "");
}

static void describe_room(Errand *errand, const Room *room)
{
    Words words = {0};
    if (room->cup) {
        describe_cup(room, &words);
    } else if (room->settings.kind == ROOM_DEMO) {
        buffer_printf(&words.title, "%s, played by the autopilot", table_game(&room->table)->title);
        buffer_add_text(&words.about, "Watch live, and take over from any moment.");
    } else {
        describe_game(room, &words);
    }
    buffer_printf(&words.picture, "/room/%s.gif", room->name);
    add_tags(errand, &words);
}

static void add_moment(Buffer *text, int tick, int hz)
{
    if (hz)
        buffer_printf(text, "%d:%02d", tick / hz / 60, tick / hz % 60);
    else
        buffer_printf(text, "move %d", tick);
}

static void add_result(Buffer *text, const cJSON *row)
{
    const cJSON *scores = json_get(row, "scores");
    int count = cJSON_GetArraySize(scores);
    for (int i = 0; i < count; i++)
        buffer_printf(text, "%s%d", joint(i, count, count > 1 ? "Scores of " : "A score of "),
                      json_int_within(cJSON_GetArrayItem(scores, i), INT32_MIN, INT32_MAX, 0));
    buffer_add_text(text, " at ");
    add_moment(text, json_int(row, "length", 0), json_int(row, "hz", 0));
    buffer_add_text(text, ". Watch the replay, and take over from any moment.");
}

/* `row` is as a list of runs has it. */
static void describe_run(Errand *errand, const cJSON *row)
{
    const Game *game = games_find(json_text(row, "game", ""));
    const cJSON *names = json_get(row, "names");
    int count = cJSON_GetArraySize(names);
    char value[PARAMETER_SIZE];
    int tick;
    Words words = {0};
    if (!game)
        return;
    buffer_add_text(&words.title, game->title);
    buffer_printf(&words.picture, "/run/%s.gif?cover", json_text(row, "run", ""));
    if (subject_parameter(&errand->order, "tick", value) && parse_int(value, 0, INT32_MAX, &tick)) {
        tick = min_int(tick, json_int(row, "length", 0));
        buffer_add_text(&words.title, " at ");
        add_moment(&words.title, tick, json_int(row, "hz", 0));
        buffer_printf(&words.picture, "&tick=%d", tick);
    }
    for (int i = 0; i < count; i++) {
        const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(names, i));
        buffer_printf(&words.title, "%s%s", joint(i, count, ", played by "), name ? name : "?");
    }
    add_result(&words.about, row);
    add_tags(errand, &words);
}

typedef struct {
    Job job;
    Hub *hub;
    Errand *errand;
    Task reply;
    char id[ERRAND_NAME_SIZE];
    Buffer row; /* printed, since json_add_int's numbers can't be read back; or empty */
} RunLookup;

static void look_up(Job *job, Database *database)
{
    RunLookup *lookup = (RunLookup *)job;
    cJSON *rows = cJSON_CreateArray();
    run_lists_public(database, lookup->id, rows);
    if (rows->child)
        json_finish_line(&lookup->row, cJSON_DetachItemFromArray(rows, 0));
    cJSON_Delete(rows);
}

static void free_lookup(Job *job)
{
    buffer_free(&((RunLookup *)job)->row);
    free(job);
}

static void stop(Errand *errand)
{
    RunLookup *lookup = errand->work;
    agenda_cancel(&lookup->hub->agenda, &lookup->reply);
    job_abandon(&lookup->job);
}

static void on_found(Task *task)
{
    RunLookup *lookup = CONTAINER_OF(task, RunLookup, reply);
    Errand *errand = lookup->errand;
    cJSON *row = cJSON_Parse(buffer_text(&lookup->row));
    if (row)
        describe_run(errand, row);
    cJSON_Delete(row);
    errand_answer(errand, STATUS_OK);
    errand->answered(errand);
}

void tags_fetch(Hub *hub, Errand *errand)
{
    const ErrandOrder *order = &errand->order;
    const Room *room = order->is_room ? subject_find_room(hub, order->name) : NULL;
    if (room)
        describe_room(errand, room);
    if (order->is_room || !hub->store || !subject_is_open(hub)) {
        errand_answer(errand, STATUS_OK);
        return;
    }
    RunLookup *lookup = errand->work = must_alloc(sizeof *lookup);
    *lookup = (RunLookup){{look_up, .release = free_lookup, .payer.origin = order->origin},
                          hub,
                          errand,
                          .reply = {on_found, .payer = &lookup->job.payer}};
    memcpy(lookup->id, order->name, sizeof lookup->id);
    errand->stop = stop;
    job_await(&lookup->job, &hub->agenda, &lookup->reply);
    store_read(hub->store, &lookup->job);
}
