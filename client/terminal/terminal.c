#include "client/terminal/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 1024, FAREWELL_MS = 300 };

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

static void note_answer(void *context, const Input *input)
{
    *(bool *)context |= input->kind == INPUT_ANSWER && input->code == ANSWER_DONE;
}

/* Over a slow link, an answer or the release of `q` would land on the shell's command line. */
static void swallow_stragglers(Terminal *terminal)
{
    if (!terminal->decoder.releases && !terminal->receipts.answers)
        return;
    display_hush();
    bool done = false;
    Decoder inner = {.emit = note_answer, .context = &done};
    Decoder decoder = {.emit = note_answer, .context = &done, .inner = &inner};
    terminal->receipts.count = 0;
    struct pollfd wanted = {.fd = terminal->keyboard, .events = POLLIN};
    uint64_t end = now_ms() + FAREWELL_MS + 2 * (uint64_t)terminal->receipts.last_ms;
    for (uint64_t now; !done && (now = now_ms()) < end;) {
        char byte;
        if (poll(&wanted, 1, (int)(end - now)) <= 0 || read(terminal->keyboard, &byte, 1) != 1)
            return;
        decoder_feed(&decoder, &byte, 1);
    }
}

static void on_stop_signal(uv_signal_t *handle, int number)
{
    Terminal *terminal = handle->data;
    terminal->events->ended(terminal, number == SIGHUP);
}

static void on_resize_signal(uv_signal_t *handle, int number)
{
    Terminal *terminal = handle->data;
    (void)number;
    display_refit();
    terminal->events->damaged(terminal);
}

static void on_suspend_signal(uv_signal_t *handle, int number)
{
    Terminal *terminal = handle->data;
    terminal->events->input(terminal, &(Input){.kind = INPUT_BLUR});
    terminal->events->suspending(terminal);
    swallow_stragglers(terminal);
    display_leave();
    uv_signal_stop(handle);
    kill(terminal->suspends_job ? 0 : getpid(), number); /* returns after `fg` */
    terminal->suspends_job = false;
    uv_signal_start(handle, on_suspend_signal, number);
    display_enter(&terminal->display);
    terminal->events->input(terminal, &(Input){.kind = INPUT_FOCUS});
    terminal->events->damaged(terminal);
}

static const struct {
    int number;
    uv_signal_cb handle;
} signals[TERMINAL_SIGNALS] = {
    {SIGINT, on_stop_signal},  {SIGTERM, on_stop_signal},    {SIGHUP, on_stop_signal},
    {SIGQUIT, on_stop_signal}, {SIGWINCH, on_resize_signal}, {SIGTSTP, on_suspend_signal},
};

/* The whole job stops, as the terminal itself would have it, but only once the terminal is handed
 * back: the shell takes over as soon as a parent such as `make` has stopped. */
static void suspend_job(Terminal *terminal)
{
    terminal->suspends_job = true;
    raise(SIGTSTP);
}

static void take_answer(Terminal *terminal, uint32_t answer)
{
    Display *display = &terminal->display;
    if (answer == ANSWER_RECEIPT) {
        receipts_note_answer(&terminal->receipts, now_ms());
    } else if (answer == ANSWER_WIDE_LINES) {
        display->only_drawing = "";
        display_refit();
        terminal->events->damaged(terminal);
    } else if (answer != ANSWER_DONE && display->look.background == BACKGROUND_AUTO) {
        display->light = answer == ANSWER_LIGHT;
        terminal->events->damaged(terminal);
    }
}

static void on_decoded(void *context, const Input *input)
{
    Terminal *terminal = context;
    uint32_t control = input_control_key(input);
    if (input->kind == INPUT_ANSWER) {
        take_answer(terminal, input->code);
    } else if (control == 'c' || control == '\\') {
        terminal->events->ended(terminal, false);
    } else if (control == 'z') {
        if (terminal->may_suspend && !terminal->suspends_job)
            suspend_job(terminal);
    } else if (control == 'l') {
        display_refit();
        terminal->events->damaged(terminal);
    } else {
        terminal->events->input(terminal, input);
    }
}

static void on_out_of_patience(uv_timer_t *timer)
{
    decoder_expire(&CONTAINER_OF(timer, Terminal, patience)->decoder);
}

static void on_readable(uv_poll_t *poll, int error, int ready)
{
    Terminal *terminal = CONTAINER_OF(poll, Terminal, poll);
    (void)ready;
    char bytes[READ_SIZE];
    ssize_t size = error ? 0 : read(terminal->keyboard, bytes, sizeof bytes);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (size <= 0) {
        uv_poll_stop(poll);
        terminal->events->ended(terminal, true);
        return;
    }
    bool had_releases = terminal->decoder.releases;
    decoder_feed(&terminal->decoder, bytes, size);
    if (terminal->decoder.releases != had_releases)
        terminal->events->damaged(terminal);
    int patience = decoder_patience_ms(&terminal->decoder);
    uv_update_time(poll->loop);
    if (patience)
        uv_timer_start(&terminal->patience, on_out_of_patience, patience, 0);
    else
        uv_timer_stop(&terminal->patience);
}

/* Polling makes a descriptor non-blocking. Standard input shares that flag with standard output
 * and with the shell, so we open the terminal anew. */
static int open_keyboard(void)
{
    int flags = O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC;
    const char *name = ttyname(STDIN_FILENO);
    int keyboard = name ? open(name, flags) : -1;
    return keyboard >= 0 ? keyboard : open("/dev/tty", flags);
}

/* By convention, that is how a program is told that no shell is there to return to. */
static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void ask_for_receipt(Terminal *terminal, int label)
{
    if (receipts_note_picture(&terminal->receipts, label, now_ms()))
        display_ask_receipt();
}

static void close_handles(Terminal *terminal)
{
    for (int i = 0; i < TERMINAL_SIGNALS; i++)
        uv_close((uv_handle_t *)&terminal->signals[i], NULL);
    uv_close((uv_handle_t *)&terminal->patience, NULL);
    uv_close((uv_handle_t *)&terminal->poll, NULL);
    close(terminal->keyboard);
}

bool terminal_open(Terminal *terminal, uv_loop_t *loop, const TerminalEvents *events, Look look,
                   Problem *problem)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return problem_set(problem, "this needs a terminal; in a script, use 'arcade list' or "
                                    "'arcade games'");
    *terminal = (Terminal){
        .events = events,
        .decoder = {.emit = on_decoded, .context = terminal, .inner = &terminal->inner_decoder},
        .inner_decoder = {.emit = on_decoded, .context = terminal},
        .keyboard = open_keyboard(),
        .may_suspend = !is_ignored(SIGTSTP)};
    if (terminal->keyboard < 0 || uv_poll_init(loop, &terminal->poll, terminal->keyboard))
        return problem_set(problem, "can't read the terminal: %s", strerror(errno));
    uv_poll_start(&terminal->poll, UV_READABLE, on_readable);
    uv_timer_init(loop, &terminal->patience);
    for (int i = 0; i < TERMINAL_SIGNALS; i++) {
        uv_signal_init(loop, &terminal->signals[i]);
        terminal->signals[i].data = terminal;
        if (signals[i].number != SIGTSTP || terminal->may_suspend)
            uv_signal_start(&terminal->signals[i], signals[i].handle, signals[i].number);
    }
    if (!display_open(&terminal->display, look, problem)) {
        close_handles(terminal);
        return false;
    }
    ask_for_receipt(terminal, 0);
    return true;
}

void terminal_close(Terminal *terminal)
{
    swallow_stragglers(terminal);
    display_close(&terminal->display);
    close_handles(terminal);
}

bool terminal_wants_picture(Terminal *terminal)
{
    return receipts_allow_picture(&terminal->receipts, now_ms());
}

void terminal_show(Terminal *terminal, int label)
{
    display_show(&terminal->display);
    ask_for_receipt(terminal, label);
}
