#include "server/requests/codes.h"

#include "server/requests/admission.h"
#include "server/requests/handlers.h"
#include "server/session/dispatch.h"
#include "server/store/codes.h"

#include <string.h>

typedef struct {
    Job job;
    char code[2 * CODE_SIZE];
    char token[SECRET_TOKEN_SIZE];
    char name[NAME_SIZE];
    Payer payer;
    int64_t budget;
    bool done;
    Problem refusal;
} CodeJob;

static void add(Job *job, Database *database)
{
    CodeJob *own = (CodeJob *)job;
    own->done = codes_add(database, own->token, own->name, &own->payer, own->budget, &own->refusal);
}

static void find(Job *job, Database *database)
{
    CodeJob *own = (CodeJob *)job;
    own->done = codes_find(database, own->code, own->token, own->name);
}

static CodeJob *await_new_job(Request *request, void (*work)(Job *job, Database *database),
                              void (*then)(Request *request))
{
    CodeJob *own = must_alloc(sizeof *own);
    own->job = (Job){.work = work};
    request_await(request, &own->job, then);
    return own;
}

static void reply_with_code(Request *request)
{
    CodeJob *own = (CodeJob *)request->job;
    if (!own->done)
        request_refuse(request, ERROR_LIMIT, "%s", own->refusal.text);
    code_from_token(own->token, own->code);
    json_add_text(request->reply, "code", own->code);
}

/* The server keeps no tokens, so the caller says theirs again. */
void handle_code(Request *request)
{
    const Member *member = request->session->member;
    request_require(request, "token");
    const char *token = request_text(request, "token", "");
    Digest user = secret_digest(token);
    if (!digest_equal(&user, &member->person->user))
        request_refuse(request, ERROR_DENIED, "'token' must be the one that your hello got");
    if (request->refused || !request_allow_creation(request))
        return;
    CodeJob *own = await_new_job(request, add, reply_with_code);
    snprintf(own->token, sizeof own->token, "%s", token);
    snprintf(own->name, sizeof own->name, "%s", member->person->name);
    own->payer = member_payer(member);
    own->budget = request->hub->settings.max_disk;
    journal_write(request->hub, &own->job);
}

bool codes_redeem(Request *request, const char **token, const char **name)
{
    const char *code = request_text(request, "code", NULL);
    CodeJob *own = (CodeJob *)request->job;
    if (!code || request->refused)
        return !request->refused;
    if (!own) {
        if (!admission_await_guess(request))
            return false;
        own = await_new_job(request, find, request->verb->handle);
        snprintf(own->code, sizeof own->code, "%s", code);
        store_read(request->hub->store, &own->job);
        return false;
    }
    if (!own->done) {
        admission_note_wrong_guess(request);
        return admission_deny(request, "code", "this server knows no such code");
    }
    *token = own->token;
    Digest user = secret_digest(own->token);
    const Person *latest = people_latest(&request->hub->people, &user);
    if (!*name && (!latest || (person_is_guest(latest) && strcmp(latest->name, own->name) != 0)))
        *name = own->name;
    return true;
}
