/* What each seat pressed at each tick of a run.
 *
 * The inputs lie in blocks that logs share for as long as they agree, so a copy costs next to
 * nothing however long the run. A log never sees a change that another makes. That lets one thread
 * read a copy while another plays on, as long as one thread does all the copying and freeing. */
#pragma once

#include "server/games/game.h"

/* The database names blocks by their ids, so neither number ever changes. */
enum { BLOCK_TICKS = 1024, BLOCK_ID_BYTES = 16 };

/* A SeatInput as history keeps it: the held actions in the low byte, then four bits per tap, each
 * its action plus one. Stored runs hold these, so the layout never changes. */
typedef uint32_t PackedInput;

/* A digest of a full block's inputs, and of all the inputs before it. */
typedef struct {
    uint8_t bytes[BLOCK_ID_BYTES];
} BlockId;

/* Counts memory from when it is taken until its last user lets go, so it must outlive them all. */
typedef struct {
    int64_t bytes;
} Meter;

typedef struct InputBlock InputBlock;

/* Start with (InputLog){.seats = seats}. */
typedef struct {
    int seats;
    int length; /* in ticks */
    InputBlock **blocks;
    Meter *meter; /* for the blocks that it makes; or NULL */
} InputLog;

PackedInput input_pack(const SeatInput *input);
SeatInput input_unpack(PackedInput packed);

/* The seats' inputs that brought about that tick, which is from 1. */
const PackedInput *input_log_at(const InputLog *log, int tick);
void input_log_add(InputLog *log, const PackedInput inputs[]);
/* Fetches into the cache what that will touch. */
void input_log_warm(const InputLog *log);
void input_log_truncate(InputLog *log, int length);
/* A copy up to `length`, with no meter. */
InputLog input_log_copy(const InputLog *log, int length);
void input_log_free(InputLog *log);

int input_log_full_blocks(const InputLog *log);
const BlockId *input_log_block_id(const InputLog *log, int block);
/* How many full blocks the two logs begin with that are the same. */
int input_log_common_blocks(const InputLog *a, const InputLog *b);
/* Gives up its own copies of those blocks for the other's. `log` must never have been copied. */
void input_log_share(InputLog *log, const InputLog *other);
/* From now on its new blocks count there, and so do any that no meter counts yet. */
void input_log_set_meter(InputLog *log, Meter *meter);
size_t input_log_bytes(const InputLog *log);
