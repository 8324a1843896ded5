/* One function per request; proto/REFERENCE.md says what each does. */
#pragma once

#include "server/session/request.h"

/* hello.c */
void handle_hello(Request *request);
void handle_rename(Request *request);
void handle_beat(Request *request);

/* codes.c */
void handle_code(Request *request);

/* lobby.c */
void handle_games(Request *request);
void handle_rooms(Request *request);
void handle_stats(Request *request);

/* rooms.c */
void handle_create(Request *request);
void handle_join(Request *request);
void handle_preview(Request *request);

/* continuing.c */
void handle_leave(Request *request);
void handle_continue(Request *request);
void handle_dismiss(Request *request);

/* playing.c */
void handle_key(Request *request);
void handle_click(Request *request);
void handle_ping(Request *request);
void handle_step(Request *request);
void handle_move(Request *request);
void handle_par(Request *request);

/* configure.c */
void handle_configure(Request *request);

/* cups.c */
void handle_standings(Request *request);

/* watching.c */
void handle_look(Request *request);
void handle_view(Request *request);

/* invite.c */
void handle_invite(Request *request);
void handle_network(Request *request);

/* people.c */
void handle_people(Request *request);
void handle_say(Request *request);
void handle_recent_chat(Request *request);
void handle_kick(Request *request);
void handle_unkick(Request *request);
void handle_mute(Request *request);
void handle_unmute(Request *request);
void handle_admit(Request *request);
void handle_decline(Request *request);

/* time_machine.c */
void handle_freeze(Request *request);
void handle_seek(Request *request);
void handle_playback(Request *request);
void handle_fork(Request *request);
void handle_resume(Request *request);
void handle_retry(Request *request);
void handle_restart(Request *request);
void handle_start(Request *request);

/* runs.c */
void handle_save(Request *request);
void handle_scores(Request *request);
void handle_runs(Request *request);
void handle_forks(Request *request);
void handle_rounds(Request *request);
void handle_unfinished(Request *request);

/* boards.c */
void handle_boards(Request *request);

/* progress.c */
void handle_progress(Request *request);

/* replays.c */
void handle_open(Request *request);

/* download.c */
void handle_download(Request *request);
