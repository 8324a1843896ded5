#include "tests/bench/player.h"

#include <stdlib.h>
#include <string.h>

#define REACTION (250 * MILLISECOND)

/* The beat follows this share of each frame's earliness or lateness. */
enum { BEAT_INERTIA = 4 };

static const Game *game_of(const SimulatedPlayer *player)
{
    return player->timeline->setup.game;
}

static Time time_of(const SimulatedPlayer *player, int half_ticks)
{
    return half_ticks * SECOND / 2 / timeline_hz(player->timeline);
}

void sight_free(Sight *sight)
{
    playhead_free(&sight->shown);
    playhead_free(&sight->settled);
}

void player_see(SimulatedPlayer *player, const Sight *sight)
{
    Time beat = sight->arrives - time_of(player, 2 * sight->shown.tick);
    if (!player->imagined) {
        player->imagined = must_alloc(game_of(player)->state_size);
        player->notes = must_alloc(game_of(player)->pilot_size + 1);
        player->beat = beat;
        player->planned = sight->shown.tick + (int)(REACTION / time_of(player, 2));
    } else if (sight->shown.tick > player->sight.shown.tick) {
        player->beat += (beat - player->beat) / BEAT_INERTIA;
    }
    sight_free(&player->sight);
    player->sight = *sight;
}

/* A key is best pressed halfway through the tick before its own. */
static Time best_time_for(const SimulatedPlayer *player, int tick)
{
    return player->beat + time_of(player, 2 * tick - 1);
}

Time player_next(const SimulatedPlayer *player)
{
    return player->imagined ? best_time_for(player, player->planned + 1) - REACTION : NEVER;
}

/* Every real-time game's state begins with its Rng. */
static Rng *rng_of(void *state)
{
    return state;
}

static bool is_over(const SimulatedPlayer *player)
{
    GameOutcome outcome = {.status = GAME_PLAYING};
    game_of(player)->outcome(player->imagined, &outcome);
    return outcome.status != GAME_PLAYING;
}

/* Rivals are expected to press nothing. */
static void imagine(SimulatedPlayer *player, int from, int to)
{
    for (int tick = from + 1; tick <= to && !is_over(player); tick++) {
        SeatInput inputs[GAME_MAX_SEATS] = {player->expected[tick % REMEMBERED_TICKS]};
        game_of(player)->step(player->imagined, inputs);
    }
}

static bool has_keys_on_their_way(const SimulatedPlayer *player)
{
    for (int tick = player->sight.settled.tick + 1; tick <= player->sight.shown.tick; tick++) {
        const SeatInput *input = &player->expected[tick % REMEMBERED_TICKS];
        if (input->tap_count || input->held != player->expected[(tick - 1) % REMEMBERED_TICKS].held)
            return true;
    }
    return false;
}

/* Imagines the tick on screen. They know the random events on the way there only if the frame had
 * the same ones. */
static void imagine_present(SimulatedPlayer *player, uint64_t unknown)
{
    const Sight *sight = &player->sight;
    size_t size = game_of(player)->state_size;
    if (!player->trusts_keys || !has_keys_on_their_way(player)) {
        memcpy(player->imagined, sight->shown.state, size);
        return;
    }
    memcpy(player->imagined, sight->settled.state, size);
    imagine(player, sight->settled.tick, sight->shown.tick);
    if (rng_of(player->imagined)->state == rng_of(sight->shown.state)->state)
        return;
    memcpy(player->imagined, sight->settled.state, size);
    rng_of(player->imagined)->state ^= unknown;
    imagine(player, sight->settled.tick, sight->shown.tick);
}

void player_decide(SimulatedPlayer *player)
{
    uint64_t unknown = rng_seed_from_text(player->timeline->setup.seed) | 1;
    int tick = ++player->planned;
    imagine_present(player, unknown);
    rng_of(player->imagined)->state ^= unknown << 1;
    imagine(player, player->sight.shown.tick, tick - 1);
    SeatInput wish = {0};
    if (!is_over(player))
        game_of(player)->autopilot(player->imagined, 0, player->notes, &wish);
    player->expected[tick % REMEMBERED_TICKS] =
        hands_follow(&player->hands, &wish, best_time_for(player, tick));
}

void player_free(SimulatedPlayer *player)
{
    sight_free(&player->sight);
    free(player->imagined);
    free(player->notes);
}
