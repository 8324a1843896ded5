#include "server/config.h"
#include "proto/validate.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_MAX_CLIENTS = 16384,
    DEFAULT_MAX_RELAYED = 250000,
    DEFAULT_MAX_ROOMS = 2048,
    LARGEST_LIMIT = 1000000,
    LEAST_BUDGET = 1 << 20
};

typedef enum {
    FLAG_LISTEN,
    FLAG_DATA,
    FLAG_PASSWORD_FILE,
    FLAG_TLS_CERT,
    FLAG_TLS_KEY,
    FLAG_REQUIRE_TLS,
    FLAG_PUBLIC_URL,
    FLAG_BEHIND_PROXY,
    FLAG_PROXY_FROM,
    FLAG_METRICS_LISTEN,
    FLAG_PUBLIC_METRICS,
    FLAG_NATS,
    FLAG_NATS_NAME,
    FLAG_NATS_SECRET,
    FLAG_NATS_CA,
    FLAG_RELAY,
    FLAG_DEFAULT_CONTROL,
    FLAG_MAX_CLIENTS,
    FLAG_MAX_PER_ADDRESS,
    FLAG_MAX_RELAYED,
    FLAG_MAX_ROOMS,
    FLAG_MAX_HISTORY,
    FLAG_MAX_DISK,
    FLAG_NO_DEMO,
    FLAG_NO_RATE_LIMITS,
    FLAG_EXIT_WHEN_IDLE,
    FLAG_OPEN,
    FLAG_JSON,
    FLAG_NAME,
    FLAG_ADDRESS,
    FLAG_FROM,
    FLAG_TO,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT
} Flag;

static const struct {
    const char *name, *value, *help;
} flags[FLAG_COUNT] = {
    [FLAG_LISTEN] = {"listen", "ADDRESS[:PORT]",
                     "where to listen; may be repeated (loopback:27223)"},
    [FLAG_DATA] = {"data", "DIR", "where to keep runs (~/.local/share/arcade)"},
    [FLAG_PASSWORD_FILE] = {"password-file", "FILE", "ask everyone for the password in this file"},
    [FLAG_TLS_CERT] = {"tls-cert", "FILE", "a certificate chain, in PEM (one of its own making)"},
    [FLAG_TLS_KEY] = {"tls-key", "FILE", "that certificate's key"},
    [FLAG_REQUIRE_TLS] = {"require-tls", NULL, "refuse plain TCP from other machines"},
    [FLAG_PUBLIC_URL] = {"public-url", "URL", "the page's address for others; it may have a path"},
    [FLAG_BEHIND_PROXY] = {"behind-proxy", NULL, "believe a local proxy about who is calling"},
    [FLAG_PROXY_FROM] = {"proxy-from", "CIDR",
                         "believe a proxy at these addresses; may be repeated"},
    [FLAG_METRICS_LISTEN] = {"metrics-listen", "HOST:PORT", "serve /metrics on a port of its own"},
    [FLAG_PUBLIC_METRICS] = {"public-metrics", NULL, "show /metrics to other machines too"},
    [FLAG_NATS] = {"nats", "URL[,URL]...", "reach relays, or the server, through NATS"},
    [FLAG_NATS_NAME] = {"nats-name", "NAME", "this arcade's, if several share NATS (main)"},
    [FLAG_NATS_SECRET] = {"nats-secret", "FILE", "USER:PASSWORD, a token, or a .creds file"},
    [FLAG_NATS_CA] = {"nats-ca", "FILE", "certificates to trust for NATS (the system's)"},
    [FLAG_RELAY] = {"relay", NULL, "carry clients for the server on --nats"},
    [FLAG_DEFAULT_CONTROL] = {"default-control", "MODE",
                              "shared, vote or seats (shared here, seats from afar)"},
    [FLAG_MAX_CLIENTS] = {"max-clients", "N", "most connections (16384)"},
    [FLAG_MAX_PER_ADDRESS] = {"max-per-address", "N", "most connections from one address (256)"},
    [FLAG_MAX_RELAYED] = {"max-relayed", "N", "most people behind relays (250000)"},
    [FLAG_MAX_ROOMS] = {"max-rooms", "N", "most rooms, demos aside (2048)"},
    [FLAG_MAX_HISTORY] = {"max-history", "SIZE", "memory for games' histories (1G)"},
    [FLAG_MAX_DISK] = {"max-disk", "SIZE", "disk space for the database (2G)"},
    [FLAG_NO_DEMO] = {"no-demo", NULL, "keep no demo rooms"},
    [FLAG_NO_RATE_LIMITS] = {"no-rate-limits", NULL, "let bots and tests ask as fast as they like"},
    [FLAG_EXIT_WHEN_IDLE] = {"exit-when-idle", NULL, "exit a few seconds after the last client"},
    [FLAG_OPEN] = {"open", "FILE", "offer a replay file as the run 'file'"},
    [FLAG_JSON] = {"json", NULL, "for admin status: print JSON"},
    [FLAG_NAME] = {"name", "NAME", "for admin remove and delete: all of that name's runs"},
    [FLAG_ADDRESS] = {"address", NULL, "for admin ban: everyone at that address too"},
    [FLAG_FROM] = {"from", "TIME", "for cast: where to begin, in seconds or M:SS"},
    [FLAG_TO] = {"to", "TIME", "for cast: where to end"},
    [FLAG_HELP] = {"help", NULL, "show this"},
    [FLAG_VERSION] = {"version", NULL, "show the version"},
};

static const struct {
    const char *name, *operands, *help;
    int fewest, most;
} commands[COMMAND_COUNT] = {
    [COMMAND_SERVE] = {"", "[OPTION]...", "run the games for everyone who connects with `arcade`",
                       0, 0},
    [COMMAND_VERIFY] = {"verify", "FILE...", "check that replays give the results they claim", 1,
                        INT_MAX},
    [COMMAND_CAST] = {"cast", "FILE [--from TIME] [--to TIME]",
                      "print a replay as asciicast v2, for asciinema", 1, 1},
    [COMMAND_ADMIN] = {"admin", "[--data DIR] ORDER [NAME | RUN | FILE]",
                       "the orders are " ADMIN_ORDERS, 0, INT_MAX},
};

void config_print_help(void)
{
    for (int i = 0; i < COMMAND_COUNT; i++)
        printf("%6s arcade-server %s%s%s\n%11s%s\n", i ? "" : "usage:", commands[i].name,
               i ? " " : "", commands[i].operands, "", commands[i].help);
    puts("");
    for (int i = 0; i < FLAG_COUNT; i++) {
        int used = printf("  --%s %s", flags[i].name, flags[i].value ? flags[i].value : "");
        printf("%*s%s\n", 29 - used, "", flags[i].help);
    }
}

static bool read_limit(Flag flag, const char *value, int *limit, Problem *problem)
{
    return parse_int(value, 1, LARGEST_LIMIT, limit) ||
           problem_set(problem, "--%s must be a number from 1 to %d, not '%s'", flags[flag].name,
                       LARGEST_LIMIT, value);
}

static bool read_budget(Flag flag, const char *value, int64_t *budget, Problem *problem)
{
    return (parse_size(value, budget) && *budget >= LEAST_BUDGET) ||
           problem_set(problem, "--%s must be a size such as 500M or 2G, and at least 1M; not '%s'",
                       flags[flag].name, value);
}

static bool read_control(const char *value, const Control **control, Problem *problem)
{
    int index = protocol_find_word(control_names, value);
    if (index < 0)
        return problem_set(problem, "--default-control is shared, vote or seats, not '%s'", value);
    static const Control controls[] = {CONTROL_SHARED, CONTROL_VOTE, CONTROL_SEATS};
    *control = &controls[index];
    return true;
}

static bool read_url(const char *value, BaseUrl *url, Problem *problem)
{
    Problem why;
    return base_url_parse(value, url, &why) || problem_set(problem, "--public-url %s", why.text);
}

static bool read_proxy(const char *value, Proxies *proxies, Problem *problem)
{
    Problem why;
    return proxies_add(proxies, value, &why) || problem_set(problem, "--proxy-from %s", why.text);
}

static bool read_metrics_address(const char *value, Address *address, Problem *problem)
{
    return (address_parse(value, -1, address, problem) && address->port >= 0) ||
           problem_set(problem,
                       "--metrics-listen needs an address and a port, such as 127.0.0.1:27224; "
                       "not '%s'",
                       value);
}

/* A password in a URL is wiped from the command line, which others on the machine can read. */
static bool read_nats_urls(Config *config, char *value, Problem *problem)
{
    if (snprintf(config->nats_urls, sizeof config->nats_urls, "%s", value) >=
        (int)sizeof config->nats_urls)
        return problem_set(problem, "--nats is too long");
    if (strchr(value, '@'))
        memset(value, '*', strlen(value));
    config->nats.urls = config->nats_urls;
    return nats_check_urls(config->nats.urls, problem);
}

static bool apply(Config *config, Flag flag, char *value, Problem *problem)
{
    const char **texts[FLAG_COUNT] = {
        [FLAG_DATA] = &config->data,
        [FLAG_OPEN] = &config->open,
        [FLAG_NAME] = &config->name,
        [FLAG_PASSWORD_FILE] = &config->password_file,
        [FLAG_TLS_CERT] = &config->tls_cert,
        [FLAG_TLS_KEY] = &config->tls_key,
        [FLAG_NATS_SECRET] = &config->nats.secret_file,
        [FLAG_NATS_CA] = &config->nats.trusted_file,
    };
    switch (flag) {
    case FLAG_LISTEN:
        if (config->listen_count == MAX_LISTEN_ADDRESSES)
            return problem_set(problem, "at most %d --listen addresses", MAX_LISTEN_ADDRESSES);
        return address_parse(value, DEFAULT_PORT, &config->listen[config->listen_count++], problem);
    case FLAG_PUBLIC_URL:
        return read_url(value, &config->public_url, problem);
    case FLAG_PROXY_FROM:
        return read_proxy(value, &config->proxies, problem);
    case FLAG_METRICS_LISTEN:
        return read_metrics_address(value, &config->metrics_listen, problem);
    case FLAG_DEFAULT_CONTROL:
        return read_control(value, &config->hub.default_control, problem);
    case FLAG_MAX_CLIENTS:
        return read_limit(flag, value, &config->hub.max_clients, problem);
    case FLAG_MAX_PER_ADDRESS:
        return read_limit(flag, value, &config->hub.max_per_address, problem);
    case FLAG_MAX_RELAYED:
        return read_limit(flag, value, &config->hub.max_relayed, problem);
    case FLAG_NATS:
        return read_nats_urls(config, value, problem);
    case FLAG_NATS_NAME:
        config->nats.name = value;
        return validate_room_name(value, &(Problem){0}) ||
               problem_set(problem, "--nats-name is up to 32 letters, digits, - and _; not '%s'",
                           value);
    case FLAG_MAX_ROOMS:
        return read_limit(flag, value, &config->hub.max_rooms, problem);
    case FLAG_MAX_HISTORY:
        return read_budget(flag, value, &config->hub.max_history, problem);
    case FLAG_MAX_DISK:
        return read_budget(flag, value, &config->hub.max_disk, problem);
    case FLAG_FROM:
        return parse_time("--from", value, &config->range.from, problem);
    case FLAG_TO:
        return parse_time("--to", value, &config->range.to, problem);
    default:
        if (texts[flag])
            *texts[flag] = value;
        config->require_tls |= flag == FLAG_REQUIRE_TLS;
        config->proxies.local |= flag == FLAG_BEHIND_PROXY;
        config->public_metrics |= flag == FLAG_PUBLIC_METRICS;
        config->relay |= flag == FLAG_RELAY;
        config->demos &= flag != FLAG_NO_DEMO;
        config->hub.rate_limits &= flag != FLAG_NO_RATE_LIMITS;
        config->exit_when_idle |= flag == FLAG_EXIT_WHEN_IDLE;
        config->json |= flag == FLAG_JSON;
        config->whole_address |= flag == FLAG_ADDRESS;
        config->help |= flag == FLAG_HELP;
        config->version |= flag == FLAG_VERSION;
    }
    return true;
}

static bool read_command(Config *config, int count, char *words[], Problem *problem)
{
    for (int i = COMMAND_SERVE + 1; i < COMMAND_COUNT; i++) {
        if (strcmp(words[0], commands[i].name) != 0)
            continue;
        config->command = i;
        config->operands = words + 1;
        config->operand_count = count - 1;
        return (count > commands[i].fewest && count - 1 <= commands[i].most) ||
               problem_set(problem, "usage: arcade-server %s %s", commands[i].name,
                           commands[i].operands);
    }
    return problem_set(problem, "there is no command '%s'", words[0]);
}

bool config_parse(Config *config, int count, char *arguments[], Problem *problem)
{
    enum { FIRST_CODE = 256 };
    *config = (Config){
        .hub = {DEFAULT_MAX_CLIENTS, DEFAULT_MAX_ROOMS, .rate_limits = true,
                .max_history = DEFAULT_MAX_HISTORY, .max_disk = DEFAULT_MAX_DISK,
                .max_relayed = DEFAULT_MAX_RELAYED, .max_per_address = DEFAULT_MAX_PER_ADDRESS},
        .nats.name = "main",
        .demos = true,
        .range = WHOLE_RUN,
    };
    struct option known[FLAG_COUNT + 1] = {0};
    for (int i = 0; i < FLAG_COUNT; i++)
        known[i] = (struct option){flags[i].name, flags[i].value != NULL, NULL, FIRST_CODE + i};
    for (int code; (code = getopt_long(count, arguments, ":h", known, NULL)) != -1;) {
        if (code == ':')
            return problem_set(problem, "%s needs a value", arguments[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
            return problem_set(problem, "there is no option '-%c'", optopt);
        if (code == '?')
            return problem_set(problem, "there is no option '%s'", arguments[optind - 1]);
        if (!apply(config, code == 'h' ? FLAG_HELP : code - FIRST_CODE, optarg, problem))
            return false;
    }
    if (!config->tls_cert != !config->tls_key)
        return problem_set(problem, "--tls-cert and --tls-key go together");
    if (!config->nats.urls &&
        (config->relay || config->nats.secret_file || config->nats.trusted_file))
        return problem_set(problem, "--relay, --nats-secret and --nats-ca need --nats URL");
    if (config->relay && config->open)
        return problem_set(problem, "a relay has no runs of its own, so it takes no --open");
    if (optind < count && !config->help &&
        !read_command(config, count - optind, arguments + optind, problem))
        return false;
    if (!config->help && config->command != COMMAND_CAST &&
        (config->range.from > 0 || config->range.to < WHOLE_RUN.to))
        return problem_set(problem, "--from and --to go only with cast");
    return config->help || config->command == COMMAND_ADMIN ||
           (!config->json && !config->name && !config->whole_address) ||
           problem_set(problem, "--json, --name and --address go only with admin");
}
