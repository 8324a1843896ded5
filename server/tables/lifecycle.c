#include "server/tables/lifecycle.h"

#include "server/tables/ahead.h"
#include "server/tables/keys.h"
#include "server/tables/moves.h"
#include "server/tables/par.h"
#include "server/tables/phase.h"

#include <stdlib.h>

void table_open(Table *table, Tables *shared, const TableListener *listener,
                const Settings *settings, const Run *run)
{
    Agenda *agenda = shared->feeds.agenda;
    *table = (Table){.agenda = agenda,
                     .shared = shared,
                     .listener = listener,
                     .settings = settings,
                     .run = *run,
                     .moved_at = agenda->now,
                     .speed = NORMAL_SPEED};
    stage_init(&table->stage, &shared->feeds, &table->run.timeline, &table->run.head, table_scene);
    play_init(table);
    keys_init(table);
    moves_init(table);
    par_init(table);
    phase_begin(table, false);
    phase_pause(table);
}

/* Call it before the history is replaced. */
static void clear_stages(Table *table)
{
    for (; table; table = table->shown_on) {
        stage_cut(&table->stage, -1);
        stage_start_afresh(&table->stage);
    }
}

/* A game that is ready or over has nothing to be paused from. */
void table_restore(Table *table, Timeline *timeline, const FrameInfo *shown)
{
    clear_stages(table);
    run_take_history(&table->run, timeline, shown->tick, shown->marks);
    table->run.played = shown->played_ms * MILLISECOND;
    phase_begin(table, table->players.count > 0);
    if (phase_is_moving(table))
        phase_pause(table);
}

static void forget_game(Table *table)
{
    ahead_forget_game(table);
    for (Seat *seat = table->seats; seat < table->seats + MAX_SEATS; seat++) {
        free(seat->pilot_notes);
        seat->pilot_notes = NULL;
    }
    agenda_cancel(table->agenda, &table->ticker);
}

/* Nothing that has the old game's state may be left when the run changes. */
void table_change_game(Table *table, const Setup *setup, bool seed_chosen, bool has_players)
{
    keys_release_all(table);
    forget_game(table);
    clear_stages(table);
    run_replace(&table->run, setup, seed_chosen);
    keys_init(table);
    play_begin(table, has_players);
}

void table_show(Table *table, Table *other)
{
    clear_stages(table);
    if (table->shows)
        table->shows->shown_on = NULL;
    table->shows = other;
    if (other)
        other->shown_on = table;
    table->stage.timeline = &table_shown(table)->run.timeline;
    table->stage.head = &table_shown(table)->run.head;
}

void table_close(Table *table)
{
    forget_game(table);
    par_close(table);
    Task *tasks[] = {&table->stand_in, &table->ballot_timer, &table->fast_forward,
                     &table->turn_deadline, &table->par_work};
    for (int i = 0; i < COUNT_OF(tasks); i++)
        agenda_cancel(table->agenda, tasks[i]);
    cJSON_Delete(table->notice);
    stage_free(&table->stage);
    run_free(&table->run);
}
