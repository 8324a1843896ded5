#include "server/history/input_log.h"

#include <assert.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

enum { HELD_BITS = 8, TAP_BITS = 4, TAP_MASK = (1 << TAP_BITS) - 1 };

/* A log holds its last block, and each block holds the one before it. */
struct InputBlock {
    int holders;
    int ticks; /* as far as any of its holders has filled it */
    InputBlock *previous;
    Meter *meter;
    BlockId id;
    PackedInput inputs[]; /* tick by tick, seat by seat */
};

PackedInput input_pack(const SeatInput *input)
{
    PackedInput packed = input->held;
    for (int i = 0; i < input->tap_count; i++)
        packed |= (PackedInput)(input->taps[i] + 1) << (HELD_BITS + i * TAP_BITS);
    return packed;
}

SeatInput input_unpack(PackedInput packed)
{
    SeatInput input = {.held = (uint8_t)packed};
    for (packed >>= HELD_BITS; packed & TAP_MASK; packed >>= TAP_BITS)
        input_tap(&input, (int)(packed & TAP_MASK) - 1);
    return input;
}

static int count_blocks(int length)
{
    return (length + BLOCK_TICKS - 1) / BLOCK_TICKS;
}

static size_t block_size(const InputLog *log)
{
    return sizeof(InputBlock) + sizeof(PackedInput) * BLOCK_TICKS * log->seats;
}

static InputBlock *last_block(const InputLog *log)
{
    return log->length ? log->blocks[count_blocks(log->length) - 1] : NULL;
}

static InputBlock *hold(InputBlock *block)
{
    if (block)
        block->holders++;
    return block;
}

static void let_go(const InputLog *log, InputBlock *block)
{
    while (block && --block->holders == 0) {
        InputBlock *previous = block->previous;
        if (block->meter)
            block->meter->bytes -= (int64_t)block_size(log);
        free(block);
        block = previous;
    }
}

static void count_on_meter(const InputLog *log, InputBlock *block)
{
    block->meter = log->meter;
    if (block->meter)
        block->meter->bytes += (int64_t)block_size(log);
}

/* It takes over the caller's hold on `previous`. */
static InputBlock *new_block(const InputLog *log, InputBlock *previous)
{
    InputBlock *block = must_realloc(NULL, block_size(log));
    *block = (InputBlock){.holders = 1, .previous = previous};
    count_on_meter(log, block);
    return block;
}

/* The block for the next tick. A shared one is copied only if another log has filled that place. */
static InputBlock *block_to_fill(InputLog *log)
{
    int index = log->length / BLOCK_TICKS;
    int filled = log->length % BLOCK_TICKS;
    InputBlock *last = last_block(log);
    if (filled == 0) {
        log->blocks = must_realloc(log->blocks, sizeof(InputBlock *) * (index + 1));
        log->blocks[index] = new_block(log, last);
    } else if (last->holders > 1 && last->ticks != filled) {
        log->blocks[index] = new_block(log, hold(last->previous));
        memcpy(log->blocks[index]->inputs, last->inputs, sizeof(PackedInput) * filled * log->seats);
        let_go(log, last);
    }
    return log->blocks[index];
}

/* Byte by byte, so that every machine gets the same id. */
static void name_block(const InputLog *log, InputBlock *block)
{
    uint8_t bytes[BLOCK_ID_BYTES + sizeof(PackedInput) * BLOCK_TICKS * GAME_MAX_SEATS];
    BlockId before = block->previous ? block->previous->id : (BlockId){{0}};
    memcpy(bytes, before.bytes, BLOCK_ID_BYTES);
    size_t size = BLOCK_ID_BYTES;
    for (int i = 0; i < BLOCK_TICKS * log->seats; i++)
        for (int shift = 0; shift < 32; shift += 8)
            bytes[size++] = (uint8_t)(block->inputs[i] >> shift);
    uint8_t digest[SHA256_DIGEST_LENGTH];
    memcpy(block->id.bytes, SHA256(bytes, size, digest), BLOCK_ID_BYTES);
}

void input_log_add(InputLog *log, const PackedInput inputs[])
{
    InputBlock *block = block_to_fill(log);
    int place = log->length++ % BLOCK_TICKS;
    memcpy(block->inputs + place * log->seats, inputs, sizeof(PackedInput) * log->seats);
    block->ticks = place + 1;
    if (block->ticks == BLOCK_TICKS)
        name_block(log, block);
}

void input_log_warm(const InputLog *log)
{
    if (log->length == 0)
        return;
    prefetch(last_block(log), 1);
    prefetch(input_log_at(log, log->length), sizeof(PackedInput) * log->seats);
}

const PackedInput *input_log_at(const InputLog *log, int tick)
{
    return log->blocks[(tick - 1) / BLOCK_TICKS]->inputs + (tick - 1) % BLOCK_TICKS * log->seats;
}

void input_log_truncate(InputLog *log, int length)
{
    assert(length <= log->length);
    InputBlock *old_last = last_block(log);
    log->length = length;
    hold(last_block(log));
    let_go(log, old_last);
}

InputLog input_log_copy(const InputLog *log, int length)
{
    assert(length <= log->length);
    InputLog copy = {log->seats, length,
                     .blocks = must_copy(log->blocks, sizeof(InputBlock *) * count_blocks(length))};
    hold(last_block(&copy));
    return copy;
}

void input_log_free(InputLog *log)
{
    let_go(log, last_block(log));
    free(log->blocks);
    *log = (InputLog){.seats = log->seats};
}

int input_log_full_blocks(const InputLog *log)
{
    return log->length / BLOCK_TICKS;
}

const BlockId *input_log_block_id(const InputLog *log, int block)
{
    return &log->blocks[block]->id;
}

/* An id covers all the blocks before it, so halving finds the first difference. */
int input_log_common_blocks(const InputLog *a, const InputLog *b)
{
    int same = 0;
    for (int most = min_int(input_log_full_blocks(a), input_log_full_blocks(b)); same < most;) {
        int middle = (same + most) / 2;
        if (memcmp(input_log_block_id(a, middle), input_log_block_id(b, middle), BLOCK_ID_BYTES) ==
            0)
            same = middle + 1;
        else
            most = middle;
    }
    return same;
}

void input_log_share(InputLog *log, const InputLog *other)
{
    int common = input_log_common_blocks(log, other);
    if (common == 0)
        return;
    InputBlock *own = log->blocks[common - 1];
    InputBlock *theirs = hold(other->blocks[common - 1]);
    if (common < count_blocks(log->length))
        log->blocks[common]->previous = theirs;
    memcpy(log->blocks, other->blocks, sizeof(InputBlock *) * common);
    let_go(log, own);
}

void input_log_set_meter(InputLog *log, Meter *meter)
{
    log->meter = meter;
    for (InputBlock *block = last_block(log); block && !block->meter; block = block->previous)
        count_on_meter(log, block);
}

size_t input_log_bytes(const InputLog *log)
{
    return (block_size(log) + sizeof(InputBlock *)) * count_blocks(log->length);
}
