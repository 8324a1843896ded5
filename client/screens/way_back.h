/* The way back to a room that was left for one of its runs. `room_visit` lays it. */
#pragma once

#include "client/screens/screen.h"

bool way_back_is_open(const Screen *screen);
bool way_back_leads_to_cup(const Screen *screen);
void way_back_take(Screen *screen);
/* Takes it, if it leads to the room that calls. */
void way_back_answer_recall(Screen *screen, const char *room_id);
/* A visit to a run that was refused, or thought better of, leaves us where we were. */
void way_back_forget_if_there(Screen *screen);
void way_back_forget(App *app);
