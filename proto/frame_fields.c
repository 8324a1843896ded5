#include "proto/frame_fields.h"

#include <limits.h>
#include <stdio.h>

/* Generous bounds, chosen so that a client's arithmetic on these numbers can't overflow. */
enum { MAX_TICK = 100 * MAX_RUN_TICKS, MAX_HZ = 1000 };

#define VALUE(Type) ((Type *)((char *)info + field->offset))

static void write_item(Buffer *out, cJSON *item)
{
    json_print(out, item);
    cJSON_Delete(item);
}

static void write_int(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    buffer_add_int(out, *VALUE(int));
}

static void read_int(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    *VALUE(int) = json_int_within(item, 0, field->most, *VALUE(int));
}

static void write_speed(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    write_item(out, cJSON_CreateNumber(*VALUE(int) / (double)NORMAL_SPEED));
}

static void read_speed(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    *VALUE(int) = protocol_speed_from_json(item);
}

static void write_word(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    json_print_text(out, field->words[*VALUE(int)]);
}

static void read_word(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    int index = protocol_find_word(field->words, cJSON_GetStringValue(item));
    *VALUE(int) = index < 0 ? *VALUE(int) : index;
}

static void write_board(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    write_item(out, info->board == NO_BOARD ? cJSON_CreateNull()
                                            : cJSON_CreateString(field->words[info->board]));
}

static void read_board(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    info->board = protocol_find_word(field->words, cJSON_GetStringValue(item));
}

static void write_flag(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    buffer_add_text(out, *VALUE(bool) ? "true" : "false");
}

static void read_flag(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    *VALUE(bool) = cJSON_IsTrue(item);
}

static void write_seat(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    write_item(out, protocol_seat_to_json(*VALUE(int)));
}

static void read_seat(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    *VALUE(int) = json_int_within(item, 0, MAX_SEATS - 1, NO_SEAT);
}

/* A bit for each seat. */
static void write_seats(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    cJSON *seats = cJSON_CreateArray();
    for (int seat = 0; seat < info->seats; seat++)
        if (*VALUE(unsigned) >> seat & 1)
            cJSON_AddItemToArray(seats, json_new_int(seat));
    write_item(out, seats);
}

static void read_seats(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    *VALUE(unsigned) = 0;
    for (const cJSON *seat = json_first(item); seat; seat = seat->next)
        *VALUE(unsigned) |= 1U << json_int_within(seat, 0, MAX_SEATS - 1, MAX_SEATS);
}

static void write_scores(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    write_item(out, json_new_ints(info->scores, *VALUE(int)));
}

static void read_scores(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    memset(VALUE(char), 0, field->size);
    for (item = json_first(item); item && info->seats < MAX_SEATS; item = item->next)
        info->scores[info->seats++] = json_int_within(item, INT_MIN, INT_MAX, 0);
}

static void write_marks(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    write_item(out, protocol_words_to_json(field->words, *VALUE(unsigned)));
}

static void read_marks(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    *VALUE(unsigned) = protocol_words_from_json(field->words, item);
}

static void write_votes(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    const Votes *votes = VALUE(Votes);
    cJSON *seats = votes->seat_count ? cJSON_CreateArray() : cJSON_CreateNull();
    for (const VoteCount *seat = votes->seats; seat < votes->seats + votes->seat_count; seat++) {
        cJSON *counts = json_append_object(seats);
        for (int i = 0; i < MAX_VOTED_KEYS && seat->keys[i].count; i++)
            json_add_int(counts, seat->keys[i].key, seat->keys[i].count);
    }
    write_item(out, seats);
}

static void read_votes(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    Votes *votes = memset(VALUE(Votes), 0, field->size);
    for (item = json_first(item); item && votes->seat_count < MAX_SEATS; item = item->next) {
        VoteCount *seat = &votes->seats[votes->seat_count++];
        const cJSON *count = cJSON_IsObject(item) ? item->child : NULL;
        for (int i = 0; count && i < MAX_VOTED_KEYS; i++, count = count->next) {
            snprintf(seat->keys[i].key, KEY_SIZE, "%s", count->string);
            seat->keys[i].count = json_int_within(count, 0, INT_MAX / MAX_VOTED_KEYS, 0);
        }
    }
}

static void write_ticks(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    int count = 0;
    while (count < MAX_LATEST_TICKS && VALUE(int)[count])
        count++;
    write_item(out, json_new_ints(VALUE(int), count));
}

static void read_ticks(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    item = json_first(item);
    for (int i = 0; i < MAX_LATEST_TICKS; i++, item = item ? item->next : NULL)
        VALUE(int)[i] = json_int_within(item, 0, MAX_TICK, 0);
}

static void write_cues(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    const LatestCues *cues = VALUE(LatestCues);
    buffer_add_char(out, '[');
    for (const TimedCue *cue = cues->list; cue < cues->list + cues->count; cue++) {
        buffer_add_text(out, cue > cues->list ? ",[" : "[");
        buffer_add_int(out, cue->tick);
        buffer_add_char(out, ',');
        json_print_text(out, cue_names[cue->kind]);
        buffer_add_char(out, ',');
        if (cue->seat == NO_SEAT)
            buffer_add_text(out, "null");
        else
            buffer_add_int(out, cue->seat);
        buffer_add_char(out, ']');
    }
    buffer_add_char(out, ']');
}

static void read_cues(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    LatestCues *cues = memset(VALUE(LatestCues), 0, field->size);
    for (item = json_first(item); item && cues->count < MAX_LATEST_CUES; item = item->next) {
        int tick = json_int_within(json_first(item), 0, MAX_TICK, 0);
        int kind = protocol_find_word(cue_names, cJSON_GetStringValue(cJSON_GetArrayItem(item, 1)));
        int seat = json_int_within(cJSON_GetArrayItem(item, 2), 0, MAX_SEATS - 1, NO_SEAT);
        if (kind >= 0)
            cues->list[cues->count++] = (TimedCue){tick, (int16_t)kind, (int16_t)seat};
    }
}

static void write_text(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    if (*VALUE(char))
        json_print_text(out, VALUE(char));
    else
        buffer_add_text(out, "null");
}

static void read_text(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    memset(VALUE(char), 0, field->size);
    snprintf(VALUE(char), field->size, "%s", cJSON_IsString(item) ? item->valuestring : "");
}

static void write_ghost(const FrameField *field, const FrameInfo *info, Buffer *out)
{
    cJSON *ghost = *VALUE(char) ? cJSON_CreateObject() : cJSON_CreateNull();
    if (info->ghost[0]) {
        json_add_text(ghost, "name", info->ghost);
        json_add_int(ghost, "score", info->ghost_score);
    }
    write_item(out, ghost);
}

static void read_ghost(const FrameField *field, FrameInfo *info, const cJSON *item)
{
    memset(VALUE(char), 0, field->size);
    snprintf(info->ghost, sizeof info->ghost, "%s", json_text(item, "name", ""));
    info->ghost_score = json_int(item, "score", 0);
}

#define END_OF(member) (offsetof(FrameInfo, member) + sizeof((FrameInfo *)0)->member)
#define SPAN(name, first, last, kind)                                                              \
    name, offsetof(FrameInfo, first), END_OF(last) - offsetof(FrameInfo, first), write_##kind,     \
        .read = read_##kind
#define FIELD(member, kind) SPAN(#member, member, member, kind)

const FrameField frame_fields[] = {
    {FIELD(tick, int), .most = MAX_TICK},
    {FIELD(length, int), .most = MAX_TICK},
    {FIELD(hz, int), .most = MAX_HZ},
    {FIELD(status, word), .words = status_names},
    {FIELD(winner, seat)},
    {FIELD(phase, word), .words = phase_names},
    {FIELD(mode, word), .words = mode_names},
    {FIELD(lead_in, flag)},
    {SPAN("scores", seats, scores, scores)},
    {FIELD(marks, marks), .words = mark_names},
    {FIELD(board, board), .words = board_names},
    {FIELD(votes, votes)},
    {FIELD(countdown, int), .most = MAX_COUNTDOWN, .optional = true},
    {FIELD(out, seats), .optional = true},
    {FIELD(vote_seconds, int), .most = MAX_VOTE_MS, .optional = true},
    {FIELD(running_votes, votes), .optional = true},
    {FIELD(cues, cues), .optional = true},
    {FIELD(commentary, text), .optional = true},
    {FIELD(deaths, ticks), .optional = true},
    {FIELD(levels, ticks), .optional = true},
    {FIELD(highlights, ticks), .optional = true},
    {FIELD(parent_tick, int), .most = MAX_TICK, .optional = true},
    {FIELD(played_ms, int), .most = INT_MAX, .optional = true},
    {FIELD(par, int), .most = MAX_TICK, .optional = true},
    {SPAN("ghost", ghost, ghost_score, ghost), .optional = true},
    {FIELD(speed, speed), .optional = true},
    {FIELD(again, flag), .optional = true},
    {FIELD(seconds_left, int), .most = MAX_CUP_SECONDS, .optional = true},
    {FIELD(showing, text), .optional = true},
    {FIELD(showing_name, text), .optional = true},
    {FIELD(place, int), .most = INT_MAX, .optional = true},
    {FIELD(standing, text), .optional = true},
    {.name = NULL},
};
