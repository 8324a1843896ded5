#include "server/history/replay.h"

#include "common/lines.h"
#include "server/games/options.h"

#include <errno.h>
#include <string.h>

enum { MAX_LINE_BYTES = 8192, CHUNK_BYTES = 16384 };

typedef struct {
    Replay replay;
    Playhead head;               /* has no state until the header is read */
    SeatInput inputs[MAX_SEATS]; /* for the tick after the playhead */
    int last_input;              /* as tick * MAX_SEATS + seat: inputs come in that order */
    uint64_t sum;
    bool finished;
    Buffer spread;   /* an object that a pretty-printer has spread over several lines */
    int spread_from; /* the line on which it began */
    Problem *problem;
} Reader;

static bool read_header(Reader *reader, const cJSON *line)
{
    int format = json_int(line, "format", 0);
    if (format > REPLAY_FORMAT)
        return problem_set(reader->problem, "format %d is from a newer version of arcade", format);
    if (format < 1)
        return problem_set(reader->problem, "this is not a replay file: it has no 'format'");
    Setup setup;
    if (!setup_from_json(&setup, line, reader->problem))
        return false;
    RunLabel *label = &reader->replay.label;
    label->marks = protocol_words_from_json(mark_names, json_get(line, "marks"));
    label_read_players(label, setup.seats, json_get(line, "names"), json_get(line, "seating"));
    label->time = json_int64(line, "time", 0);
    timeline_init(&reader->replay.timeline, &setup);
    playhead_init(&reader->head, &reader->replay.timeline);
    return true;
}

static bool play_to(Reader *reader, int tick)
{
    Timeline *timeline = &reader->replay.timeline;
    while (reader->head.tick < tick) {
        if (timeline_outcome(timeline, &reader->head).status != GAME_PLAYING)
            return problem_set(reader->problem, "the game was over at tick %d already",
                               reader->head.tick);
        if (!timeline_record(timeline, &reader->head, reader->inputs))
            return problem_set(reader->problem, "tick %d has no legal move", reader->head.tick + 1);
        for (int seat = 0; seat < MAX_SEATS; seat++)
            reader->inputs[seat].tap_count = 0;
    }
    return true;
}

static bool read_tick(Reader *reader, const cJSON *line, const char *name, int *tick)
{
    int64_t number = json_int64(line, name, -1);
    if (number > MAX_RUN_TICKS)
        return problem_set(reader->problem, "too long: a run has at most %d ticks", MAX_RUN_TICKS);
    if (number < reader->last_input / MAX_SEATS || number < reader->head.tick)
        return problem_set(reader->problem, "'%s' is missing or out of order", name);
    *tick = (int)number;
    return true;
}

static bool read_keys(Reader *reader, const cJSON *keys, ActionKind kind, SeatInput *input)
{
    const Game *game = reader->replay.timeline.setup.game;
    const cJSON *item;
    cJSON_ArrayForEach (item, keys) {
        const char *key = cJSON_IsString(item) ? item->valuestring : "";
        int action = game_find_action(game, key);
        if (action == NO_ACTION || game->actions[action].kind != kind)
            return problem_set(reader->problem, "%s has no key '%.20s' to %s", game->id, key,
                               kind == ACTION_HOLD ? "hold" : "tap");
        if (kind == ACTION_HOLD)
            input_hold(input, action);
        else
            input_tap(input, action);
    }
    return true;
}

static bool read_input(Reader *reader, const cJSON *line)
{
    int tick = 0;
    int seat = json_int(line, "seat", 0);
    if (!read_tick(reader, line, "tick", &tick))
        return false;
    if (seat < 0 || seat >= reader->replay.timeline.setup.seats)
        return problem_set(reader->problem, "there is no seat %d", seat);
    if (tick == reader->head.tick || tick * MAX_SEATS + seat <= reader->last_input)
        return problem_set(reader->problem, "'tick' is out of order");
    reader->last_input = tick * MAX_SEATS + seat;
    if (!play_to(reader, tick - 1))
        return false;
    SeatInput *input = &reader->inputs[seat];
    *input = (SeatInput){0};
    return read_keys(reader, json_get(line, "hold"), ACTION_HOLD, input) &&
           read_keys(reader, json_get(line, "tap"), ACTION_TAP, input);
}

/* Takes `actual`, and compares it as printed. */
static bool check_claim(Reader *reader, const cJSON *line, const char *name, cJSON *actual)
{
    Buffer claimed = {0};
    Buffer found = {0};
    json_print(&claimed, json_get(line, name));
    json_print(&found, actual);
    bool same = strcmp(claimed.bytes, found.bytes) == 0;
    if (!same)
        problem_set(reader->problem, "it claims %s %.60s, but playing it gives %s", name,
                    claimed.bytes, found.bytes);
    buffer_free(&claimed);
    buffer_free(&found);
    cJSON_Delete(actual);
    return same;
}

static bool read_claim(Reader *reader, const cJSON *line, bool last)
{
    const Timeline *timeline = &reader->replay.timeline;
    int tick = 0;
    if (!read_tick(reader, line, last ? "length" : "checkpoint", &tick) || !play_to(reader, tick))
        return false;
    GameOutcome outcome = timeline_outcome(timeline, &reader->head);
    if (!check_claim(reader, line, "scores", json_new_ints(outcome.scores, timeline->setup.seats)))
        return false;
    reader->finished = last;
    const char *result = status_names[outcome_status(&outcome)];
    return !last || (check_claim(reader, line, "result", cJSON_CreateString(result)) &&
                     check_claim(reader, line, "winner", protocol_seat_to_json(outcome.winner)));
}

static void move_to_end(cJSON *object, const char *name)
{
    cJSON *field =
        cJSON_IsObject(object) ? cJSON_DetachItemFromObjectCaseSensitive(object, name) : NULL;
    if (field)
        cJSON_AddItemToObject(object, name, field);
}

/* A sum covers a line's fields in the order that they were written in, which tools may change. */
static void restore_order(cJSON *line, const Game *game)
{
    static const char *const order[] = {"format", "game",       "rules",   "seed",  "options",
                                        "seats",  "names",      "seating", "marks", "time",
                                        "tick",   "seat",       "hold",    "tap",   "result",
                                        "length", "checkpoint", "scores",  "winner"};
    for (int i = 0; i < COUNT_OF(order); i++)
        move_to_end(line, order[i]);
    for (int i = 0; i < game_option_count(game); i++)
        move_to_end(json_get(line, "options"), game->options[i].name);
}

static bool has_sum(Reader *reader, const cJSON *line, const cJSON *claimed)
{
    char sum[REPLAY_SUM_SIZE];
    uint64_t running = reader->sum;
    replay_sum(&running, line, sum);
    if (!cJSON_IsString(claimed) || strcmp(claimed->valuestring, sum) != 0)
        return false;
    reader->sum = running;
    return true;
}

static bool check_sum(Reader *reader, cJSON *line)
{
    cJSON *claimed = cJSON_DetachItemFromObjectCaseSensitive(line, "sum");
    bool same = has_sum(reader, line, claimed);
    if (!same) {
        restore_order(line, reader->replay.timeline.setup.game);
        same = has_sum(reader, line, claimed);
    }
    cJSON_Delete(claimed);
    return same || problem_set(reader->problem, "wrong checksum: this line was edited, or the "
                                                "one before it is missing");
}

static bool read_fields(Reader *reader, const cJSON *line)
{
    if (!reader->head.state)
        return read_header(reader, line);
    if (json_get(line, "result") || json_get(line, "checkpoint"))
        return read_claim(reader, line, json_get(line, "result"));
    return read_input(reader, line);
}

static bool read_line(Reader *reader, Line text)
{
    if (reader->finished)
        return problem_set(reader->problem, "there is more after the result");
    JsonError error;
    cJSON *line = json_parse(text.text, text.size, MAX_JSON_DEPTH, &error);
    bool good = false;
    if (cJSON_IsObject(line))
        good = read_fields(reader, line) && check_sum(reader, line);
    else if (!reader->head.state && text.size > 4 && memcmp(text.text, "GIF8", 4) == 0)
        problem_set(reader->problem, "this is a GIF, not a replay file");
    else if (error == JSON_BAD_UTF8)
        problem_set(reader->problem, "this is not UTF-8; save the file as UTF-8 text");
    else if (reader->head.state)
        problem_set(reader->problem, "this is not a JSON object: the file is damaged or cut short");
    else
        problem_set(reader->problem, "this is not a replay file, or it is cut short");
    cJSON_Delete(line);
    return good;
}

/* `jq` puts an object's braces on lines of their own, and indents all between them. */
static bool gather_line(Reader *reader, Line line, int number)
{
    Buffer *spread = &reader->spread;
    if (spread->size == 0 && strcmp(line.text + strspn(line.text, " \t"), "{") != 0)
        return read_line(reader, line);
    if (spread->size == 0)
        reader->spread_from = number;
    buffer_add(spread, line.text, line.size);
    if (spread->size > MAX_LINE_BYTES)
        return problem_set(reader->problem, "the object that begins here is too long");
    if (line.text[0] != '}')
        return true;
    if (!read_line(reader, (Line){spread->bytes, spread->size}))
        return false;
    buffer_free(spread);
    return true;
}

/* Makes each CR, LF or CRLF one LF, and returns the new size. */
static size_t unify_line_endings(char *chunk, size_t size, bool *after_return)
{
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        char byte = chunk[i];
        if (byte != '\n' || !*after_return)
            chunk[kept++] = byte == '\r' ? '\n' : byte;
        *after_return = byte == '\r';
    }
    return kept;
}

static bool read_ready_lines(Reader *reader, LineReader *lines)
{
    Line line;
    LineStatus status;
    while ((status = lines_next(lines, &line)) == LINE_READY)
        if (!gather_line(reader, line, lines->number))
            return false;
    return status == LINE_INCOMPLETE || problem_set(reader->problem, "the line is too long");
}

static bool read_file(Reader *reader, FILE *file, LineReader *lines, ReplayProgress *progress,
                      void *context)
{
    char chunk[CHUNK_BYTES];
    size_t total = 0;
    bool after_return = false;
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        lines_feed(lines, chunk, unify_line_endings(chunk, size, &after_return));
        total += size;
        if (!read_ready_lines(reader, lines))
            return false;
        if (progress)
            progress(context, total);
    }
    if (ferror(file))
        return problem_set(reader->problem, "%s", strerror(errno));
    if (lines->pending.size > lines->start)
        lines_feed(lines, "\n", 1);
    if (!read_ready_lines(reader, lines))
        return false;
    if (reader->spread.size)
        return problem_set(reader->problem, "cut short: this object has no end");
    return reader->finished ||
           problem_set(reader->problem, reader->head.state ? "cut short: the result is missing"
                                                           : "the file is empty");
}

bool replay_read(FILE *file, Replay *replay, ReplayProgress *progress, void *context,
                 Problem *problem)
{
    Problem cause;
    Reader reader = {.problem = &cause};
    LineReader lines = {.limit = MAX_LINE_BYTES};
    bool good = read_file(&reader, file, &lines, progress, context);
    if (good) {
        *replay = reader.replay;
    } else {
        problem_set(problem, "line %d: %s",
                    reader.spread.size ? reader.spread_from : max_int(1, lines.number), cause.text);
        timeline_free(&reader.replay.timeline);
    }
    playhead_free(&reader.head);
    buffer_free(&reader.spread);
    lines_free(&lines);
    return good;
}
