/* The colours that all screens share. */
#pragma once

#include "client/terminal/surface.h"

/* Middle tones, which can be read on both light and dark backgrounds. */
extern const Pen theme_plain, theme_strong, theme_faint, theme_accent, theme_key, theme_good,
    theme_warning, theme_error, theme_selected;
