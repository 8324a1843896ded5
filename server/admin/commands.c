#include "server/admin/commands.h"

#include "server/base/log.h"
#include "server/hub/bans.h"
#include "server/hub/results.h"
#include "server/hub/stakes.h"
#include "server/hub/tickets.h"
#include "server/rooms/room.h"
#include "server/session/entrance.h"
#include "server/store/removal.h"

#include <string.h>

/* Whoever holds the name, or else last left under it. */
static const Digest *find_user(Hub *hub, const char *name)
{
    const Digest *holder = names_holder(&hub->people.names, name, false);
    const Person *absent = holder ? NULL : people_find_absent(&hub->people, name);
    return absent ? &absent->user : holder;
}

static bool is_banned(const Member *member, Problem *reason)
{
    Payer who = member_payer(member);
    return !bans_admit(hub_of(member->context), &who, false, reason);
}

/* Returns how many connections that closed. Nobody who is banned is waited for. */
static int remove_the_banned(Hub *hub)
{
    int before = hub->sessions.count;
    Problem reason;
    LIST_FOR_EACH (link, &hub->sessions) {
        Session *session = CONTAINER_OF(link, Session, in_hub);
        if (session->member && is_banned(session->member, &reason))
            session_dismiss(session, reason.text);
    }
    LIST_FOR_EACH (link, &hub->waiting)
        if (is_banned(tickets_waiting_member(link), &reason))
            tickets_give_up(tickets_waiting_member(link));
    return before - hub->sessions.count;
}

/* At every address that they are at, or else were last at. */
static void ban_user(Hub *hub, const char *name, Digest user, bool whole_address)
{
    LIST_FOR_EACH (link, &hub->sessions) {
        const Payer *who = &CONTAINER_OF(link, Session, in_hub)->payer;
        if (digest_equal(&who->user, &user))
            bans_add(hub, name, who, whole_address);
    }
    LIST_FOR_EACH (link, &hub->waiting) {
        Payer who = member_payer(tickets_waiting_member(link));
        if (digest_equal(&who.user, &user))
            bans_add(hub, name, &who, whole_address);
    }
    const Person *latest = people_latest(&hub->people, &user);
    Payer who = {.user = user};
    if (latest)
        who.origin = latest->origin;
    bans_add(hub, name, &who, whole_address);
}

/* This machine's address is never banned, so someone who is only here takes nobody with them. */
static const char *who_else_is_banned(const Hub *hub, const Digest *user)
{
    const char *others = "";
    LIST_FOR_EACH (link, &hub->bans) {
        const Ban *ban = CONTAINER_OF(link, Ban, link);
        if (!digest_equal(&ban->row.who.user, user) || !ban_covers_address(hub, ban))
            continue;
        if (!ban->row.until)
            return " and everyone at their address";
        others = " and, for a day, newcomers at their address";
    }
    return others;
}

bool admin_commands_ban(Hub *hub, const char *name, bool whole_address, Buffer *text)
{
    Payer address = {0};
    const Digest *user = find_user(hub, name);
    bool is_address = whole_address && origin_parse(name, &address.origin);
    if (is_address && address.origin.text[0]) {
        bans_add(hub, name, &address, true);
    } else if (is_address) {
        buffer_printf(text, "%s is this machine, which is never banned", name);
        return false;
    } else if (user) {
        ban_user(hub, name, *user, whole_address);
    } else {
        buffer_printf(
            text, "nobody called '%s' is connected, has been lately, or is on a leaderboard", name);
        return false;
    }
    const char *others = is_address ? "" : who_else_is_banned(hub, user);
    log_line("banned %s", name);
    int closed = remove_the_banned(hub);
    buffer_printf(text, "banned %s%s, and closed %d connection%s\n", name, others, closed,
                  closed == 1 ? "" : "s");
    return true;
}

bool admin_commands_unban(Hub *hub, const char *name, Buffer *text)
{
    bool lifted = bans_lift(hub, name);
    Origin origin;
    const Ban *cause = !lifted && origin_parse(name, &origin) ? bans_find_at(hub, &origin) : NULL;
    if (cause) {
        buffer_printf(text, "%s is kept out by the ban of %s; unban that name", name,
                      cause->row.name);
        return false;
    }
    if (lifted)
        log_line("unbanned %s", name);
    buffer_printf(text, lifted ? "unbanned %s\n" : "nobody called '%s' is banned", name);
    return lifted;
}

bool admin_commands_set_open(Hub *hub, bool open, Buffer *text)
{
    Problem problem;
    bool done = hub->entrance->set_open(hub->entrance, open, &problem);
    if (!done)
        buffer_add_text(text, problem.text);
    else if (open)
        buffer_printf(text, "open to the network, at %s/\n", hub->settings.web_url);
    else
        buffer_add_text(text, "closed: only this machine can connect\n");
    return done;
}

typedef struct {
    Job job; /* the listener's, which finishes after the last step */
    Job step_job;
    Hub *hub;
    Removal removal;
    RemovalStep step;
    int64_t from;
    int count;
    char text[]; /* the run's id, or the name */
} Clearing;

static Clearing *clearing_of(Job *step_job)
{
    return CONTAINER_OF(step_job, Clearing, step_job);
}

static void forget_step(RemovalStep *step)
{
    buffer_free(&step->released);
    buffer_free(&step->stakes);
    *step = (RemovalStep){0};
}

static void take_step(Job *job, Database *database)
{
    Clearing *clearing = clearing_of(job);
    forget_step(&clearing->step);
    removal_step(database, &clearing->removal, clearing->from, &clearing->step);
}

static void note_step(Clearing *clearing)
{
    const RemovalStep *step = &clearing->step;
    results_release_names(clearing->hub, &step->released);
    for (size_t at = 0; at < step->stakes.size; at += sizeof(StakeRow))
        stakes_forget_waiting(clearing->hub, (const StakeRow *)(step->stakes.bytes + at));
    clearing->count += step->count;
    clearing->from = step->next;
}

/* As the step's `release`, which is the store's last use of it. */
static void after_step(Job *job)
{
    Clearing *clearing = clearing_of(job);
    if (!job->failed)
        note_step(clearing);
    forget_step(&clearing->step);
    if (!job->failed && clearing->from) {
        *job = (Job){.work = take_step, .release = after_step};
        journal_write(clearing->hub, job);
        return;
    }
    if (clearing->count > 0)
        log_line("%s %d of %s's runs", clearing->removal.deletes ? "deleted" : "unranked",
                 clearing->count, clearing->removal.name ? clearing->removal.name : "someone");
    job_finish(&clearing->job, job->failed ? job->problem.text : NULL);
}

Job *admin_commands_remove(Hub *hub, const char *run, const char *name, bool deletes, Task *waiter)
{
    const char *text = run ? run : name;
    const Digest *user = run ? NULL : find_user(hub, name);
    Clearing *clearing = must_alloc(sizeof *clearing + strlen(text) + 1);
    *clearing = (Clearing){.step_job = {.work = take_step, .release = after_step}, .hub = hub};
    memcpy(clearing->text, text, strlen(text) + 1);
    clearing->removal =
        (Removal){run ? clearing->text : NULL, run ? NULL : clearing->text, .deletes = deletes};
    if (user)
        clearing->removal.user = *user;
    job_await(&clearing->job, &hub->agenda, waiter);
    journal_write(hub, &clearing->step_job);
    return &clearing->job;
}

bool admin_commands_report_removal(const Job *job, Buffer *text)
{
    const Clearing *clearing = (const Clearing *)job;
    const Removal *removal = &clearing->removal;
    const char *place = removal->deletes ? "the server has no" : "no board has the";
    if (job->failed)
        buffer_add_text(text, job->problem.text);
    else if (clearing->count > 0)
        buffer_printf(text,
                      removal->deletes ? "deleted %d run%s\n" : "took %d run%s off the boards\n",
                      clearing->count, clearing->count > 1 ? "s" : "");
    else if (removal->run)
        buffer_printf(text, "%s run '%s'; for a person's runs, use --name", place, removal->run);
    else
        buffer_printf(text, "%s run by '%s'", removal->deletes ? place : "no board has a",
                      removal->name);
    return !job->failed && clearing->count > 0;
}
