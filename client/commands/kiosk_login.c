#include "client/commands/kiosk_login.h"

#include "client/link/runs.h"
#include "common/utf8.h"
#include "proto/validate.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_CHARACTERS = 12, MOST_QUESTIONS = 5, ANSWER_SIZE = 2 * NAME_SIZE };

bool kiosk_login_find_address(Target *target)
{
    static char address[ADDRESS_HOST_SIZE];
    const char *connection = getenv("SSH_CONNECTION");
    if (target->kiosk && connection && sscanf(connection, "%255s", address) == 1)
        target->kiosk_address = address;
    return target->kiosk_address;
}

static bool looks_like_code(const char *text)
{
    int count = 0;
    for (const char *at = text; *at; at++)
        count += *at != '-' && *at != ' ';
    return isdigit((uint8_t)text[0]) && count == CODE_CHARACTERS;
}

/* A line without the spaces round it. False if the visitor has gone. */
static bool ask(const char *question, char answer[ANSWER_SIZE])
{
    fputs(question, stdout);
    fflush(stdout);
    char *line = NULL;
    bool answered = getline(&line, &(size_t){0}, stdin) >= 0;
    snprintf(answer, ANSWER_SIZE, "%s", answered ? line + strspn(line, " \t") : "");
    for (size_t size = strlen(answer); size > 0 && strchr(" \t\r\n", answer[size - 1]); size--)
        answer[size - 1] = '\0';
    free(line);
    return answered;
}

static void say(const char *format, ...) PRINTF_LIKE(1, 2);
static void say(const char *format, ...)
{
    Problem words;
    va_list values;
    va_start(values, format);
    vsnprintf(words.text, sizeof words.text, format, values);
    va_end(values);
    Buffer safe = {0};
    utf8_add_escaped(&safe, words.text);
    puts(buffer_text(&safe));
    buffer_free(&safe);
}

/* Connects afresh, with the password that was typed the last time. */
static bool reopen(ClientState *client, uv_loop_t *loop, Target *target, Problem *problem)
{
    static char password[RECONNECT_PASSWORD_SIZE];
    if (client->reconnect.typed_password[0])
        target->password = memcpy(password, client->reconnect.typed_password, sizeof password);
    client_state_close(client);
    return client_state_open(client, loop, target, problem);
}

bool kiosk_login_open(ClientState *client, uv_loop_t *loop, const Target *target, Problem *problem)
{
    static char name[ANSWER_SIZE], code[ANSWER_SIZE]; /* the client points at them */
    Target tried = *target;
    bool open = false;
    for (int i = 0; i < MOST_QUESTIONS; i++) {
        char answer[ANSWER_SIZE];
        if (!ask(open ? "Your code if that is you, another name, or Enter: "
                      : "Your name, or your code from an earlier visit: ",
                 answer))
            return problem_set(problem, "no name was given");
        if (open && !answer[0])
            return true;
        bool is_code = looks_like_code(answer);
        if (answer[0] && !is_code && !validate_name(answer, problem)) {
            say("Sorry, %s.", problem->text);
            continue;
        }
        tried.code = is_code ? memcpy(code, answer, sizeof code) : NULL;
        tried.name = answer[0] && !is_code ? memcpy(name, answer, sizeof name) : NULL;
        open = reopen(client, loop, &tried, problem);
        if (open ? !tried.name || strcmp(tried.name, client->name) == 0
                 : !client->reconnect.link.wrong_code)
            return open;
        if (open)
            say("Someone has the name %s, so you would be %s.", tried.name, client->name);
        else
            say("Sorry, %s.", problem->text);
    }
    return open;
}

void kiosk_login_say_goodbye(ClientState *client)
{
    Problem problem;
    cJSON *runs = client_state_ask(client, runs_page_request(NULL, 0), &problem);
    cJSON *reply = json_int(runs, "total", 0) > 0
                       ? client_state_ask(client, client_state_code_request(client), &problem)
                       : NULL;
    if (reply)
        say("To come back as %s, with your scores, give this code: %s", client->name,
            json_text(reply, "code", "?"));
    cJSON_Delete(runs);
    cJSON_Delete(reply);
}
