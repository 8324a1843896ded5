/* A room that hosts a cup: becoming one and ceasing to, and passing on what the cup reports. */
#pragma once

#include "server/rooms/room.h"

/* What a cup's screen has before the first round. No round is played on its seed. */
Setup hosting_screen_setup(const CupPlan *plan, Secrets *secrets);
/* Its players, its queue and anyone in an earlier cup are entered in the new one. */
void hosting_begin(Room *room, const CupPlan *plan);
/* Makes it an ordinary room again, with the cup's players in its queue. Give it a game next. */
void hosting_end(Room *room);
/* For a new room, from what cup_to_json gave. */
void hosting_restore(Room *room, const CupPlan *plan, People *people, const cJSON *fields);

/* A watcher goes to that person's table whenever there is one; with "", to the screen. */
void hosting_look(Member *member, const char *person_id);
