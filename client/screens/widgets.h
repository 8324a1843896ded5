/* The parts that screens are drawn from. */
#pragma once

#include "client/screens/screen.h"
#include "client/screens/theme.h"

/* The most that a screen other than the room takes of a wide terminal. */
enum { PAGE_COLUMNS = 125 };

/* What a panel takes of its area: the border, and a margin at each side. */
enum { BORDER_COLUMNS = 4, BORDER_ROWS = 2 };
/* Clears a box and frames it. Returns the inside. */
Area widget_panel(Area area, Pen border, const char *title);
/* Greys the area, and puts a panel in its middle whose inside has this size if there is room. */
Area widget_popup(Area area, int width, int height, const char *title);
/* A popup that a click outside closes. */
Area widget_dialog(Screen *screen, Area area, int width, int height, const char *title);
/* A line across a panel, from border to border. */
void widget_rule(Area row, Pen border);
/* Moves `first`, the top row in view, no further than shows the selected one. Returns it. */
int widget_scroll(int *first, int selected, int count, int height);
/* Marks on a panel's border which of `count` rows are in its `inside`, unless all are. */
void widget_scrollbar(Area inside, int first, int count);
/* Marks a row of a list as the selected one, or not. Returns the pen for its text. */
Pen widget_row(Area row, bool selected);
/* Such a row, with a game's title and seats. */
void widget_game(Area row, const cJSON *game, bool selected);

/* "key label", if it fits whole. Returns the column for the next. */
int widget_hint(Area row, int x, const char *key, const char *label);
/* The hints of the screen's bindings that apply now. Each can be clicked. */
void widget_hints(Area row, int x, Screen *screen);
/* How to write a key that is usually written `usual`, given the keymap. "" if it was turned off. */
const char *widget_key_label(const Keymap *keymap, uint32_t key, const char *usual,
                             char label[INPUT_NAME_SIZE]);
enum { BINDING_LABEL_SIZE = 2 * INPUT_NAME_SIZE };
/* Likewise for a binding, which may stand for both left and right. */
const char *widget_binding_label(const Keymap *keymap, const Binding *binding,
                                 char label[BINDING_LABEL_SIZE]);
/* False if there is no toast to show. */
bool widget_toast(Area row, const App *app);

/* An arrow for the protocol's name of an arrow key; otherwise that name. */
const char *widget_key_symbol(const char *key);
/* What a room's `control` means, in a few words. */
const char *widget_control_help(Control control);
