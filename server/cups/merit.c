#include "server/cups/merit.h"

#include "common/utf8.h"

#include <stdio.h>

/* A merit has up to three parts, the weightiest first. Each is under 2 to the power of 31. */
static int64_t combine(bool first, int64_t second, int64_t third)
{
    return ((int64_t)first << 62) + second * (1LL << 31) + third;
}

/* On the `turns` clock a move stands for its share of a second, however quick the bot. */
static int tenths_taken(const Cup *cup)
{
    return cup_settings(cup)->clock == CLOCK_TURNS
               ? 0
               : max_int(0, (int)(cup_now(cup) / (SECOND / 10)));
}

int64_t merit_of(const CupTable *table, const GameOutcome *outcome, int seat)
{
    const Game *game = table_game(&table->table);
    int score = outcome->scores[seat];
    if (game->low_score_wins && outcome->status == GAME_WON)
        return combine(true, INT32_MAX - tenths_taken(table->cup), INT32_MAX - score);
    if (table_seat_count(&table->table) > 1)
        return combine(outcome->winner == seat && !outcome->by_lot,
                       game->seats_come_back ? 0 : table->lasted[seat], score);
    return game->low_score_wins ? -outcome->distance : score;
}

Result merit_result(const CupTable *table, const GameOutcome *outcome, int seat)
{
    Result result = {true, merit_of(table, outcome, seat), .score = outcome->scores[seat]};
    int tenths = tenths_taken(table->cup);
    if (!table_game(&table->table)->low_score_wins)
        snprintf(result.text, sizeof result.text, "%d", result.score);
    else if (outcome->status != GAME_WON)
        snprintf(result.text, sizeof result.text, "%d to go", outcome->distance);
    else if (cup_settings(table->cup)->clock == CLOCK_TURNS)
        snprintf(result.text, sizeof result.text, "%d moves", result.score);
    else
        snprintf(result.text, sizeof result.text, "%d:%02d.%d", tenths / 600, tenths / 10 % 60,
                 tenths % 10);
    return result;
}

const char *merit_ordinal(int place, char text[RESULT_TEXT_SIZE])
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    bool is_regular = place % 10 >= COUNT_OF(endings) || place % 100 / 10 == 1;
    snprintf(text, RESULT_TEXT_SIZE, "%d%s", place, endings[is_regular ? 0 : place % 10]);
    return text;
}

int merit_short_name_size(const char *name, int most_columns)
{
    enum { MOST_BYTES = 64 };
    const char *end = name;
    const char *next = name;
    for (int columns = 0; *next; end = next) {
        columns += utf8_next_character(&next);
        if (columns > most_columns || next - name > MOST_BYTES)
            break;
    }
    return (int)(end - name);
}

static void say_round_place(const Standings *standings, const Entrant *entrant, Buffer *out)
{
    char text[RESULT_TEXT_SIZE];
    int place = entrant->round_place;
    bool is_tied = place < standings->played && standings->by_result[place]->round_place == place;
    buffer_printf(out, "%s%s", is_tied ? "tied " : "", merit_ordinal(place, text));
}

static void say_race(const Standings *standings, const Entrant *entrant, Buffer *out)
{
    enum { RIVAL_COLUMNS = 12 };
    int ahead = min_int(entrant->round_place - 1, standings->played);
    say_round_place(standings, entrant, out);
    buffer_printf(out, " of %d · best %s", max_int(standings->played, entrant->round_place),
                  entrant->result.text);
    if (ahead == 0)
        return;
    const Entrant *rival = standings->by_result[ahead - 1];
    buffer_printf(out, " · next: %.*s %s",
                  merit_short_name_size(rival->person->name, RIVAL_COLUMNS), rival->person->name,
                  rival->result.text);
}

void merit_say_standing(const Cup *cup, const Entrant *entrant, char text[STANDING_SIZE])
{
    char place[RESULT_TEXT_SIZE];
    Buffer line = {0};
    if (entrant->listed && cup->stage == CUP_ROUND)
        say_race(&cup->standings, entrant, &line);
    if (entrant->listed && entrant->result.played && cup->stage == CUP_BREAK) {
        say_round_place(&cup->standings, entrant, &line);
        buffer_printf(&line, " in the round, +%d · ", entrant->gained);
    }
    if (entrant->listed && !cup_is_playing(cup))
        buffer_printf(&line, "%s of %d with %d point%s", merit_ordinal(entrant->place, place),
                      cup->standings.count, entrant->points, entrant->points == 1 ? "" : "s");
    memset(text, 0, STANDING_SIZE);
    snprintf(text, STANDING_SIZE, "%s", buffer_text(&line));
    buffer_free(&line);
}
