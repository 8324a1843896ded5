#include "server/base/agenda.h"

#include <stdlib.h>

#define PUNCTUAL (3 * MILLISECOND)

/* Even a server too busy for its timers gives a chore a turn after this many. */
enum { MAX_TIMERS_IN_A_ROW = 32, FIRST_CAPACITY = 64 };

static void put(Agenda *agenda, Timer timer, int place)
{
    agenda->heap[place] = timer;
    agenda->slots[timer.slot].place = place;
}

static const TimerSlot *first_slot(const Agenda *agenda)
{
    return &agenda->slots[agenda->heap[1].slot];
}

const Task *agenda_peek(const Agenda *agenda, void (*run)(Task *task))
{
    return agenda->timer_count && first_slot(agenda)->run == run ? first_slot(agenda)->task : NULL;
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
    if (task->turn.lane)
        turn_cancel(&task->turn);
    if (!task->slot)
        return;
    Timer last = agenda->heap[agenda->timer_count];
    agenda->heap[agenda->timer_count--].slot = task->slot;
    if (last.slot != task->slot)
        settle(agenda, last, agenda->slots[task->slot].place);
    task->slot = 0;
}

static void grow(Agenda *agenda)
{
    int old = agenda->capacity;
    agenda->capacity = max_int(FIRST_CAPACITY, old * 2);
    agenda->heap = must_realloc(agenda->heap, agenda->capacity * sizeof(Timer));
    agenda->slots = must_realloc(agenda->slots, agenda->capacity * sizeof(TimerSlot));
    for (int i = old; i < agenda->capacity; i++)
        agenda->heap[i].slot = i;
}

void agenda_at(Agenda *agenda, Task *task, Time due)
{
    agenda_cancel(agenda, task);
    if (agenda->timer_count + 1 >= agenda->capacity)
        grow(agenda);
    task->due = due;
    task->slot = agenda->heap[++agenda->timer_count].slot;
    agenda->slots[task->slot] = (TimerSlot){.task = task, .run = task->run};
    settle(agenda, (Timer){due, task->slot}, agenda->timer_count);
}

void agenda_soon(Agenda *agenda, Task *task)
{
    if (task->turn.lane)
        return;
    agenda_cancel(agenda, task);
    turns_add(&agenda->chores, &task->turn, task->payer);
}

bool agenda_holds(const Agenda *agenda, const Task *task)
{
    (void)agenda;
    return task->slot || task->turn.lane;
}

void waiter_begin(Waiter *waiter, List *among, Task *task)
{
    waiter_cancel(waiter);
    *waiter = (Waiter){.among = among, .task = task};
    list_append(among, &waiter->link);
}

void waiter_cancel(Waiter *waiter)
{
    if (waiter->among)
        list_remove(waiter->among, &waiter->link);
    waiter->among = NULL;
}

void agenda_wake(Agenda *agenda, List *waiters)
{
    LIST_FOR_EACH (link, waiters) {
        Waiter *waiter = CONTAINER_OF(link, Waiter, link);
        waiter_cancel(waiter);
        agenda_soon(agenda, waiter->task);
    }
}

static bool is_timer_due(const Agenda *agenda)
{
    return agenda->timer_count && agenda->heap[1].due <= agenda->now;
}

static void on_low_slice(Task *slice)
{
    Agenda *agenda = CONTAINER_OF(slice, Agenda, low_slice);
    if (agenda->low.count == 0)
        return;
    Task *task = CONTAINER_OF(turns_take(&agenda->low), Task, turn);
    task->run(task);
    if (agenda->low.count > 0)
        agenda_soon(agenda, slice);
}

static void queue(Agenda *agenda, Task *task)
{
    if (task->priority == PRIORITY_CHORE) {
        agenda_soon(agenda, task);
        return;
    }
    agenda_cancel(agenda, task);
    turns_add(&agenda->low, &task->turn, task->payer);
    agenda->low_slice.run = on_low_slice;
    agenda_soon(agenda, &agenda->low_slice);
}

/* Queueing costs more than a tick does, and decides nothing while the loop keeps up. */
static bool must_queue(const Agenda *agenda, const Task *task)
{
    bool keeps_up = agenda->chores.count == 0 && agenda->now - task->due < PUNCTUAL;
    return task->priority == PRIORITY_CHORE || (task->priority == PRIORITY_LOW && !keeps_up);
}

Time agenda_time_spent(const Agenda *agenda)
{
    return agenda->clock ? agenda->clock() - agenda->now : 0;
}

bool agenda_run_one(Agenda *agenda)
{
    while (is_timer_due(agenda) && must_queue(agenda, first_slot(agenda)->task))
        queue(agenda, first_slot(agenda)->task);
    bool timer_due = is_timer_due(agenda);
    Task *task;
    if (agenda->chores.count && (!timer_due || agenda->timers_in_a_row >= MAX_TIMERS_IN_A_ROW)) {
        task = CONTAINER_OF(turns_take(&agenda->chores), Task, turn);
        agenda->timers_in_a_row = 0;
    } else if (timer_due) {
        task = first_slot(agenda)->task;
        agenda->timers_in_a_row += agenda->chores.count > 0;
    } else {
        return false;
    }
    agenda_cancel(agenda, task);
    task->run(task);
    return true;
}

Time agenda_next(const Agenda *agenda)
{
    if (agenda->chores.count)
        return agenda->now;
    return agenda->timer_count ? agenda->heap[1].due : NEVER;
}

void agenda_free(Agenda *agenda)
{
    free(agenda->heap);
    free(agenda->slots);
    turns_free(&agenda->chores);
    turns_free(&agenda->low);
    *agenda = (Agenda){0};
}
