/* The look that all screens share. */
#pragma once

#include "client/screens/app.h"

/* Middle tones, which can be read on both light and dark backgrounds. */
extern const Pen theme_plain, theme_strong, theme_faint, theme_accent, theme_key, theme_good,
    theme_warning, theme_error, theme_selected;

/* Clears a box and frames it. Returns the inside, less a margin at each side. */
Area widget_panel(Area area, Pen border, const char *title);
/* Greys the area, and puts a panel in its middle whose inside has this size if there is room. */
Area widget_dialog(Area area, int width, int height, const char *title);
/* The first of `count` rows to show in `height`, so that the selected one is among them. */
int widget_scroll(int selected, int count, int height);
/* Marks a row of a list as the selected one, or not. Returns the pen for its text. */
Pen widget_row(Area row, bool selected);

/* "key label", if it fits whole. Returns the column for the next. */
int widget_hint(Area row, int x, const char *key, const char *label);
/* The hints of the screen's bindings that apply now. */
void widget_hints(Area row, int x, const Screen *screen);
/* False if there is no notice to show. */
bool widget_notice(Area row, const App *app);

/* An arrow for the protocol's name of an arrow key; otherwise that name. */
const char *widget_key_symbol(const char *key);
/* What a room's `control` means, in a few words. */
const char *widget_control_help(Control control);
