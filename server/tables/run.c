#include "server/tables/run.h"

#include "server/base/user_list.h"
#include "server/games/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Those who play it are marked at once, so only someone who has yet to can be forgotten. */
enum { MAX_INFORMED = 64 };

static bool is_a_copy(const Run *run)
{
    return run->seed_chosen || run->marks & MARK_REWOUND;
}

static bool is_anothers_attempt(const Run *run, const Digest *user)
{
    return run->challenger.text[0] && !digest_equal(&run->challenger, user);
}

static void mark_if_informed(Run *run)
{
    for (int i = 0; i < run->contributor_count; i++)
        if (user_list_has(&run->informed, &run->contributors[i].person->user))
            run_mark_rewound(run, REWOUND_BY_LOOKING);
}

/* A run that was stored before this was noted strays if it is a copy at all. */
static void read_straying(Run *run, const cJSON *about)
{
    snprintf(run->challenger.text, DIGEST_SIZE, "%s", json_text(about, "challenger", ""));
    run->strays = json_get(about, "strays")
                      ? json_true(about, "strays")
                      : !about || json_true(about, "seed_chosen") ||
                            json_get(json_get(about, "lineage"), "parent_tick");
}

void run_begin(Run *run, const Setup *setup, bool seed_chosen)
{
    bool custom =
        seed_chosen || setup->seats > 1 || !options_are_default(setup->game, &setup->options);
    *run = (Run){.seed_chosen = seed_chosen, .marks = custom ? MARK_CUSTOM : 0};
    timeline_init(&run->timeline, setup);
    playhead_init(&run->head, &run->timeline);
}

void run_fork(Run *run, Run *source, int tick, const Digest *user, Secrets *secrets)
{
    *run = (Run){.seed_chosen = source->seed_chosen,
                 .marks = source->marks | MARK_REWOUND,
                 .rewinding = REWOUND_BY_FORKING,
                 .challenger = source->challenger,
                 .strays = source->strays && tick > 0,
                 .lineage = {.forked = true, .parent_tick = tick, .forked_by = *user},
                 .played = source->played * tick / max_int(1, source->timeline.length),
                 .par = source->par};
    snprintf(run->lineage.parent_trunk, RUN_ID_SIZE, "%s",
             secrets ? lineage_name(&source->lineage, tick, secrets)
                     : lineage_find(&source->lineage, tick));
    if (!secrets)
        memcpy(run->lineage.parent, source->id, RUN_ID_SIZE);
    run_set_ghost(run, source->ghost_id, ghost_share(source->ghost));
    timeline_copy(&run->timeline, &source->timeline, tick);
    playhead_init(&run->head, &run->timeline);
    run_seek(run, tick);
}

void run_from_replay(Run *run, Timeline *timeline, const RunLabel *label, const char *id)
{
    *run = (Run){.timeline = *timeline};
    *timeline = (Timeline){0};
    playhead_init(&run->head, &run->timeline);
    snprintf(run->id, sizeof run->id, "%s", id);
    run_set_label(run, label);
    run->marks = label->marks;
}

void run_to_json(const Run *run, cJSON *fields)
{
    setup_to_json(&run->timeline.setup, fields);
    cJSON_AddBoolToObject(fields, "seed_chosen", run->seed_chosen);
    json_add_text(fields, "run", run->id);
    json_add_text(fields, "continues", run->continues);
    json_add_int(fields, "par", run->par);
    cJSON_AddBoolToObject(fields, "ended_here", run->ended_here);
    json_add_int(fields, "endings", run->endings);
    json_add_text(fields, "day", run->day);
    json_add_text(fields, "challenger", run->challenger.text);
    cJSON_AddBoolToObject(fields, "unattempted", !run->attempted);
    cJSON_AddBoolToObject(fields, "shelved", run->kept);
    cJSON_AddBoolToObject(fields, "secret", run->secret);
    json_add_int(fields, "rewinding", run->rewinding);
    cJSON_AddBoolToObject(fields, "strays", run->strays);
    json_add_text(fields, "informed", buffer_text(&run->informed));
    json_add_text(fields, "ghost", run->ghost_id);
    cJSON_AddItemToObject(fields, "lineage", lineage_to_json(&run->lineage));
    if (!run->label)
        return;
    cJSON_AddItemToObject(fields, "names", label_names_to_json(run->label));
    cJSON_AddItemToObject(fields, "seating",
                          label_seating_to_json(run->label, run->timeline.setup.seats));
}

static void read_label(Run *run, const cJSON *fields)
{
    RunLabel label = {0};
    label_read_players(&label, run->timeline.setup.seats, json_get(fields, "names"),
                       json_get(fields, "seating"));
    run_set_label(run, json_get(fields, "seating") ? &label : NULL);
}

bool run_from_json(Run *run, const cJSON *fields, Problem *problem)
{
    Setup setup;
    if (!setup_from_json(&setup, fields, problem))
        return false;
    run_begin(run, &setup, json_true(fields, "seed_chosen"));
    snprintf(run->id, sizeof run->id, "%s", json_text(fields, "run", ""));
    snprintf(run->continues, sizeof run->continues, "%s", json_text(fields, "continues", ""));
    run->par = json_int(fields, "par", 0);
    run->ended_here = json_true(fields, "ended_here");
    run->endings = json_int(fields, "endings", run->ended_here);
    snprintf(run->day, sizeof run->day, "%s", json_text(fields, "day", ""));
    read_straying(run, fields);
    buffer_add_text(&run->informed, json_text(fields, "informed", ""));
    run->attempted = !json_true(fields, "unattempted");
    run->kept = json_true(fields, "shelved");
    run->rewinding = json_int_within(json_get(fields, "rewinding"), 0, REWINDING_COUNT - 1, 0);
    run->secret = !cJSON_IsFalse(json_get(fields, "secret"));
    run_set_ghost(run, json_text(fields, "ghost", ""), NULL);
    run->lineage = lineage_from_json(json_get(fields, "lineage"));
    read_label(run, fields);
    return true;
}

void run_progress_to_json(const Run *run, cJSON *fields)
{
    json_add_int(fields, "marks", run->marks);
    json_add_int(fields, "played_ms", run_played_ms(run));
    cJSON *contributors = cJSON_AddArrayToObject(fields, "contributors");
    for (int i = 0; i < run->contributor_count; i++) {
        cJSON *one = json_append_object(contributors);
        person_to_json(run->contributors[i].person, one);
        json_add_int(one, "seat", run->contributors[i].seat);
    }
}

void run_progress_from_json(Run *run, const cJSON *fields, Person *player)
{
    run->marks |= (unsigned)json_int(fields, "marks", 0);
    run->played = json_int(fields, "played_ms", 0) * MILLISECOND;
    for (const cJSON *one = json_first(json_get(fields, "contributors")); one; one = one->next) {
        bool is_own = strcmp(json_text(one, "person", ""), player->user.text) == 0;
        Person *person = is_own ? person_hold(player) : person_from_json(player->people, one);
        run_add_contributor(run, person, json_int(one, "seat", 0));
        person_release(person);
    }
}

void run_free(Run *run)
{
    playhead_free(&run->head);
    timeline_free(&run->timeline);
    ghost_release(run->ghost);
    free(run->label);
    buffer_free(&run->informed);
    for (int i = 0; i < run->contributor_count; i++)
        person_release(run->contributors[i].person);
}

void run_restart(Run *run, Secrets *secrets)
{
    Run old = *run;
    Setup setup = old.timeline.setup;
    if (secrets)
        setup_random_seed(&setup, secrets);
    Ghost *ghost = secrets ? NULL : ghost_share(old.ghost);
    if (!secrets)
        run->informed = (Buffer){0};
    run_replace(run, &setup, old.seed_chosen && !secrets);
    if (!secrets) {
        run_set_ghost(run, old.ghost_id, ghost);
        run->informed = old.informed;
        run->par = old.par;
        run->attempted = old.attempted;
        run->marks |= old.marks & MARK_DAILY;
        if (old.timeline.length > 0 || old.marks & MARK_REWOUND)
            run_mark_rewound(run, REWOUND_BY_REPEATING);
        memcpy(run->day, old.day, sizeof run->day);
        run->challenger = old.challenger;
    }
}

void run_replace(Run *run, const Setup *setup, bool seed_chosen)
{
    Run old = *run;
    run_begin(run, setup, seed_chosen);
    timeline_set_meter(&run->timeline, old.timeline.log.meter);
    run_free(&old);
}

bool run_record(Run *run, const SeatInput inputs[], unsigned marks)
{
    if (!timeline_record(&run->timeline, &run->head, inputs))
        return false;
    run->marks |= marks;
    run->strays |= is_a_copy(run);
    run_forget_id(run);
    run->ended_here = run_outcome(run).status != GAME_PLAYING;
    run->endings += run->ended_here;
    return true;
}

void run_take_history(Run *run, Timeline *timeline, int shown_tick, unsigned marks)
{
    timeline_set_meter(timeline, run->timeline.log.meter);
    playhead_free(&run->head);
    timeline_free(&run->timeline);
    lineage_cut(&run->lineage, timeline->length);
    run->timeline = *timeline;
    *timeline = (Timeline){0};
    playhead_init(&run->head, &run->timeline);
    run_seek(run, shown_tick);
    run->marks = marks;
    mark_if_informed(run);
}

void run_seek(Run *run, int tick)
{
    timeline_seek(&run->timeline, &run->head, tick);
}

void run_cut(Run *run)
{
    if (run->head.tick == run->timeline.length)
        return;
    timeline_truncate(&run->timeline, run->head.tick);
    lineage_cut(&run->lineage, run->head.tick);
    run_set_label(run, NULL);
    run_forget_id(run);
    run_mark_rewound(run, REWOUND_BY_GOING_BACK);
}

bool run_mark(Run *run, unsigned marks)
{
    unsigned before = run->marks;
    run->marks |= marks;
    return run->marks != before;
}

void run_mark_rewound(Run *run, Rewinding why)
{
    if (run_mark(run, MARK_REWOUND))
        run->rewinding = why;
}

void run_make_daily(Run *run, const char *day, const Digest *challenger)
{
    snprintf(run->day, sizeof run->day, "%s", day);
    run->challenger = *challenger;
    run->marks |= MARK_DAILY;
}

/* A crowd in one seat leaves a name for each of the others. */
static bool has_space_for_name(const Run *run, int seat)
{
    int seats = run->timeline.setup.seats;
    int kept_free = 0;
    for (int other = 0; other < seats; other++)
        kept_free += other != seat && !run_first_contributor(run, other);
    return run->contributor_count + kept_free < label_most_names(seats);
}

/* The list is longer than there are seats, so by the time it is full the run is a crowd's. */
bool run_add_contributor(Run *run, Person *person, int seat)
{
    for (int i = 0; i < run->contributor_count; i++) {
        const Contributor *other = &run->contributors[i];
        if (other->seat == seat && other->person == person)
            return false;
        if (other->seat == seat && !digest_equal(&other->person->user, &person->user))
            run->marks |= MARK_CROWD;
    }
    if (!has_space_for_name(run, seat))
        return false;
    run->contributors[run->contributor_count++] = (Contributor){person_hold(person), seat};
    mark_if_informed(run);
    return true;
}

void run_set_label(Run *run, const RunLabel *label)
{
    free(run->label);
    run->label = label ? must_copy(label, sizeof *label) : NULL;
}

void run_set_ghost(Run *run, const char *id, Ghost *ghost)
{
    ghost_release(run->ghost);
    run->ghost = ghost;
    snprintf(run->ghost_id, sizeof run->ghost_id, "%s", id);
}

void run_keep_time(Run *run, Time now, bool runs)
{
    run->played += run->clock_runs ? now - run->clock_read_at : 0;
    run->clock_read_at = now;
    run->clock_runs = runs;
}

void run_note_attempt(Run *run, bool is_first)
{
    run->attempted = true;
    run->strays |= !is_first;
    if (!is_first)
        run_mark_rewound(run, REWOUND_BY_SPENDING);
}

void run_note_kept(Run *run)
{
    run->kept = true;
    run_mark_rewound(run, REWOUND_BY_COPYING);
}

void run_note_continued(Run *run)
{
    memcpy(run->continues, run->id, RUN_ID_SIZE);
}

void run_set_origin(Run *run, const Lineage *lineage, bool secret, const cJSON *about)
{
    run->lineage = *lineage;
    run->secret = secret;
    read_straying(run, about);
}

void run_hide_parent(Run *run)
{
    if (run->secret)
        run->lineage.parent[0] = '\0';
}

void run_inform(Run *run, const Digest *user)
{
    user_list_add(&run->informed, user, MAX_INFORMED);
    mark_if_informed(run);
}

void run_ensure_id(Run *run, Secrets *secrets)
{
    lineage_name(&run->lineage, run->timeline.length, secrets);
    if (!run->id[0])
        secret_text(secrets, run->id, RUN_ID_SIZE);
}

void run_forget_id(Run *run)
{
    run->id[0] = '\0';
    run->ended_here = run->kept = false;
}

bool run_admits(const Run *run, const Digest *user)
{
    return !run->day[0] || run->timeline.setup.seats > 1 || digest_equal(&run->challenger, user);
}

bool run_shows_more(const Run *run, const Digest *user)
{
    return run->timeline.length > 0 && (run->strays || is_anothers_attempt(run, user));
}

bool run_may_show_more(const Run *run, const Digest *user)
{
    return run->strays || is_a_copy(run) || is_anothers_attempt(run, user);
}

bool run_stored_shows_more(const cJSON *about, const Digest *user)
{
    Run run = {0};
    read_straying(&run, about);
    return run.strays || is_anothers_attempt(&run, user);
}

const Person *run_first_contributor(const Run *run, int seat)
{
    for (int i = 0; i < run->contributor_count; i++)
        if (run->contributors[i].seat == seat)
            return run->contributors[i].person;
    return NULL;
}

int run_played_ms(const Run *run)
{
    return run->played / MILLISECOND < INT32_MAX ? (int)(run->played / MILLISECOND) : INT32_MAX;
}

GameOutcome run_outcome(const Run *run)
{
    return timeline_outcome(&run->timeline, &run->head);
}

GameOutcome run_final_outcome(const Run *run)
{
    return run->head.tick == run->timeline.length ? run_outcome(run)
                                                  : timeline_final_outcome(&run->timeline);
}
