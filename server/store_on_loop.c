#include "server/store_on_loop.h"

#include "server/hub/naming.h"
#include "server/hub/restore.h"
#include "server/net/pump.h"
#include "server/store/folder.h"

static void on_alarm(uv_async_t *alarm)
{
    Hub *hub = CONTAINER_OF(alarm, StoreOnLoop, alarm)->hub;
    pump_set_clock(hub);
    store_deliver(hub->store);
}

static void raise_alarm(void *alarm)
{
    uv_async_send(alarm);
}

bool store_on_loop_open(StoreOnLoop *store_on_loop, uv_loop_t *loop, Hub *hub, const char *folder,
                        Problem *problem)
{
    store_on_loop->hub = hub;
    uv_async_init(loop, &store_on_loop->alarm, on_alarm);
    if (folder_claim(folder, "choose another with --data", problem))
        hub->store =
            store_open(folder, hub->secrets.token_key, raise_alarm, &store_on_loop->alarm, problem);
    if (!hub->store || !store_load(hub->store, restore_hub, hub, problem))
        return false;
    journal_open(hub);
    return true;
}

void store_on_loop_close(StoreOnLoop *store_on_loop)
{
    Hub *hub = store_on_loop->hub;
    if (!hub)
        return;
    naming_save(hub);
    journal_close(hub);
    Store *store = hub->store;
    hub->store = NULL;
    store_close(store);
    uv_close((uv_handle_t *)&store_on_loop->alarm, NULL);
    store_on_loop->hub = NULL;
}
