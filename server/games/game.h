/* The contract between a game and the engine.
 *
 * A game is a pure function from state and input to the next state. Its state is one flat block of
 * integers: no pointers, floats, clock, I/O or globals. The engine copies that block to rewind and
 * to fork, so a game needs no code for either, and a run repeats exactly on any compiler. */
#pragma once

#include "common/canvas.h"
#include "common/json.h"
#include "server/games/cues.h"

enum {
    GAME_MAX_SEATS = CANVAS_MAX_FOCUS, /* each game says how many of them it has */
    GAME_MAX_OPTIONS = 8,
    GAME_MAX_ACTIONS = 8,
    GAME_MAX_KEYS = 4, /* per action */
    GAME_MAX_TAPS = 4, /* per seat and tick */
    GAME_TEXT_SIZE = 160,
    GAME_NO_WINNER = -1,
};

typedef enum { OPTION_INT, OPTION_BOOL, OPTION_TEXT } OptionType;

typedef struct {
    const char *name;
    OptionType type;
    int fallback, min, max; /* the default, and an OPTION_INT's range; text defaults to "" */
    const char *help;
} GameOption;

/* Chosen values, in the order of the game's options. A game has at most one OPTION_TEXT. */
typedef struct {
    int values[GAME_MAX_OPTIONS];
    bool given[GAME_MAX_OPTIONS]; /* by the player, rather than by default */
    char text[GAME_TEXT_SIZE];
} GameOptions;

typedef enum {
    ACTION_TAP,  /* arrives in SeatInput.taps, once for each time that its key goes down */
    ACTION_HOLD, /* a bit in SeatInput.held for as long as its key is down */
    ACTION_HINT, /* for turn-based games: the engine plays the autopilot's move in its place */
} ActionKind;

/* What a tap does to an ACTION_HOLD, for a player whose terminal can't say when keys come up. */
typedef enum {
    STICKY_STEP,   /* it holds the action for `step` ticks */
    STICKY_GO,     /* it holds it until the next tap of that key, or of the opposite one */
    STICKY_SWITCH, /* it turns it on or off. Quick taps leave it on */
} Sticky;

typedef struct {
    const char *label;
    const char *keys[GAME_MAX_KEYS]; /* in lower case; the first is the one to show */
    ActionKind kind;

    /* The rest is for ACTION_HOLD. */
    int axis; /* if not 0, actions with the same number are opposites */
    Sticky sticky;
    int step;
    /* From plain taps and auto-repeat, the engine guesses how long the key is down. */
    int nudge; /* ticks that a lone tap lasts */
    int coast; /* ticks that a repeating key stays down once another key has silenced its repeat */
} GameAction;

/* What one seat does in one tick. Actions go by their place in the game's list, in the database
 * too, and by their first key in replay files: a released game keeps both. */
typedef struct {
    uint8_t held;
    uint8_t tap_count;
    uint8_t taps[GAME_MAX_TAPS]; /* oldest first */
} SeatInput;

static inline bool input_holds(const SeatInput *input, int action)
{
    return input->held >> action & 1;
}

static inline void input_hold(SeatInput *input, int action)
{
    input->held |= (uint8_t)(1 << action);
}

static inline void input_tap(SeatInput *input, int action)
{
    if (input->tap_count < GAME_MAX_TAPS)
        input->taps[input->tap_count++] = (uint8_t)action;
}

typedef enum { GAME_PLAYING, GAME_WON, GAME_LOST } GameStatus;

typedef struct {
    GameStatus status;
    int winner;  /* of a contest between seats */
    bool by_lot; /* among equals. A cup goes by its points instead */
    int scores[GAME_MAX_SEATS];
    bool out[GAME_MAX_SEATS]; /* that seat has nothing to play for, unless it is brought back */
    /* Optional. The first falls with each CUE_HIT, and the second rises with each CUE_LEVEL. */
    int lives; /* of all seats together */
    int level;
    int ends_at; /* optional: the tick at which a contest's time is up */
    /* Optional, where the lowest score wins: how far it is from solved. A cup ranks by it. */
    int distance;
} GameOutcome;

typedef struct {
    const char *id;
    const char *title;
    const char *help;
    int rules; /* from 1. Any change to what a stored run would do takes a new Game with the next */
    int min_seats; /* optional. It is also the default, and more than one needs an autopilot */
    int max_seats;
    int demo_seats; /* if more than one makes a better show */
    bool low_score_wins;
    bool cooperative;     /* several seats are a team, and nobody beats anybody */
    bool seats_come_back; /* one that is out returns, unless the game ends first */
    /* Optional. While the OPTION_BOOL of this name is on, a team's seats are rivals, two at least.
     */
    const char *contest_option;
    GameOption options[GAME_MAX_OPTIONS]; /* both lists end at the first empty entry */
    GameAction actions[GAME_MAX_ACTIONS];
    /* Optional. Lines of commentary for cues to name, from 1. They may have the blanks {seat},
     * {by}, {score} and {level}. */
    const char *phrases[GAME_MAX_PHRASES];
    GameVoice voice; /* optional */
    size_t state_size;
    size_t pilot_size; /* of the autopilot's notes, if it keeps any */
    /* Optional. The percentage of its time for which the easy autopilot looks away, if not 10. */
    int easy_looks_away;

    /* Optional. Given values that are each in range, fills in the defaults that depend on other
     * options, or refuses. Settling the result again, with all of it given, changes nothing. */
    bool (*settle)(GameOptions *options, int seats, Problem *problem);
    /* Ticks a second, or 0 for a turn-based game. */
    int (*hz)(const GameOptions *options);

    /* `state` arrives zeroed. */
    void (*init)(void *state, const GameOptions *options, uint64_t seed, int seats);
    /* One tick, with an input per seat; never called once the game is over. A turn-based game gets
     * one tap at a time and returns false, having changed nothing, if that move is illegal. */
    bool (*step)(void *state, const SeatInput inputs[]);
    /* `outcome` arrives as playing, with no winner and no scores. */
    void (*outcome)(const void *state, GameOutcome *outcome);
    /* Optional. What happened in the last tick, as kept in the state. It has every score, hit,
     * out, back and level that `outcome` shows. Without it, the engine works out those five. */
    const Cues *(*cues)(const void *state);

    /* Starts with canvas_reset, at the same size throughout a run. */
    void (*draw)(const void *state, Canvas *canvas);
    /* Optional. Adds to that picture while the game waits for its first key. */
    void (*draw_ready)(const void *state, Canvas *canvas);
    /* Optional. Adds that seat's player to the picture of another run with the same setup. It uses
     * COLOUR_GHOST, and glyphs that no real player has. Without it, a marker shows the focus. */
    void (*draw_ghost)(const void *state, int seat, Canvas *canvas);
    /* Optional. The taps that a click on that cell of the picture stands for, if any. */
    void (*click)(const void *state, Point cell, SeatInput *input);
    /* Optional. Says the picture in sentences, for a screen reader. It suits a turn-based game. */
    void (*put_in_words)(const void *state, Buffer *out);
    /* Adds the same fields every time: what is absent is null. */
    void (*describe)(const void *state, cJSON *fields);

    /* Optional. Chooses a seat's next input, which arrives empty. A call should take well under a
     * millisecond: to think for longer, return false and be asked again. `notes` is the seat's own
     * pilot_size bytes, zeroed at first. It is not part of the run, and since the last call the
     * state may have changed in any way. In a turn-based game it taps nothing out of turn. */
    bool (*autopilot)(const void *state, int seat, void *notes, SeatInput *input);
} Game;

static inline bool game_is_made_a_contest(const Game *game, const GameOptions *options)
{
    for (int i = 0; game->contest_option && i < GAME_MAX_OPTIONS; i++)
        if (options->values[i] && strcmp(game->options[i].name, game->contest_option) == 0)
            return true;
    return false;
}

static inline bool game_is_cooperative(const Game *game, const GameOptions *options)
{
    return game->cooperative && !game_is_made_a_contest(game, options);
}

static inline int game_min_seats(const Game *game, const GameOptions *options)
{
    return max_int(game->min_seats, game_is_made_a_contest(game, options) ? 2 : 1);
}

/* Where fewer is better, what the autopilot takes from the same start is the par. */
static inline bool game_has_par(const Game *game)
{
    return game->low_score_wins && game->autopilot;
}
