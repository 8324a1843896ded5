/* What scores.c and scores_view.c share. */
#pragma once

#include "client/screens/screen.h"

enum { SCORES_MAX_HEIGHT = 32, SCORES_TYPE_AHEAD = 8, OWN_TAB = -1 };

/* The last two stand alone, without tabs. */
typedef enum { LIST_BOARD, LIST_OWN, LIST_BRANCHES, LIST_ROUNDS } ScoresList;

typedef struct {
    Screen screen;
    const cJSON *game; /* by its newest rules */
    ScoresList list;
    cJSON *wanted; /* the board, as runs_boards_request takes it */
    cJSON *boards; /* the last reply to `boards` for this game, or NULL */
    bool answered; /* that reply is about the board wanted */
    /* Keys that came before it, and whose meaning depends on it. */
    uint32_t typed[SCORES_TYPE_AHEAD];
    int typed_count;
    bool from_room;  /* and the player hasn't moved on from the room's board */
    bool every_game; /* the own runs aren't only that game's */
    bool chosen;     /* by the player, so the game stays even if it has no runs */
    cJSON *record;   /* the reply to `progress`, for the own runs */
    cJSON *runs;
    bool asking, more;
    Problem refusal;
    int selected, first;
    char latest[NAME_SIZE]; /* the run that the player has just finished, or "" */
    char sought[NAME_SIZE]; /* the run to select once there are rows, or "" */
} Scores;

const cJSON *scores_selection(const Scores *scores);
bool scores_is_latest(const Scores *scores, const cJSON *run);
/* What the server says of the board that is shown; or NULL. */
const cJSON *scores_shown(const Scores *scores);

/* Each of the server's groups of boards is a tab, and a filter chooses among a group's boards. */
typedef struct {
    int tab;             /* or OWN_TAB */
    const cJSON *boards; /* of that group, or NULL */
    int board;
} ScoresPlace;

ScoresPlace scores_place(const Scores *scores);
void scores_click_tab(Screen *screen, int tab);
void scores_click_filter(Screen *screen, int board);
void scores_click_run(Screen *screen, int row);

void scores_view_draw(Screen *screen, Area whole);
