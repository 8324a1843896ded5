/* What is told about a run, beside what happened in it: above all, who played which seat. */
#pragma once

#include "proto/protocol.h"

enum { MAX_RUN_NAMES = 2 * MAX_SEATS };

/* How many names a run keeps: enough for every seat to have changed hands. */
static inline int label_most_names(int seats)
{
    enum { WITH_FEW_SEATS = 8 };
    return max_int(WITH_FEW_SEATS, 2 * seats);
}

/* A zeroed one says that nobody knows who had the seat. */
typedef struct {
    uint8_t places[MAX_RUN_NAMES]; /* among the run's names, the first to play first */
    int count;
    bool autopilot; /* it had the seat at the end */
} LabelSeat;

typedef struct {
    char names[MAX_RUN_NAMES][NAME_SIZE];
    int name_count;
    LabelSeat seats[MAX_SEATS];
    unsigned marks;
    int64_t time; /* when it ended or was saved, in Unix seconds */
} RunLabel;

/* Does nothing if the seat has that name already, or the run has no such name. */
void label_seat(RunLabel *label, int seat, int place);
/* The first to have played that seat, or NULL. */
const char *label_name_at(const RunLabel *label, int seat);
/* What to call a seat that has won: a name, "the team" or "the autopilot"; or NULL if unknown. */
const char *label_winner_at(const RunLabel *label, int seat);
/* Fills in the names for a canvas, and returns them; or NULL if the board is drawn without any. */
const char *const *label_board_names(const RunLabel *label, int seats,
                                     const char *names[MAX_SEATS]);

/* README.md describes both. */
cJSON *label_names_to_json(const RunLabel *label);
cJSON *label_seating_to_json(const RunLabel *label, int seats);
/* Whether a reader would work that out from the names and marks alone. */
bool label_seating_follows(const RunLabel *label, int seats);
/* Takes what is valid of those two, for a label that has its marks. Without a `seating`, it seats
 * only those whose seats follow from the rest. */
void label_read_players(RunLabel *label, int seats, const cJSON *names, const cJSON *seating);
