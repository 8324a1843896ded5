#include "server/base/agenda.h"

#include <stdlib.h>

/* Even a server too busy for its timers gives a chore a turn after this many. */
enum { MAX_TIMERS_IN_A_ROW = 32, FIRST_CAPACITY = 64 };

static void put(Agenda *agenda, Timer timer, int place)
{
    agenda->heap[place] = timer;
    timer.task->heap_place = place;
}

/* Moves `timer` from a hole at `place` up or down the binary heap to where it belongs. */
static void settle(Agenda *agenda, Timer timer, int place)
{
    const Timer *heap = agenda->heap;
    for (; place > 1 && heap[place / 2].due > timer.due; place /= 2)
        put(agenda, heap[place / 2], place);
    for (int child = place * 2; child <= agenda->timer_count; place = child, child *= 2) {
        if (child < agenda->timer_count && heap[child + 1].due < heap[child].due)
            child++;
        if (heap[child].due >= timer.due)
            break;
        put(agenda, heap[child], place);
    }
    put(agenda, timer, place);
}

void agenda_cancel(Agenda *agenda, Task *task)
{
    if (task->in_low)
        list_remove(&agenda->low, &task->chore);
    else if (list_holds(&agenda->chores, &task->chore))
        list_remove(&agenda->chores, &task->chore);
    task->in_low = false;
    if (task->heap_place) {
        Timer last = agenda->heap[agenda->timer_count--];
        if (last.task != task)
            settle(agenda, last, task->heap_place);
        task->heap_place = 0;
    }
}

void agenda_at(Agenda *agenda, Task *task, Time due)
{
    agenda_cancel(agenda, task);
    if (agenda->timer_count + 1 >= agenda->heap_capacity) {
        agenda->heap_capacity = max_int(FIRST_CAPACITY, agenda->heap_capacity * 2);
        agenda->heap = must_realloc(agenda->heap, agenda->heap_capacity * sizeof(Timer));
    }
    task->due = due;
    settle(agenda, (Timer){due, task}, ++agenda->timer_count);
}

void agenda_soon(Agenda *agenda, Task *task)
{
    if (task->in_low || list_holds(&agenda->chores, &task->chore))
        return;
    agenda_cancel(agenda, task);
    list_append(&agenda->chores, &task->chore);
}

bool agenda_holds(const Agenda *agenda, const Task *task)
{
    return task->heap_place || task->in_low || list_holds(&agenda->chores, &task->chore);
}

static bool is_timer_due(const Agenda *agenda)
{
    return agenda->timer_count && agenda->heap[1].due <= agenda->now;
}

static void on_low_slice(Task *turn)
{
    Agenda *agenda = CONTAINER_OF(turn, Agenda, low_slice);
    if (!agenda->low.first)
        return;
    Task *task = CONTAINER_OF(agenda->low.first, Task, chore);
    agenda_cancel(agenda, task);
    task->run(task);
    if (agenda->low.first)
        agenda_soon(agenda, turn);
}

static void queue(Agenda *agenda, Task *task)
{
    if (task->priority == PRIORITY_CHORE) {
        agenda_soon(agenda, task);
        return;
    }
    agenda_cancel(agenda, task);
    list_append(&agenda->low, &task->chore);
    task->in_low = true;
    agenda->low_slice.run = on_low_slice;
    agenda_soon(agenda, &agenda->low_slice);
}

Time agenda_read_clock(const Agenda *agenda)
{
    return agenda->clock ? agenda->clock() : agenda->now;
}

bool agenda_run_one(Agenda *agenda)
{
    while (is_timer_due(agenda) && agenda->heap[1].task->priority != PRIORITY_HIGH)
        queue(agenda, agenda->heap[1].task);
    bool timer_due = is_timer_due(agenda);
    Task *task;
    if (agenda->chores.first && (!timer_due || agenda->timers_in_a_row >= MAX_TIMERS_IN_A_ROW)) {
        task = CONTAINER_OF(agenda->chores.first, Task, chore);
        agenda->timers_in_a_row = 0;
    } else if (timer_due) {
        task = agenda->heap[1].task;
        agenda->timers_in_a_row += agenda->chores.first != NULL;
    } else {
        return false;
    }
    agenda_cancel(agenda, task);
    task->run(task);
    return true;
}

Time agenda_next(const Agenda *agenda)
{
    if (agenda->chores.first)
        return agenda->now;
    return agenda->timer_count ? agenda->heap[1].due : NEVER;
}

void agenda_free(Agenda *agenda)
{
    free(agenda->heap);
    *agenda = (Agenda){0};
}
