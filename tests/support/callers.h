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

enum { MAX_TRANSPORTS = 700 };

static Hub hub;
static FakeTransport *transports[MAX_TRANSPORTS];
static int transport_count;

static inline int open_hub(void **state)
{
    (void)state;
    offline_init(&hub, &(HubSettings){MAX_TRANSPORTS, MAX_TRANSPORTS, .rate_limits = true}, 1);
    return 0;
}

static inline int close_hub(void **state)
{
    (void)state;
    while (transport_count)
        fake_transport_close(transports[--transport_count]);
    arcade_free(&hub);
    return 0;
}

static inline void pass(Time span)
{
    offline_run(&hub, span, 1);
}

/* Forgets what the transport has heard so far. */
static inline void say(FakeTransport *transport, const char *lines)
{
    buffer_truncate(&transport->down, 0);
    buffer_add_text(&transport->up, lines);
    fake_transport_carry_up(transport, SIZE_MAX);
    pass(MILLISECOND);
}

static inline FakeTransport *arrive(const char *address, const char *lines)
{
    FakeTransport *transport = transports[transport_count++] =
        fake_transport_open(&hub, address, SIZE_MAX);
    if (!transport->finished)
        say(transport, lines);
    return transport;
}

static inline void drop_latest(void)
{
    fake_transport_close(transports[--transport_count]);
}

static inline bool heard(const FakeTransport *transport, const char *text)
{
    return strstr(buffer_text(&transport->down), text);
}

/* Says hello with the token and ticket that `secrets` has, and these fields. */
static inline FakeTransport *come_back(const cJSON *secrets, const char *fields)
{
    char line[MAX_REQUEST_BYTES];
    snprintf(line, sizeof line, HELLO_WITH(",\"token\":\"%s\",\"ticket\":\"%s\"%s"),
             json_text(secrets, "token", ""), json_text(secrets, "ticket", ""), fields);
    return arrive(HERE, line);
}

#define HUB_TEST(name) cmocka_unit_test_setup_teardown(name, open_hub, close_hub)
