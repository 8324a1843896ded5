/* Everything that the server has to do later: timers, which come first, and chores, which take
 * turns by address and user in the time that is left. Long work is a chore that does a little and
 * queues itself again, so nothing can hold up a tick. The agenda never reads a clock: its driver
 * sets `now`. */
#pragma once

#include "server/base/turns.h"

/* Microseconds on a clock that never goes back. */
typedef int64_t Time;
#define MILLISECOND ((Time)1000)
#define SECOND ((Time)1000000)
#define NEVER INT64_MAX

static inline Time min_time(Time a, Time b)
{
    return a < b ? a : b;
}

static inline Time max_time(Time a, Time b)
{
    return a > b ? a : b;
}

/* What becomes of a timer when it is due. */
typedef enum {
    PRIORITY_HIGH,  /* it runs at once */
    PRIORITY_CHORE, /* it joins the chores, so that thousands at once delay no tick */
    PRIORITY_LOW,   /* if anything waits, it joins a queue that takes one slice among the chores */
} Priority;

/* Embed it in its owner as (Task){.run = ...}. It is off the agenda by the time it runs. */
typedef struct Task {
    void (*run)(struct Task *task);
    Time due;
    int slot; /* 0 unless it is a waiting timer */
    uint8_t priority;
    const Payer *payer; /* whose turn it takes as a chore; NULL for the server's own */
    Turn turn;
} Task;

/* Sorting thousands of timers visits only these two arrays, and none of their scattered owners. */
typedef struct {
    Time due;
    int slot;
} Timer;

typedef struct {
    Task *task;
    void (*run)(Task *task); /* the task's */
    int place;               /* in the heap */
} TimerSlot;

/* A zeroed Agenda is ready. */
typedef struct {
    Time now;
    Time (*clock)(void); /* the driver's, for measuring what work costs; or NULL */
    Timer *heap;         /* from 1. Past the timers, it lists the slots that are free */
    TimerSlot *slots;
    int timer_count, capacity;
    Turns chores, low;
    Task low_slice;
    int timers_in_a_row;
} Agenda;

/* Both replace whatever the task was waiting for, except that a chore keeps its turn. */
void agenda_at(Agenda *agenda, Task *task, Time due);
void agenda_soon(Agenda *agenda, Task *task);
void agenda_cancel(Agenda *agenda, Task *task);
bool agenda_holds(const Agenda *agenda, const Task *task);
/* The timer that is due soonest, if that is its `run`; or NULL. It doesn't touch the task. */
const Task *agenda_peek(const Agenda *agenda, void (*run)(Task *task));

/* A task's place among those that wait for something to happen. A zeroed Waiter isn't waiting. */
typedef struct {
    Link link;
    List *among;
    Task *task;
} Waiter;

void waiter_begin(Waiter *waiter, List *among, Task *task);
void waiter_cancel(Waiter *waiter);
/* Empties the list, and makes each one's task a chore. */
void agenda_wake(Agenda *agenda, List *waiters);

/* How long the present task has taken so far; 0 if the driver has no clock. */
Time agenda_time_spent(const Agenda *agenda);

/* Runs one task, or returns false if there is nothing to do yet. */
bool agenda_run_one(Agenda *agenda);
/* When there will be: `now` or earlier if there is already, NEVER if it is empty. */
Time agenda_next(const Agenda *agenda);
void agenda_free(Agenda *agenda);
