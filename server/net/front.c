#include "server/net/front.h"

#include "server/base/log.h"
#include "server/net/own_address.h"
#include "server/net/peer.h"
#include "server/net/peer_user.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A laptop changes networks, but looking for its address is too slow to do for everyone. */
#define ADDRESS_LIFE SECOND

static Front *front_of(const Entrance *entrance)
{
    return CONTAINER_OF(entrance, Front, entrance);
}

static Site *site_of(const Front *front)
{
    return &front->listener->connections->site;
}

static bool has_public_url(const Front *front)
{
    return site_of(front)->names.public_url.address.host[0];
}

/* If it fails, the URL has the machine's name. */
static bool look_for_own_url(Front *front, Problem *problem)
{
    const Site *site = site_of(front);
    bool is_opened = front->entrance.reach == REACH_OPENED;
    BaseUrl *url = &front->own_url;
    *url = has_public_url(front) ? site->names.public_url : (BaseUrl){.secure = front->secure};
    bool found = has_public_url(front) ||
                 listener_guess_address(is_opened ? &front->opened : front->listener, &url->address,
                                        problem);
    if (!found)
        snprintf(url->address.host, sizeof url->address.host, "%s", site->names.machine);
    base_url_format(url, front->web_url);
    front->own_url_until = site->hub->agenda.now + ADDRESS_LIFE;
    return found;
}

static BaseUrl own_url(Front *front)
{
    if (site_of(front)->hub->agenda.now >= front->own_url_until)
        look_for_own_url(front, &(Problem){0});
    return front->own_url;
}

static void log_page(Front *front)
{
    Problem problem;
    if (!look_for_own_url(front, &problem))
        log_line("can't find this machine's address, since %s; links will have its name, %s, "
                 "unless --public-url gives a better one",
                 problem.text, front->own_url.address.host);
    log_line("to watch or play in a browser, open %s/", front->web_url);
}

/* A certificate of our own making stops a phone, so one visitor's https is no reason to use it. */
static bool find_browsers_url(const Front *front, const Connection *connection, BaseUrl *url)
{
    if (!connection->page_url || !base_url_parse(connection->page_url, url, &(Problem){0}))
        return false;
    if (connection->stream.secure && !connection->is_proxied)
        url->secure = front->secure;
    return true;
}

static bool find_dialled_url(const Front *front, const char *dialled, BaseUrl *url)
{
    char text[BASE_URL_SIZE + 1];
    snprintf(text, sizeof text, "%s://%s", front->secure ? "https" : "http", dialled);
    return base_url_parse(text, url, &(Problem){0}) && !url->path[0];
}

/* Our end of their socket; or for a kiosk's guest, the machine's own address. Behind a router that
 * is a private one, which is neither of use to a stranger nor their business. */
static bool guess_visitors_url(Front *front, const Connection *connection, BaseUrl *url)
{
    struct sockaddr_storage end;
    *url = own_url(front);
    if (connection->remote && uv_tcp_getsockname(&connection->stream.tcp, (struct sockaddr *)&end,
                                                 &(int){sizeof end}) == 0)
        url->address = peer_address(&end);
    Ip ours;
    Ip theirs;
    return ip_parse(url->address.host, &ours) &&
           (!ip_is_private(&ours) ||
            (ip_parse(connection->session.origin.text, &theirs) && ip_is_private(&theirs)));
}

static bool find_url(Entrance *entrance, Session *caller, const char *dialled,
                     char text[ENTRANCE_URL_SIZE])
{
    Front *front = front_of(entrance);
    BaseUrl url;
    if (has_public_url(front) || !caller->origin.text[0]) {
        url = own_url(front);
    } else {
        const Connection *connection = CONTAINER_OF(caller, Connection, session);
        if (!find_browsers_url(front, connection, &url) &&
            !(dialled && connection->remote && find_dialled_url(front, dialled, &url)) &&
            !guess_visitors_url(front, connection, &url))
            return false;
    }
    base_url_format(&url, text);
    return true;
}

static bool has_short_path(const Entrance *entrance, const char *room)
{
    return site_has_short_path(site_of(front_of(entrance)), room);
}

static bool is_own_user(Session *caller, Problem *problem)
{
    uid_t user;
    if (!peer_user_find(&CONTAINER_OF(caller, Connection, session)->stream.tcp, &user))
        return problem_set(problem, "the server can't tell whether you are the user who runs it; "
                                    "use 'arcade-server admin open', or 'admin close'");
    return user == geteuid() ||
           problem_set(problem, "only the user who runs the server may open or close it");
}

/* IPv6 often reaches past the router to the whole internet, so it is used only failing IPv4. */
static bool open_up(Front *front, Problem *problem)
{
    Address own;
    bool only_ipv6 = own_address_find(&own, true, &(Problem){0}) && strchr(own.host, ':');
    int port = listener_address(front->listener).port;
    if (!listener_add_around(&front->opened, front->listener, only_ipv6, problem))
        return false;
    front->entrance.reach = REACH_OPENED;
    open_note_write(&front->note, port);
    log_line("open to the network: anyone who can reach port %d of this machine can connect", port);
    return true;
}

static void close_down(Front *front)
{
    listener_close(&front->opened);
    front->entrance.reach = REACH_MACHINE;
    open_note_remove(&front->note);
    log_line("closed to the network: only this machine can connect");
    connections_dismiss_remote(front->listener->connections,
                               "the host has closed this arcade to the network");
}

static void tell_this_machine(Hub *hub, bool open)
{
    LIST_FOR_EACH (link, &hub->sessions) {
        Session *session = CONTAINER_OF(link, Session, in_hub);
        if (!session->member || session->origin.text[0])
            continue;
        cJSON *event = protocol_message("network");
        cJSON_AddBoolToObject(event, "open", open);
        session_send(session, event);
    }
}

static bool set_open(Entrance *entrance, bool open, Problem *problem)
{
    Front *front = front_of(entrance);
    Problem why;
    if (entrance->reach == REACH_NETWORK)
        return problem_set(problem, "this server was started for the network, with --listen, "
                                    "--public-url or a proxy, and only a restart changes that");
    if (open == (entrance->reach == REACH_OPENED))
        return true;
    if (open && !own_address_find(&(Address){0}, true, &why))
        return problem_set(problem, "nobody could reach this machine, since %s", why.text);
    if (open && !open_up(front, problem))
        return false;
    if (!open)
        close_down(front);
    log_page(front);
    tell_this_machine(site_of(front)->hub, open);
    return true;
}

static void resume_evening(Front *front)
{
    bool was_open = front->entrance.reach == REACH_MACHINE && site_of(front)->hub->users_rooms &&
                    open_note_is_fresh(&front->note, listener_address(front->listener).port);
    Problem problem;
    if (was_open && open_up(front, &problem))
        return;
    if (was_open)
        log_line("%s", problem.text);
    open_note_remove(&front->note);
    if (listener_is_local(front->listener))
        log_line("only this machine can connect; to let others in, %suse --listen 0.0.0.0 (or ::)",
                 site_of(front)->courier ? "" : "run 'arcade-server admin open', or ");
}

void front_start(Front *front, const char *folder)
{
    const Site *site = site_of(front);
    Hub *hub = site->hub;
    bool is_local = listener_is_local(front->listener) && !has_public_url(front) &&
                    !site->proxies.local && site->proxies.count == 0;
    front->entrance = (Entrance){
        .reach = is_local ? REACH_MACHINE : REACH_NETWORK,
        .qr_codes.salt = hub->origins.salt,
        .find_url = find_url,
        .has_short_path = has_short_path,
        .is_own_user = is_own_user,
        .set_open = set_open,
    };
    front->opened = (Listener){front->listener->loop, .connections = front->listener->connections};
    if (folder)
        open_note_init(&front->note, front->listener->loop, folder);
    hub->entrance = &front->entrance;
    hub->settings.web_url = front->web_url;
    hub->settings.web_url_is_public = has_public_url(front);
    resume_evening(front);
    log_page(front);
}

void front_forget(Front *front)
{
    open_note_remove(&front->note);
}

void front_stop(Front *front)
{
    listener_close(&front->opened);
    open_note_close(&front->note);
    map_clear(&front->entrance.qr_codes);
}
