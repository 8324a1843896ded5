/* For a unit test: one hub whose clock is the test's, and people who call on it. */
#pragma once

#include "common/json.h"
#include "tests/support/fake_transport.h"
#include "tests/support/offline.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <string.h>

#define HELLO_WITH(fields) "{\"type\":\"hello\",\"protocol\":1" fields "}\n"
#define HELLO(name) HELLO_WITH(",\"name\":\"" name "\"")
#define CREATE "{\"type\":\"create\",\"game\":\"asteroids\",\"room\":\"a\",\"role\":\"watch\"}\n"
#define JOIN "{\"type\":\"join\",\"room\":\"a\"}\n"
#define PLAY "{\"type\":\"join\",\"room\":\"a\",\"role\":\"play\"}\n"
#define HERE ""

enum { MAX_CABLES = 200 };

static Hub hub;
static Cable *cables[MAX_CABLES];
static int cable_count;

static inline int open_hub(void **state)
{
    (void)state;
    offline_init(&hub, &(HubSettings){MAX_CABLES, MAX_CABLES, .rate_limits = true}, 1);
    return 0;
}

static inline int close_hub(void **state)
{
    (void)state;
    while (cable_count)
        cable_close(cables[--cable_count]);
    hub_free(&hub);
    return 0;
}

static inline void pass(Time span)
{
    offline_run(&hub, span, 1);
}

/* Forgets what the cable has heard so far. */
static inline void say(Cable *cable, const char *lines)
{
    buffer_truncate(&cable->down, 0);
    buffer_add_text(&cable->up, lines);
    cable_carry_up(cable, SIZE_MAX);
    pass(MILLISECOND);
}

static inline Cable *arrive(const char *address, const char *lines)
{
    Cable *cable = cables[cable_count++] = cable_open(&hub, address, SIZE_MAX);
    if (!cable->finished)
        say(cable, lines);
    return cable;
}

static inline void drop_latest(void)
{
    cable_close(cables[--cable_count]);
}

static inline bool heard(const Cable *cable, const char *text)
{
    return strstr(buffer_text(&cable->down), text);
}

/* Says hello with the token and ticket that `secrets` has, and these fields. */
static inline Cable *come_back(const cJSON *secrets, const char *fields)
{
    char line[MAX_REQUEST_BYTES];
    snprintf(line, sizeof line, HELLO_WITH(",\"token\":\"%s\",\"ticket\":\"%s\"%s"),
             json_text(secrets, "token", ""), json_text(secrets, "ticket", ""), fields);
    return arrive(HERE, line);
}

#define HUB_TEST(name) cmocka_unit_test_setup_teardown(name, open_hub, close_hub)
