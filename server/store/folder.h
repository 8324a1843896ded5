/* The data folder, which one server at a time may use. */
#pragma once

#include "common/buffer.h"

/* What it holds. */
#define FOLDER_DATABASE "arcade.db"
#define FOLDER_CERTIFICATE "tls.pem"
#define FOLDER_SOCKET "admin.sock"
#define FOLDER_PID "server.pid"
#define FOLDER_OPENED "opened"

/* Adds the folder that was chosen, or the user's usual one if `chosen` is NULL. */
bool folder_find(const char *chosen, Buffer *path, Problem *problem);
/* Makes it, and holds it for as long as the process lives. False only if another server has it, or
 * it is no folder: a disk that can't be written is no reason not to play. `advice` ends the
 * problem of a folder that is in use. */
bool folder_claim(const char *path, const char *advice, Problem *problem);
