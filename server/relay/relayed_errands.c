#include "server/relay/relayed_errands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A page waits for its tags, and can do without them. */
#define TIME_FOR_TAGS SECOND
#define TIME_FOR_A_PICTURE (20 * SECOND)
#define NO_ANSWER "the server behind this relay doesn't answer"

enum { MAX_OPEN = 256 };

/* At the relay. */
typedef struct {
    RelayedErrands *all;
    Link link;
    uint32_t id;
    Errand *errand;
    Task deadline;
} Sent;

static void forget(Errand *errand)
{
    Sent *sent = errand->work;
    agenda_cancel(&sent->all->hub->agenda, &sent->deadline);
    list_remove(&sent->all->open, &sent->link);
    free(sent);
}

static void answer(Errand *errand, int status, const char *bytes, size_t size)
{
    buffer_add(&errand->body, bytes, size);
    errand_answer(errand, status);
    errand->answered(errand);
}

static void on_deadline(Task *task)
{
    answer(CONTAINER_OF(task, Sent, deadline)->errand, STATUS_UNAVAILABLE, NO_ANSWER,
           strlen(NO_ANSWER));
}

static void send_order(Tunnel *tunnel, uint32_t id, const ErrandOrder *order)
{
    const char *texts[] = {order->name, order->query, order->base, order->origin.text};
    Buffer bytes = {0};
    record_add_number(&bytes, order->is_room, 1);
    record_add_number(&bytes, order->is_picture, 1);
    for (int i = 0; i < COUNT_OF(texts); i++)
        buffer_add(&bytes, texts[i], strlen(texts[i]) + 1);
    tunnel_send(tunnel, RECORD_ERRAND, id, bytes.bytes, bytes.size);
    buffer_free(&bytes);
}

static void pass_on(Courier *courier, Errand *errand)
{
    RelayedErrands *all = CONTAINER_OF(courier, RelayedErrands, courier);
    Agenda *agenda = &all->hub->agenda;
    if (all->hub->outage || all->open.count >= MAX_OPEN) {
        buffer_add_text(&errand->body, NO_ANSWER);
        errand_answer(errand, STATUS_UNAVAILABLE);
        return;
    }
    Sent *sent = errand->work = must_alloc(sizeof *sent);
    *sent = (Sent){all, .id = ++all->last_id, .errand = errand, .deadline.run = on_deadline};
    errand->stop = forget;
    list_append(&all->open, &sent->link);
    agenda_at(agenda, &sent->deadline,
              agenda->now + (errand->order.is_picture ? TIME_FOR_A_PICTURE : TIME_FOR_TAGS));
    send_order(all->tunnel, sent->id, &errand->order);
}

void relayed_errands_offer(RelayedErrands *errands)
{
    errands->courier.run = pass_on;
}

void relayed_errands_take_answer(RelayedErrands *errands, Record *record)
{
    int status = clamp_int((int)record_take_wide(record, 2), 200, 599);
    LIST_FOR_EACH (link, &errands->open) {
        const Sent *sent = CONTAINER_OF(link, Sent, link);
        if (sent->id == record->id) {
            answer(sent->errand, status, record->bytes, record->size);
            return;
        }
    }
}

/* At the server. */
typedef struct {
    Errand errand;
    RelayedErrands *all;
    Link link;
    uint32_t id;
} Taken;

static void drop(Taken *taken)
{
    errand_free(&taken->errand);
    list_remove(&taken->all->open, &taken->link);
    free(taken);
}

/* The frames of those who watch come first. */
static void send_answer(Errand *errand)
{
    Taken *taken = (Taken *)errand;
    Buffer bytes = {0};
    record_add_number(&bytes, errand->status, 2);
    buffer_add(&bytes, buffer_text(&errand->body), errand->body.size);
    if (!taken->all->tunnel->congested)
        tunnel_send(taken->all->tunnel, RECORD_ERRAND_ANSWER, taken->id, bytes.bytes, bytes.size);
    buffer_free(&bytes);
    drop(taken);
}

static void take_text(Record *record, char *text, size_t size)
{
    size_t length = strnlen(record->bytes, record->size);
    snprintf(text, size, "%.*s", (int)length, record->bytes);
    length += length < record->size;
    record->bytes += length;
    record->size -= length;
}

void relayed_errands_take_order(RelayedErrands *errands, Record *record)
{
    if (errands->open.count >= MAX_OPEN)
        return;
    Taken *taken = must_alloc(sizeof *taken);
    *taken = (Taken){{.answered = send_answer}, errands, .id = record->id};
    ErrandOrder *order = &taken->errand.order;
    order->is_room = record_take_wide(record, 1);
    order->is_picture = record_take_wide(record, 1);
    take_text(record, order->name, sizeof order->name);
    take_text(record, order->query, sizeof order->query);
    take_text(record, order->base, sizeof order->base);
    take_text(record, order->origin.text, sizeof order->origin.text);
    if (!order->origin.text[0])
        order->origin = (Origin){RELAY_LOOPBACK};
    list_append(&errands->open, &taken->link);
    errand_run(errands->hub, &taken->errand);
    if (taken->errand.status)
        send_answer(&taken->errand);
}

void relayed_errands_drop(RelayedErrands *errands)
{
    LIST_FOR_EACH (link, &errands->open)
        drop(CONTAINER_OF(link, Taken, link));
}
