#include "server/session/beats.h"

enum { SECONDS_APART = 2, SECONDS_UNTIL_OVERDUE = 3, SECONDS_UNTIL_CLOSED = 60 };

/* The age of the oldest unanswered beat. */
static int seconds_unanswered(const Beats *beats)
{
    return beats->seconds - (beats->answered + 1) * SECONDS_APART;
}

void beats_set_overdue(Session *session, bool overdue)
{
    if (session->beats.overdue == overdue)
        return;
    session->beats.overdue = overdue;
    session->service->set_cut_off(session, overdue);
    session_review_pace(session);
}

static void on_second(Task *task)
{
    Session *session = CONTAINER_OF(task, Session, timer);
    Beats *beats = &session->beats;
    Agenda *agenda = &session->hub->agenda;
    /* Counting from now would gather every late connection's beats into one lump. */
    bool punctual = agenda->now - task->due < SECOND / 2;
    agenda_at(agenda, task, (punctual ? task->due : agenda->now) + SECOND);
    /* While we are too busy with a connection to read it, its silence means nothing. */
    if (session->paused && !session->backlogged && !beats->overdue)
        beats->answered = beats->seconds / SECONDS_APART;
    if (++beats->seconds % SECONDS_APART == 0) {
        cJSON *beat = protocol_message("beat");
        json_add_int(beat, "n", beats->seconds / SECONDS_APART);
        session_send_with_frames(session, beat);
    }
    if (seconds_unanswered(beats) >= SECONDS_UNTIL_CLOSED)
        session_end(session, "no answer to beats for 60 seconds");
    else
        beats_set_overdue(session, seconds_unanswered(beats) >= SECONDS_UNTIL_OVERDUE);
}

/* Those who arrive together are staggered, or their beats would stay together for ever. */
void beats_start(Session *session)
{
    Hub *hub = session->hub;
    Time stagger = hub->beats_started++ * MILLISECOND % SECOND;
    session->timer.run = on_second;
    agenda_at(&hub->agenda, &session->timer, hub->agenda.now + SECOND + stagger);
}

void beats_answer(Session *session, int number)
{
    Beats *beats = &session->beats;
    if (number <= beats->answered || number > beats->seconds / SECONDS_APART)
        return;
    beats->answered = number;
    beats_set_overdue(session, seconds_unanswered(beats) >= SECONDS_UNTIL_OVERDUE);
}
