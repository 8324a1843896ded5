/* What a player notices while others ask for all the work that they can, with no rate limits. */
#include "tests/bench/bots.h"
#include "tests/bench/probe.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#define CREATE(game, fields) HELLO "{\"type\":\"create\",\"game\":\"" game "\"" fields "}\n"
#define UNATTENDED ",\"clock\":\"lockstep\",\"role\":\"watch\""
#define HARD ",\"options\":{\"size\":5,\"shuffle\":10000}"
#define PARTY ",\"clock\":\"lockstep\",\"seats\":4,\"first_to\":3,\"autopilot\":\"hard\""
#define ASK(type) "{\"type\":\"" type "\"}\n"
#define HINT "{\"type\":\"key\",\"key\":\"tab\",\"id\":1}\n"
#define STEP "{\"type\":\"step\",\"ticks\":1000}\n"
#define RESTART "{\"type\":\"restart\",\"fresh\":true}\n"
#define SEEK(tick) "{\"type\":\"seek\",\"tick\":" #tick "}\n"

enum { HOGS = 20, SECONDS = 4, REQUESTS_AHEAD = 64 };

typedef struct {
    const char *name, *greeting;
    const char *pair; /* two requests, sent again and again */
    bool deaf;
} Hog;

static const Hog hogs[] = {
    {"nothing", HELLO, .pair = ""},
    {"step", CREATE("snake", UNATTENDED), .pair = STEP RESTART},
    {"seek", CREATE("asteroids", UNATTENDED) STEP STEP, .pair = SEEK(1999) SEEK(599)},
    {"hints", CREATE("fifteen", HARD), .pair = HINT RESTART},
    {"fork", CREATE("asteroids", UNATTENDED) STEP STEP STEP, .pair = ASK("fork") SEEK(9999)},
    {"save", CREATE("asteroids", UNATTENDED), .pair = RESTART ASK("save")},
    {"play-outs", CREATE("asteroids", PARTY) STEP STEP STEP, .pair = ""},
    {"lists", HELLO, .pair = ASK("games") ASK("rooms")},
    {"lists, unread", HELLO, .pair = ASK("games") ASK("rooms"), .deaf = true},
};

static void count_answer(Bot *bot, const char *line)
{
    bot->unanswered -= line_is(line, "ok") || line_is(line, "error");
}

static void keep_asking(Bot *bot, const Hog *hog)
{
    stream_pause(&bot->stream, hog->deaf);
    if (hog->deaf && stream_backlog(&bot->stream) == 0)
        bot->unanswered = 0;
    for (; bot->unanswered < REQUESTS_AHEAD; bot->unanswered += 2)
        bot_send(bot, hog->pair);
}

static void measure(const Hog *hog)
{
    Subject server = subject_start_arcade("--no-rate-limits");
    Probe *player = probe_play(&server);
    Bots bots;
    bots_init(&bots, &server, HOGS);
    bots.on_line = count_answer;
    bots_add_many(&bots, HOGS, hog->greeting);
    double memory = subject_memory_kb(&server);
    double cpu = subject_cpu_seconds(&server);
    double since = stopwatch_wall_seconds();
    while (stopwatch_wall_seconds() < since + SECONDS) {
        for (int i = 0; i < HOGS; i++)
            keep_asking(&bots.each[i], hog);
        bots_run(&bots, 0);
    }
    probe_stop(player);
    REQUIRE(bots.heard.closed == 0 && bots.heard.errors == 0);
    double gap = probe_gap(player, since);
    printf("%-14s %9.0f %6.2f %9.0f %11lld %7.2f%s\n", hog->name, (double)bots.heard.oks / SECONDS,
           (subject_cpu_seconds(&server) - cpu) / SECONDS, subject_memory_kb(&server) - memory,
           (long long)probe_stat(&server, "late_ticks"), gap, target_mark(gap <= 1.3));
    free(player);
    bots_free(&bots);
    subject_stop(&server);
}

int main(void)
{
    printf("%d connections ask without pause for %d s. A player's gaps should stay within 1.3.\n"
           "%-14s %9s %6s %9s %11s %7s\n",
           HOGS, SECONDS, "asking for", "answers/s", "cores", "KB grown", "late ticks", "player");
    for (int i = 0; i < COUNT_OF(hogs); i++)
        measure(&hogs[i]);
    return EXIT_SUCCESS;
}
