/* A screen, and the stack of them that is the app. */
#pragma once

#include "client/link/client_state.h"
#include "client/screens/hotspots.h"
#include "client/terminal/keymap.h"
#include "client/terminal/terminal.h"

enum { APP_MAX_SCREENS = 8, TOAST_SIZE = NAME_SIZE + CHAT_TEXT_SIZE + 2 };

typedef struct App App;

enum { BINDING_MAX_KEYS = 3 };

/* One row of a screen's keys. It drives the key, the line of hints and the help alike. */
typedef struct {
    uint32_t keys[BINDING_MAX_KEYS];
    void (*run)(Screen *screen);
    bool (*applies)(const Screen *screen); /* NULL for always */
    const char *shown;                     /* how its keys are written */
    const char *hint;                      /* NULL to stay off the line of hints */
    const char *help;                      /* NULL to stay out of the help */
} Binding;

/* Every function may be NULL. */
typedef struct {
    size_t size;             /* of the struct that begins with the Screen */
    bool dialog;             /* the screens beneath show round it */
    bool rebindable;         /* the user's keymap applies */
    const Binding *bindings; /* ending with an empty one; the first that applies is run */
    /* The keys, pasted text and mouse reports that no binding or hotspot took. */
    void (*input)(Screen *screen, const Input *input);
    /* Gets all but the last row. */
    void (*draw)(Screen *screen, Area area);
    /* Draws the last row, for the top screen. Without it, that shows a toast or else the hints. */
    void (*draw_footer)(Screen *screen, Area row);
    void (*event)(Screen *screen, const char *type, const cJSON *event);
    /* The time given to screen_wake_in has passed. */
    void (*wake)(Screen *screen);
    /* The picture is drawn: its layout, and what the user has selected, are known. */
    void (*drawn)(Screen *screen);
    /* Whether closing it, for a game that starts beneath, loses nothing. Without this, that is so
     * unless it has `input`. */
    bool (*may_close)(const Screen *screen);
    /* The screen above it closed. */
    void (*revealed)(Screen *screen);
    void (*release)(Screen *screen);
} ScreenType;

struct Screen {
    const ScreenType *type;
    App *app;
    ClientState *client;
    uv_timer_t timer;
    void (*waiting)(Screen *screen); /* for a request to succeed; it takes no keys meanwhile */
};

/* A key or a click, and where it went. */
typedef struct {
    Input input;
    uint64_t at, repeated_at;
    const Screen *screen; /* only to compare */
    int rooms_entered;
} LastPress;

struct App {
    ClientState *client;
    Terminal terminal;
    Screen *screens[APP_MAX_SCREENS];
    int depth;
    uv_prepare_t painter;
    bool stale;
    int shown_lag;
    const Keymap *keymap;
    const char *friend_name; /* whom the big screen follows, or NULL */
    ControlStyle controls;   /* the keymap's, until the menu changes it */
    Hotspots hotspots;       /* of the top screen, as last drawn */
    uint64_t attended_at;    /* when the user last did something */
    bool blurred;
    bool left_cup;       /* `way_back` leads to one */
    unsigned modifiers;  /* of the key whose binding is running */
    uint64_t key_gap_ms; /* since that same key came last, if no other came between */
    char toast[TOAST_SIZE];
    Pen toast_pen;
    uv_timer_t toast_timer;

    LastPress last_press;
    cJSON *way_back; /* the `join` for the room that we left to see one of its runs */
    cJSON *asked;    /* the last request, kept until we know that it costs nothing */
    int64_t asked_id;
    int64_t unsent_id;
    char unsent[CHAT_TEXT_SIZE]; /* the last line of chat, until the server has taken it */
    char paused[ROOM_NAME_SIZE]; /* the room that we froze to show a dialog, or "" */
    Problem failure;             /* why the last screen closed, unless the user chose to */
};

/* Whether the user has gone to another window, or done nothing for a while. */
bool app_is_unattended(const App *app);
/* Whether taps stand in for held keys, as they do by default on a terminal without releases. */
bool app_has_sticky_keys(const App *app);
/* The tick that a key pressed now should name, or 0 if the server is too near to need it. */
int app_tick_on_screen(const App *app);
/* Shows a line in place of the hints for a few seconds. */
void app_toast(App *app, Pen pen, const char *format, ...) PRINTF_LIKE(3, 4);

/* A LinkReply, with the app as its context, that makes a toast of a refusal. */
void app_toast_refusal(void *context, const cJSON *reply);

/* Puts a new, zeroed screen on top. */
void *screen_open(App *app, const ScreenType *type);
/* Closes it and those above it. Its memory lasts until the current callback returns, and it gets no
 * more replies. */
void screen_close(Screen *screen);
/* The same, for a form whose request has succeeded, and may have caused a toast. */
void screen_close_keeping_toast(Screen *screen);
/* Closes what covers it, as far as nothing is lost: so that nobody misses a start. */
void screen_uncover(Screen *screen);
/* NULL once all are closed. */
Screen *screen_top(const App *app);
bool screen_on_top(const Screen *screen);
void screen_wake_in(Screen *screen, int milliseconds);
/* Call it after a change that no key or event caused, such as a reply. */
void screen_redraw(Screen *screen);
/* The user's keymap if it applies to this screen; otherwise NULL. */
const Keymap *screen_keymap(const Screen *screen);
/* The first binding that takes this key now, or NULL. */
const Binding *screen_find_binding(const Screen *screen, uint32_t key);
/* Runs that binding, if there is one. It suits a hotspot. */
void screen_press(Screen *screen, int key);
/* While drawing: a click in this area calls `click`, if the screen is on top. */
void screen_hotspot(Screen *screen, Area area, void (*click)(Screen *screen, int value), int value);
