#include "server/web/metrics.h"

#include <string.h>

/* By Prometheus's convention, a counter's name ends in _total. */
static void introduce(Buffer *out, const char *name, const char *help)
{
    buffer_printf(out, "# HELP arcade_%s %s\n# TYPE arcade_%s %s\n", name, help, name,
                  strstr(name, "_total") ? "counter" : "gauge");
}

void metrics_write(Buffer *out, Hub *hub, int64_t refused_web_requests)
{
    const RoomContext *context = &hub->context;
    const Load *load = hub_load(hub);
    int players_rate = load_picture_rate(load, AUDIENCE_PLAYERS);
    int watchers_rate = load_picture_rate(load, AUDIENCE_WATCHERS);
    const struct {
        const char *name;
        int64_t value;
        const char *help;
    } figures[] = {
        {"clients", hub->sessions.count, "Connections that speak the protocol."},
        {"max_clients", hub->settings.max_clients, "The most clients that are let in."},
        {"relays", hub->relays, "Relays that follow this server."},
        {"relayed_clients", hub->relayed, "Those of the clients who are behind relays."},
        {"relay_sent_bytes_total", hub->relay_bytes_sent, "Bytes given to NATS."},
        {"up", !hub->outage, "0 while a relay can't reach its server."},
        {"waiting_players", hub->waiting.count, "Places kept for people who have dropped."},
        {"rooms", hub->rooms.count, "Open rooms, demos included."},
        {"max_rooms", hub->settings.max_rooms, "The most rooms, demos aside."},
        {"ticks_total", context->tables.ticks, "Ticks played on a timer."},
        {"late_ticks_total", context->tables.late_ticks, "Ticks that came over half a tick late."},
        {"slowed_runs_total", context->tables.slowed_runs,
         "Runs that lost so much time that they can't rank."},
        {"load_percent", load_percent(load),
         "How near the core's limit the games are. From 100, new rooms are refused."},
        {"players_frame_limit", players_rate == ANY_RATE ? 0 : players_rate,
         "The most frames a second that a full core leaves a player; 0 for no limit."},
        {"watchers_frame_limit", watchers_rate == ANY_RATE ? 0 : watchers_rate,
         "The same for a watcher."},
        {"skipped_pictures_total", context->tables.feeds.skipped_pictures,
         "Ticks that weren't drawn, to keep games at full speed."},
        {"frames_total", context->tables.feeds.frames, "Frames sent."},
        {"skipped_frames_total", context->tables.feeds.skipped_frames,
         "Frames skipped for slow readers."},
        {"sent_bytes_total", hub->bytes_sent, "Bytes of the protocol sent."},
        {"history_bytes", accounts_total(hub), "Memory that games' histories take."},
        {"max_history_bytes", hub->settings.max_history, "The budget for histories."},
        {"disk_bytes", hub->journal.disk_bytes, "The size of the database."},
        {"max_disk_bytes", hub->settings.max_disk, "The budget for the database."},
        {"disk_failing", journal_trouble(hub) != NULL, "1 while writes to the disk fail."},
        {"refused_web_requests_total", refused_web_requests, "HTTP answers of 400 or above."},
    };
    for (int i = 0; i < COUNT_OF(figures); i++) {
        introduce(out, figures[i].name, figures[i].help);
        buffer_printf(out, "arcade_%s %lld\n", figures[i].name, (long long)figures[i].value);
    }
    introduce(out, "refusals_total", "Errors sent to clients, by their code.");
    for (int code = 0; code < ERROR_COUNT; code++)
        buffer_printf(out, "arcade_refusals_total{code=\"%s\"} %lld\n", error_names[code],
                      (long long)hub->refusals[code]);
}
