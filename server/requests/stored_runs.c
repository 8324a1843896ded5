#include "server/requests/stored_runs.h"

#include "server/requests/entering.h"
#include "server/session/dispatch.h"
#include "server/store/runs.h"

static void start_loading(Request *request, const char *id, LoadingMaker *make)
{
    Payer payer = member_payer(request->session->member);
    Loading *loading = make ? make(request->hub, &payer, id)
                            : loading_new(sizeof *loading, request->hub, &payer, id);
    request_await(request, &loading->job, request->verb->handle);
    store_read_long(request->hub->store, &loading->job);
}

Loading *stored_runs_find(Request *request, const char *field, LoadingMaker *make)
{
    request_require(request, field);
    const char *id = request_text(request, field, "");
    Loading *loading = (Loading *)request->job;
    if (request->refused)
        return NULL;
    if (!loading && request->hub->store) {
        if (request_await_own_writes(request) && entering_check_memory(request))
            start_loading(request, id, make);
    } else if (!loading || !loading->found) {
        request_refuse(request, ERROR_NOT_FOUND, "there is no run '%.40s'", id);
    } else if (loading->refusal.text[0]) {
        request_refuse(request, ERROR_LIMIT, "%s", loading->refusal.text);
    }
    return loading && !request->refused && request_defer_if_needed(request) ? loading : NULL;
}

bool stored_runs_play_through(Request *request, Loading *loading)
{
    if (!rebuild_advance(request->hub, &loading->rebuild)) {
        request->state = REQUEST_AGAIN;
        return false;
    }
    return !loading->rebuild.damaged || request_refuse(request, ERROR_STORAGE, RUN_IS_DAMAGED);
}
