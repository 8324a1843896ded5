#include "server/history/replay.h"

#include "common/rng.h"
#include "server/games/options.h"

enum { TICKS_BETWEEN_CHECKPOINTS = 600 };

void replay_sum(uint64_t *running, const cJSON *line, char sum[REPLAY_SUM_SIZE])
{
    Buffer text = {0};
    json_print(&text, line);
    *running = rng_next(&(Rng){*running ^ rng_seed_from_text(buffer_text(&text))});
    snprintf(sum, REPLAY_SUM_SIZE, "%08x", (unsigned)(*running & UINT32_MAX));
    buffer_free(&text);
}

static void write_line(ReplayWriter *writer, cJSON *line, Buffer *out)
{
    char sum[REPLAY_SUM_SIZE];
    replay_sum(&writer->sum, line, sum);
    json_add_text(line, "sum", sum);
    json_finish_line(out, line);
}

static void write_header(ReplayWriter *writer, const RunLabel *label, Buffer *out)
{
    cJSON *line = cJSON_CreateObject();
    json_add_int(line, "format", REPLAY_FORMAT);
    setup_to_json(&writer->timeline->setup, line);
    cJSON_AddItemToObject(line, "names", label_names_to_json(label));
    int seats = writer->timeline->setup.seats;
    if (seats > 1 && !label_seating_follows(label, seats))
        cJSON_AddItemToObject(line, "seating", label_seating_to_json(label, seats));
    cJSON_AddItemToObject(line, "marks", protocol_words_to_json(mark_names, label->marks));
    json_add_int(line, "time", label->time);
    write_line(writer, line, out);
}

static void add_key(cJSON *line, const char *list, const GameAction *action)
{
    cJSON *keys = json_get(line, list);
    cJSON_AddItemToArray(keys ? keys : cJSON_AddArrayToObject(line, list),
                         cJSON_CreateString(action->keys[0]));
}

static void write_input(ReplayWriter *writer, int tick, int seat, Buffer *out)
{
    const Game *game = writer->timeline->setup.game;
    SeatInput input = timeline_input(writer->timeline, tick, seat);
    int held_before = tick > 1 ? timeline_input(writer->timeline, tick - 1, seat).held : 0;
    if (input.held == held_before && input.tap_count == 0)
        return;
    cJSON *line = cJSON_CreateObject();
    json_add_int(line, "tick", tick);
    if (seat > 0)
        json_add_int(line, "seat", seat);
    for (int action = 0; action < game_action_count(game); action++)
        if (input_holds(&input, action))
            add_key(line, "hold", &game->actions[action]);
    for (int i = 0; i < input.tap_count; i++)
        add_key(line, "tap", &game->actions[input.taps[i]]);
    write_line(writer, line, out);
}

static void write_claim(ReplayWriter *writer, bool last, Buffer *out)
{
    const Playhead *head = &writer->head;
    GameOutcome outcome = timeline_outcome(writer->timeline, head);
    cJSON *line = cJSON_CreateObject();
    if (last)
        json_add_text(line, "result", status_names[outcome_status(&outcome)]);
    json_add_int(line, last ? "length" : "checkpoint", head->tick);
    cJSON_AddItemToObject(line, "scores",
                          json_new_ints(outcome.scores, writer->timeline->setup.seats));
    if (last)
        cJSON_AddItemToObject(line, "winner", protocol_seat_to_json(outcome.winner));
    write_line(writer, line, out);
}

void replay_writer_begin(ReplayWriter *writer, const Timeline *timeline, const RunLabel *label,
                         Buffer *out)
{
    *writer = (ReplayWriter){.timeline = timeline};
    playhead_init(&writer->head, writer->timeline);
    write_header(writer, label, out);
}

bool replay_writer_add(ReplayWriter *writer, int ticks, Buffer *out)
{
    const Timeline *timeline = writer->timeline;
    Playhead *head = &writer->head;
    for (; ticks > 0 && head->tick < timeline->log.length; ticks--) {
        if (timeline_outcome(timeline, head).status != GAME_PLAYING ||
            !timeline_advance(timeline, head))
            return false;
        for (int seat = 0; seat < timeline->setup.seats; seat++)
            write_input(writer, head->tick, seat, out);
        if (head->tick % TICKS_BETWEEN_CHECKPOINTS == 0)
            write_claim(writer, false, out);
    }
    writer->finished = head->tick == timeline->log.length;
    if (writer->finished)
        write_claim(writer, true, out);
    return true;
}

void replay_writer_free(ReplayWriter *writer)
{
    playhead_free(&writer->head);
}
