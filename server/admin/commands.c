#include "server/admin/commands.h"

#include "common/utf8.h"
#include "server/base/log.h"
#include "server/hub/bans.h"
#include "server/hub/names.h"
#include "server/hub/tickets.h"
#include "server/rooms/room.h"
#include "server/session/session.h"

enum { MOST_LISTED = 100 };

static void list_people(const Hub *hub, Buffer *text)
{
    int listed = 0;
    LIST_FOR_EACH (link, &hub->sessions) {
        const Session *session = CONTAINER_OF(link, Session, in_hub);
        const Member *member = session->member;
        if (!member || listed++ >= MOST_LISTED)
            continue;
        buffer_printf(text, "  %s, from %s", member->name, session_place(session));
        if (member->room)
            buffer_printf(text, ", %s in %s", member->seat == NO_SEAT ? "watching" : "playing",
                          room_name_for_log(member->room));
        buffer_add_char(text, '\n');
    }
    if (listed > MOST_LISTED)
        buffer_printf(text, "  and %d more\n", listed - MOST_LISTED);
}

void admin_commands_status(const Hub *hub, Buffer *text)
{
    buffer_printf(text, "rooms: %d of %d, and %d demos\n", hub->people_rooms,
                  hub->settings.max_rooms, hub->rooms.count - hub->people_rooms);
    buffer_printf(text, "frames: %lld sent, %lld skipped\nlate ticks: %lld\n",
                  (long long)hub->context.feeds.frames,
                  (long long)hub->context.feeds.skipped_frames, (long long)hub->context.late_ticks);
    buffer_printf(text, "disk: %s\n", journal_trouble(hub) ? journal_trouble(hub) : "ok");
    buffer_printf(text, "clients: %d of %d, and %d waited for\n", hub->sessions.count,
                  hub->settings.max_clients, hub->waiting.count);
    list_people(hub, text);
    buffer_printf(text, "bans: %d\n", hub->bans.count);
    LIST_FOR_EACH (link, &hub->bans) {
        const Ban *ban = CONTAINER_OF(link, Ban, link);
        buffer_printf(text, "  %s%s%s\n", ban->name, ban->exclusion.origin.text[0] ? ", from " : "",
                      ban->exclusion.origin.text);
    }
}

/* Whoever holds the name, or else someone who is waited for under it. */
static const Digest *find_person(const Hub *hub, const char *name)
{
    const Digest *holder = names_holder(&hub->names, name);
    LIST_FOR_EACH (link, &hub->waiting)
        if (!holder && utf8_equal_folded(tickets_waiting_member(link)->name, name))
            holder = &tickets_waiting_member(link)->person;
    return holder;
}

static void ban_if_theirs(const Member *member, const char *name, const Digest *person)
{
    if (member && digest_equal(&member->person, person))
        bans_add(hub_of(member->context), name, person, &member->origin);
}

/* Returns how many connections that closed. Nobody who is banned is waited for. */
static int remove_the_banned(Hub *hub)
{
    int before = hub->sessions.count;
    LIST_FOR_EACH (link, &hub->sessions) {
        Session *session = CONTAINER_OF(link, Session, in_hub);
        if (session->member && bans_apply(hub, &session->member->person, &session->origin))
            session_dismiss(session, BANNED);
    }
    LIST_FOR_EACH (link, &hub->waiting) {
        Member *member = tickets_waiting_member(link);
        if (bans_apply(hub, &member->person, &member->origin))
            tickets_give_up(member);
    }
    return before - hub->sessions.count;
}

bool admin_commands_ban(Hub *hub, const char *name, Buffer *text)
{
    const Digest *found = find_person(hub, name);
    if (!found) {
        buffer_printf(text, "nobody called '%s' is connected or on a leaderboard", name);
        return false;
    }
    Digest person = *found;
    LIST_FOR_EACH (link, &hub->sessions)
        ban_if_theirs(CONTAINER_OF(link, Session, in_hub)->member, name, &person);
    LIST_FOR_EACH (link, &hub->waiting)
        ban_if_theirs(tickets_waiting_member(link), name, &person);
    if (!bans_apply(hub, &person, &(Origin){0}))
        bans_add(hub, name, &person, &(Origin){0});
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
