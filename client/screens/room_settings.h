/* The settings of a room that its menu changes. Each has a line that says how it stands, and a step
 * to its next value. */
#pragma once

#include "client/screens/screen.h"

void room_settings_say_control(const ClientState *client, Buffer *out);
void room_settings_next_control(Screen *screen);
void room_settings_say_autopilot(const ClientState *client, Buffer *out);
void room_settings_next_autopilot(Screen *screen);
void room_settings_say_match(const ClientState *client, Buffer *out);
void room_settings_next_match(Screen *screen);
void room_settings_say_queue(const ClientState *client, Buffer *out);
void room_settings_next_queue(Screen *screen);
void room_settings_say_vote(const ClientState *client, Buffer *out);
void room_settings_next_vote(Screen *screen);
void room_settings_say_pace(const ClientState *client, Buffer *out);
void room_settings_next_pace(Screen *screen);
void room_settings_say_round(const ClientState *client, Buffer *out);
void room_settings_next_round(Screen *screen);
