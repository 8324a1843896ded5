#include "server/tables/time_machine.h"

#include "server/tables/keys.h"
#include "server/tables/phase.h"
#include "server/tables/ticker.h"

void time_machine_seek(Table *table, int tick)
{
    if (!table->phase.frozen)
        keys_release_all(table);
    run_seek(&table->run, tick);
    phase_pause(table);
    table_changed(table, CHANGED_PLAY);
}

void time_machine_freeze(Table *table)
{
    time_machine_seek(table, table->run.head.tick);
}

void time_machine_resume(Table *table)
{
    if (!table->phase.frozen && (table->phase.now != PHASE_READY || table->players.count > 0))
        return;
    if (table->settings->kind != ROOM_REPLAY)
        run_cut(&table->run);
    if (phase_resume(table))
        ticker_start_in(table, SECOND);
    table_changed(table, CHANGED_PLAY | CHANGED_DETAILS);
    stage_cut(&table->stage, table->run.timeline.length);
}

void time_machine_play(Table *table, Playback playback)
{
    Run *run = &table->run;
    int tick = run->head.tick;
    table->speed = playback.speed;
    table->tick_credit = 0;
    run_seek(run, playback.again ? speed_again_from(&run->timeline, tick) : tick);
    phase_pause(table);
    if (run->head.tick < run->timeline.length) {
        phase_resume(table);
        ticker_start_in(table, speed_time_for(&run->timeline, table->speed, 1));
    }
    table_changed(table, CHANGED_PLAY);
}

void time_machine_restart(Table *table, Secrets *secrets)
{
    if (table->settings->kind == ROOM_REPLAY) {
        time_machine_seek(table, 0);
        time_machine_resume(table);
        return;
    }
    run_restart(&table->run, secrets);
    keys_release_all(table);
    play_begin(table, table->players.count > 0);
    table_changed(table, CHANGED_PLAY | CHANGED_DETAILS | (secrets ? CHANGED_PEOPLE : 0));
    stage_cut(&table->stage, -1);
}

/* A wreck burns for a moment before the game is over, and a player takes one to find the key. */
int time_machine_retry_tick(const Table *table)
{
    enum { SECONDS_BACK = 3, SECONDS_TO_REACT = 5 };
    const Timeline *timeline = &table->run.timeline;
    int hz = timeline_pace_hz(timeline);
    int death = timeline->deaths.count ? timeline->deaths.ticks[timeline->deaths.count - 1] : 0;
    bool recent = death > 0 && timeline->length - death <= SECONDS_TO_REACT * hz;
    return max_int(0, (recent ? death : timeline->length) - SECONDS_BACK * hz);
}
