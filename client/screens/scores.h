/* What scores.c and scores_view.c share. */
#pragma once

#include "client/screens/screen.h"

enum {
    SCORES_MAX_HEIGHT = 32,
    OWN_TAB = -1, /* what protocol_find_word gives for no board; the others index board_names */
    BRANCHES_TAB = -2, /* these two stand alone */
    ROUNDS_TAB = -3,
};

typedef struct {
    Screen screen;
    const cJSON *game;
    int tab;
    bool every_game; /* the own runs aren't only that game's */
    bool chosen;     /* by the player, so the game stays even if it has no runs */
    cJSON *record;   /* the reply to `progress`, for the own runs */
    cJSON *runs;
    bool asking, more;
    Problem refusal;
    int selected, first;
    int days_ago;           /* of the daily board */
    char latest[NAME_SIZE]; /* the run that the player has just finished, or "" */
} Scores;

const cJSON *scores_selection(const Scores *scores);
/* The newest version of the game that is shown. */
const cJSON *scores_newest_rules(const Scores *scores);
bool scores_is_latest(const Scores *scores, const cJSON *run);
/* The daily board's day; or NULL for today. */
const char *scores_day(const Scores *scores, char day[DAY_SIZE]);
void scores_click_tab(Screen *screen, int tab);
void scores_click_run(Screen *screen, int row);

void scores_view_draw(Screen *screen, Area whole);
