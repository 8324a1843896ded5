#include "client/terminal/display.h"

#include "client/terminal/contrast.h"
#include "client/terminal/crash_restore.h"
#include "client/terminal/fallback.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

/* Modes that ncurses doesn't know of: bracketed paste, focus, mouse drags in SGR form, and Windows
 * Terminal's reports of keys. */
#define MODES_ON "\033[?2004h\033[?1004h\033[?1002h\033[?1006h\033[?9001h"
#define MODES_OFF "\033[?9001l\033[?1006l\033[?1002l\033[?1004l\033[?2004l"
/* The kitty keyboard protocol with all five of its flags, and the question of which ones took. */
#define KITTY_ON "\033[>31u\033[?u"
#define KITTY_MUTE "\033[=0u"
#define KITTY_OFF "\033[<u"
/* Synchronized output. ncurses writes a picture in many pieces, which would show one by one. */
#define PICTURE_BEGINS "\033[?2026h"
#define PICTURE_ENDS "\033[?2026l"
#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_RECEIPT "\033[5n"
/* Where a box line at the start of row 2 leaves the cursor. */
#define ASK_LINE_WIDTH "\033[2;1H─\033[6n\r\033[K"
/* Every terminal answers this one, and answers in order. */
#define ASK_IDENTITY "\033[c"

enum { MAX_COLUMNS = 2048, MAX_ROWS = 1024, RESTORE_SIZE = 256 };

static bool names_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && name[0])
            return strstr(name, "UTF") || strstr(name, "utf");
    }
    return false;
}

/* Only LC_CTYPE, since other categories change how cJSON writes numbers. A UTF-8 locale that isn't
 * installed here, as often happens over ssh, still tells us what the terminal speaks. */
static bool choose_utf8_locale(void)
{
    if (!setlocale(LC_CTYPE, "") && names_utf8())
        setlocale(LC_CTYPE, "C.UTF-8");
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

static const char *capability(const char *name)
{
    const char *text = tigetstr(name);
    return text ? text : "";
}

static void send_modes(const char *modes)
{
    fputs(modes, stdout);
    fflush(stdout);
}

/* NULL to go by TERM. A terminal too new to be described here is close enough to xterm. We ask
 * first because a newterm that fails leaks its memory. */
static const char *choose_description(void)
{
    int status;
    if (setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return "xterm-256color";
    del_curterm(cur_term);
    return NULL;
}

static int start_colours(void)
{
    const char *unwanted = getenv("NO_COLOR");
    if ((unwanted && unwanted[0]) || !has_colors())
        return 0;
    start_color();
    return use_default_colors() == OK && COLORS >= 8 ? COLORS : 0;
}

/* For terminals that don't answer: some set COLORFGBG to "0;15" for black on white. */
static bool seems_light(void)
{
    const char *colours = getenv("COLORFGBG");
    const char *last = colours ? strrchr(colours, ';') : NULL;
    return last && (strcmp(last, ";7") == 0 || strcmp(last, ";15") == 0);
}

bool display_open(Display *display, Look look, Problem *problem)
{
    *display = (Display){.look = look, .surface.ascii = !choose_utf8_locale() || look.ascii};
    display->light =
        look.background == BACKGROUND_AUTO ? seems_light() : look.background == BACKGROUND_LIGHT;
    const char *name = getenv("TERM");
    if (name && strncmp(name, "linux", strlen("linux")) == 0)
        display->only_drawing = "█░▒─│┌┐└┘├┤←↑→↓·•"; /* what every console font has */
    struct termios modes;
    tcgetattr(STDOUT_FILENO, &modes);
    display->curses = newterm(choose_description(), stdout, stdin);
    if (!display->curses)
        return problem_set(problem, "no description of this terminal was found; "
                                    "check TERM, or install ncurses-base");
    if (!capability("cup")[0]) {
        endwin();
        delscreen(display->curses);
        return problem_set(problem, "this terminal can't move its cursor; check TERM");
    }
    char restore[RESTORE_SIZE];
    snprintf(restore, sizeof restore, PICTURE_ENDS KITTY_OFF MODES_OFF "%s%s%s", capability("sgr0"),
             capability("cnorm"), capability("rmcup"));
    crash_restore_arm(&modes, restore);
    display->colours = start_colours();
    raw(); /* a Ctrl-C within a paste is no signal, and Ctrl-S stops nothing */
    noecho();
    nonl();
    typeahead(-1);
    leaveok(stdscr, true);
    curs_set(0);
    display_enter(display);
    return true;
}

void display_close(Display *display)
{
    display_leave();
    crash_restore_disarm();
    delscreen(display->curses);
    surface_free(&display->surface);
}

void display_leave(void)
{
    send_modes(KITTY_OFF MODES_OFF);
    endwin();
}

void display_enter(const Display *display)
{
    refresh();
    send_modes(MODES_ON KITTY_ON);
    if (display->look.background == BACKGROUND_AUTO)
        send_modes(ASK_BACKGROUND);
    if (!display->surface.ascii)
        send_modes(ASK_LINE_WIDTH);
    display_refit();
}

void display_ask_receipt(void)
{
    send_modes(ASK_RECEIPT);
}

void display_hush(void)
{
    send_modes(KITTY_MUTE MODES_OFF ASK_IDENTITY);
}

void display_ring(void)
{
    beep();
}

void display_refit(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(min_int(size.ws_row, MAX_ROWS), min_int(size.ws_col, MAX_COLUMNS));
    clearok(curscr, true);
}

Area display_begin(Display *display)
{
    display->surface.coarse = display->surface.ascii || display->only_drawing;
    return surface_reset(&display->surface, COLS, LINES);
}

/* A direct-colour terminal counts the first eight by number, and the rest as RGB. */
static int curses_colour(const Display *display, int colour)
{
    return display->colours > 256 && colour >= 8 ? max_int(8, fallback_rgb(colour)) : colour;
}

static int curses_pair(const Display *display, Style style)
{
    if (style.fg == COLOUR_DEFAULT && style.bg == COLOUR_DEFAULT)
        return 0;
    int pair = alloc_pair(curses_colour(display, style.fg), curses_colour(display, style.bg));
    return max_int(0, pair);
}

/* As near as this terminal can show it. */
static Spot adapt(const Display *display, Spot spot)
{
    if (spot.pen.flags & PEN_INK) {
        spot.pen = contrast_ink(spot.pen, display->light, display->colours);
        return spot;
    }
    spot = fallback_colours(spot, display->colours);
    if (display->only_drawing)
        spot.glyph = fallback_drawing(spot.glyph, spot.pen.flags & PEN_BOLD, display->only_drawing);
    spot.pen = contrast_mend(spot.pen, display->light, display->colours);
    return spot;
}

static void show_spot(const Display *display, int x, int y, Spot spot)
{
    wchar_t text[SPOT_MAX_MARKS + 2] = {(wchar_t)spot.glyph};
    if (display->surface.ascii)
        text[0] = (unsigned char)fallback_ascii(spot.glyph, spot.pen.flags & PEN_BOLD);
    else
        for (int i = 0; i < SPOT_MAX_MARKS; i++)
            text[i + 1] = (wchar_t)spot.marks[i];
    if (!text[0])
        return;
    attr_t attributes = (spot.pen.flags & PEN_BOLD ? A_BOLD : 0) |
                        (spot.pen.flags & PEN_REVERSE ? A_REVERSE : 0) |
                        (spot.pen.flags & PEN_FAINT ? A_DIM : 0);
    int pair = curses_pair(display, spot.pen.style);
    cchar_t cell;
    setcchar(&cell, text, attributes, 0, &pair);
    mvadd_wch(y, x, &cell);
}

void display_show(const Display *display)
{
    const Surface *surface = &display->surface;
    erase();
    for (int y = 0; y < surface->height; y++) {
        for (int x = 0; x < surface->width; x++) {
            const Spot *spot = &surface->spots[y * surface->width + x];
            if (spot->glyph != ' ' || spot->pen.flags || spot->pen.style.bg != COLOUR_DEFAULT)
                show_spot(display, x, y, adapt(display, *spot));
        }
    }
    wnoutrefresh(stdscr);
    bool differs = is_wintouched(newscr) || is_cleared(curscr);
    send_modes(differs ? PICTURE_BEGINS : "");
    doupdate();
    send_modes(differs ? PICTURE_ENDS : "");
}
