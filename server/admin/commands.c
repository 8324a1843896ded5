#include "server/admin/commands.h"

#include "server/base/log.h"
#include "server/hub/bans.h"
#include "server/hub/results.h"
#include "server/hub/tickets.h"
#include "server/rooms/room.h"
#include "server/session/session.h"
#include "server/store/boards.h"

#include <stdlib.h>

/* Whoever holds the name, or else last left under it. */
static const Digest *find_user(Hub *hub, const char *name)
{
    const Digest *holder = names_holder(&hub->people.names, name, false);
    const Person *absent = holder ? NULL : people_find_absent(&hub->people, name);
    return absent ? &absent->user : holder;
}

static void ban_if_theirs(const Member *member, const char *name, const Digest *user)
{
    if (member && digest_equal(&member->person->user, user))
        bans_add(hub_of(member->context), name, user, &member->origin);
}

/* Returns how many connections that closed. Nobody who is banned is waited for. */
static int remove_the_banned(Hub *hub)
{
    int before = hub->sessions.count;
    LIST_FOR_EACH (link, &hub->sessions) {
        Session *session = CONTAINER_OF(link, Session, in_hub);
        if (session->member && bans_apply(hub, &session->member->person->user, &session->origin))
            session_dismiss(session, BANNED);
    }
    LIST_FOR_EACH (link, &hub->waiting) {
        Member *member = tickets_waiting_member(link);
        if (bans_apply(hub, &member->person->user, &member->origin))
            tickets_give_up(member);
    }
    return before - hub->sessions.count;
}

bool admin_commands_ban(Hub *hub, const char *name, Buffer *text)
{
    const Digest *found = find_user(hub, name);
    if (!found) {
        buffer_printf(
            text, "nobody called '%s' is connected, has been lately, or is on a leaderboard", name);
        return false;
    }
    Digest user = *found;
    LIST_FOR_EACH (link, &hub->sessions)
        ban_if_theirs(CONTAINER_OF(link, Session, in_hub)->member, name, &user);
    LIST_FOR_EACH (link, &hub->waiting)
        ban_if_theirs(tickets_waiting_member(link), name, &user);
    const Person *latest = people_latest(&hub->people, &user);
    Origin origin = latest ? latest->origin : (Origin){0};
    if (origin.text[0] || !bans_apply(hub, &user, &origin))
        bans_add(hub, name, &user, &origin);
    log_line("banned %s", name);
    int closed = remove_the_banned(hub);
    buffer_printf(text, "banned %s, and closed %d connection%s\n", name, closed,
                  closed == 1 ? "" : "s");
    return true;
}

bool admin_commands_unban(Hub *hub, const char *name, Buffer *text)
{
    bool lifted = bans_lift(hub, name);
    if (lifted)
        log_line("unbanned %s", name);
    buffer_printf(text, lifted ? "unbanned %s\n" : "nobody called '%s' is banned", name);
    return lifted;
}

typedef struct {
    Job job;
    Hub *hub;
    char *run, *name; /* one of them is NULL */
    int removed;
    Buffer released;
} Removal;

static void remove_runs(Job *job, Database *database)
{
    Removal *removal = (Removal *)job;
    buffer_free(&removal->released);
    removal->removed = boards_remove(database, removal->run, removal->name, &removal->released);
}

static void on_removed(Job *job)
{
    Removal *removal = (Removal *)job;
    if (job->failed || removal->removed == 0)
        return;
    results_release_names(removal->hub, &removal->released);
    log_line("took %d of %s's runs off the boards", removal->removed,
             removal->name ? removal->name : "someone");
}

static void free_removal(Job *job)
{
    Removal *removal = (Removal *)job;
    free(removal->run);
    free(removal->name);
    buffer_free(&removal->released);
    free(removal);
}

Job *admin_commands_remove(Hub *hub, const char *run, const char *name)
{
    Removal *removal = must_alloc(sizeof *removal);
    *removal = (Removal){{.work = remove_runs, .done = on_removed, .release = free_removal},
                         hub,
                         .run = run ? must_strdup(run) : NULL,
                         .name = run ? NULL : must_strdup(name)};
    return &removal->job;
}

bool admin_commands_report_removal(const Job *job, Buffer *text)
{
    const Removal *removal = (const Removal *)job;
    if (job->failed)
        buffer_add_text(text, job->problem.text);
    else if (removal->removed > 0)
        buffer_printf(text, "took %d run%s off the boards\n", removal->removed,
                      removal->removed > 1 ? "s" : "");
    else if (removal->run)
        buffer_printf(text, "no board has the run '%s'; for a person's runs, use --name",
                      removal->run);
    else
        buffer_printf(text, "no board has a run by '%s'", removal->name);
    return !job->failed && removal->removed > 0;
}
