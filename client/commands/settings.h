/* The user's settings file. README.md in the folder above has its format. */
#pragma once

#include "client/link/target.h"
#include "client/terminal/display.h"
#include "client/terminal/keymap.h"
#include "proto/protocol.h"

/* Zeroed Settings are the defaults. */
typedef struct {
    char name[NAME_SIZE];          /* or "" */
    char server[SERVER_TEXT_SIZE]; /* or "" */
    Look look;
    Keymap keymap;
} Settings;

/* What a new file holds: every setting, explained and commented out. */
extern const char settings_template[];

/* Reads a file's bytes. A problem begins "line N: ". */
bool settings_parse(const char *bytes, size_t size, Settings *settings, Problem *problem);
/* Reads the user's file, if there is one. A problem names the file. */
bool settings_load(Settings *settings, Problem *problem);
/* Writes the template, unless there is a file already. */
void settings_offer(void);
