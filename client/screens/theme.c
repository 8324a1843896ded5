#include "client/screens/theme.h"

enum { GREY = 244, BLUE = 32, PINK = 169, GREEN = 35, AMBER = 172, RED = 167 };

const Pen theme_plain = {{COLOUR_DEFAULT, COLOUR_DEFAULT}, 0};
const Pen theme_strong = {{COLOUR_DEFAULT, COLOUR_DEFAULT}, PEN_BOLD};
const Pen theme_faint = {{GREY, COLOUR_DEFAULT}, 0};
const Pen theme_accent = {{BLUE, COLOUR_DEFAULT}, PEN_BOLD};
const Pen theme_key = {{PINK, COLOUR_DEFAULT}, PEN_BOLD};
const Pen theme_good = {{GREEN, COLOUR_DEFAULT}, PEN_BOLD};
const Pen theme_warning = {{AMBER, COLOUR_DEFAULT}, PEN_BOLD};
const Pen theme_error = {{RED, COLOUR_DEFAULT}, PEN_BOLD};
const Pen theme_selected = {{BLUE, COLOUR_DEFAULT}, PEN_BOLD | PEN_REVERSE};
