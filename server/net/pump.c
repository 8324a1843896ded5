#include "server/net/pump.h"

/* How long the agenda and the sockets each have before the other gets a turn. */
#define SLICE MILLISECOND

enum { NANOSECONDS_PER_MICROSECOND = 1000 };

static Time read_clock(void)
{
    return (Time)(uv_hrtime() / NANOSECONDS_PER_MICROSECOND);
}

void pump_set_clock(Hub *hub)
{
    hub->agenda.now = read_clock();
}

/* Waking the loop is the point: on_before_poll does the work. */
static void on_alarm(uv_timer_t *alarm)
{
    (void)alarm;
}

static void on_busy(uv_idle_t *busy)
{
    (void)busy;
}

static void run_for_a_slice(Pump *pump)
{
    Agenda *agenda = &pump->hub->agenda;
    for (Time end = agenda->now + SLICE; agenda->now < end && agenda_run_one(agenda);)
        pump_set_clock(pump->hub);
    pump->last_slice = agenda->now;
}

void pump_run_due_tasks(Pump *pump)
{
    pump_set_clock(pump->hub);
    if (pump->hub->agenda.now - pump->last_slice >= SLICE &&
        !uv_is_closing((uv_handle_t *)&pump->before_poll))
        run_for_a_slice(pump);
}

static void on_before_poll(uv_prepare_t *handle)
{
    Pump *pump = handle->data;
    Agenda *agenda = &pump->hub->agenda;
    pump_set_clock(pump->hub);
    run_for_a_slice(pump);
    if (uv_is_closing((uv_handle_t *)handle))
        return; /* a task stopped the server */

    Time next = agenda_next(agenda);
    uv_timer_stop(&pump->alarm);
    uv_idle_stop(&pump->busy);
    if (next <= agenda->now) {
        uv_idle_start(&pump->busy, on_busy);
    } else if (next != NEVER) {
        uv_update_time(handle->loop);
        uv_timer_start(&pump->alarm, on_alarm, (next - agenda->now + MILLISECOND - 1) / MILLISECOND,
                       0);
    }
}

void pump_start(Pump *pump, uv_loop_t *loop, Hub *hub)
{
    pump->hub = hub;
    hub->agenda.clock = read_clock;
    uv_timer_init(loop, &pump->alarm);
    uv_idle_init(loop, &pump->busy);
    uv_prepare_init(loop, &pump->before_poll);
    pump->before_poll.data = pump;
    uv_prepare_start(&pump->before_poll, on_before_poll);
}

void pump_stop(Pump *pump)
{
    uv_close((uv_handle_t *)&pump->before_poll, NULL);
    uv_close((uv_handle_t *)&pump->alarm, NULL);
    uv_close((uv_handle_t *)&pump->busy, NULL);
}
