#include "server/clips/clip.h"

#include "server/clips/gif.h"

#include <stdlib.h>

/* Times in a GIF are in hundredths of a second, and browsers slow down any delay below 2. */
enum { HUNDREDTHS = 100, LEAST_DELAY = 2, ENDING_DELAY = 80 };
/* What each hundredth of a second may cost. A game that asks for more gets fewer frames, so these
 * bound the size and the time of every game's clip. Bytes may be spent a second ahead. */
enum { BYTES_ALLOWED = 400, PIXELS_ALLOWED = 42 * 1000 };
enum { PIXELS_AT_A_TIME = 48 * 1024 };
enum { CARD_COLUMNS = 40, CARD_ROWS = 9, CARD_INK = 220, CARD_FRAME = 99 };

struct Clip {
    const Timeline *timeline; /* NULL for a card */
    RunLabel label;
    const char *names[MAX_SEATS]; /* on the board */
    ClipRange range;
    Playhead head;
    Canvas board;
    bool board_waits; /* to become a frame */

    Painter *painter;
    Gif *gif;
    int frames;
    int shown_at, free_at; /* when the latest frame is due; and when its pixels are paid for */
    int first_bytes;
};

bool clip_check_wish(ClipWish wish, Problem *problem)
{
    if (wish.to_ms != NOT_GIVEN && wish.tick != NOT_GIVEN)
        return problem_set(problem, "a clip ends at a time or at a tick, not at both");
    return wish.to_ms == NOT_GIVEN || wish.to_ms > max_int(0, wish.from_ms) ||
           problem_set(problem, "the clip must end later than it begins");
}

bool clip_find_range(const Timeline *timeline, ClipWish wish, ClipRange *range, Problem *problem)
{
    int hz = timeline_pace_hz(timeline);
    int length = timeline->log.length;
    int first = wish.from_ms == NOT_GIVEN ? NOT_GIVEN : timeline_tick_at(timeline, wish.from_ms);
    int last = wish.to_ms == NOT_GIVEN ? wish.tick : timeline_tick_at(timeline, wish.to_ms);
    if (last == NOT_GIVEN)
        last = first == NOT_GIVEN ? length : first + USUAL_CLIP_SECONDS * hz;
    last = min_int(last, length);
    *range =
        (ClipRange){first == NOT_GIVEN ? max_int(0, last - USUAL_CLIP_SECONDS * hz) : first, last};
    if (first > length)
        return problem_set(problem, "the clip would begin after the run, which lasts %d:%02d",
                           length / hz / 60, length / hz % 60);
    if (first > last)
        return problem_set(problem, "the clip must end later than it begins");
    return last - range->first <= MAX_CLIP_SECONDS * hz ||
           problem_set(problem, "a clip can be at most %d seconds long", MAX_CLIP_SECONDS);
}

static void draw_board(Clip *clip)
{
    clip->timeline->setup.game->draw(clip->head.state, &clip->board);
}

/* A seat whose name would be garbled goes by its number. */
static void choose_names(Clip *clip)
{
    clip->board.names = label_board_names(&clip->label, clip->timeline->setup.seats, clip->names);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (clip->names[seat] && !caption_suits_cells(clip->names[seat]))
            clip->names[seat] = NULL;
}

static void begin(Clip *clip, const char *title)
{
    Caption caption;
    caption_init(&caption, title, &clip->label);
    clip->painter = painter_new(&clip->board, &caption);
    clip->gif = gif_new(painter_size(clip->painter));
    clip->board_waits = true;
}

Clip *clip_new(const Timeline *timeline, const RunLabel *label, ClipRange range)
{
    Clip *clip = must_alloc(sizeof *clip);
    *clip = (Clip){timeline, *label, .range = range};
    playhead_init(&clip->head, timeline);
    timeline_seek(timeline, &clip->head, range.first);
    choose_names(clip);
    draw_board(clip);
    begin(clip, timeline->setup.game->title);
    return clip;
}

Clip *clip_new_card(const char *title, const char *line)
{
    Clip *clip = must_alloc(sizeof *clip);
    canvas_reset(&clip->board, CARD_COLUMNS, CARD_ROWS);
    canvas_box(&clip->board, 0, 0, CARD_COLUMNS, CARD_ROWS, style_fg(CARD_FRAME), "╭╮╰╯─│");
    canvas_text_centred(&clip->board, CARD_ROWS / 2 - 1, style_fg(CARD_INK), title);
    canvas_text_centred(&clip->board, CARD_ROWS / 2 + 1, style_fg(COLOUR_DEFAULT), line);
    begin(clip, "Arcade");
    return clip;
}

void clip_free(Clip *clip)
{
    if (!clip)
        return;
    playhead_free(&clip->head);
    canvas_free(&clip->board);
    painter_free(clip->painter);
    gif_free(clip->gif);
    free(clip);
}

/* Each is rounded by itself, so that the delays between them add up to the real time. */
static int time_of(const Clip *clip, int tick)
{
    int hz = clip->timeline ? timeline_pace_hz(clip->timeline) : 1;
    return ((tick - clip->range.first) * HUNDREDTHS + hz / 2) / hz;
}

static void add_frame(Clip *clip)
{
    int now = time_of(clip, clip->head.tick);
    Patch patch = painter_paint(clip->painter, &clip->board);
    if (clip->frames++ > 0)
        gif_set_delay(clip->gif, max_int(LEAST_DELAY, now - clip->shown_at));
    gif_begin_frame(clip->gif, patch);
    int cost = clip->frames > 1 ? patch.place.width * patch.place.height / PIXELS_ALLOWED : 0;
    clip->shown_at = now;
    clip->free_at = now + max_int(LEAST_DELAY, cost);
    clip->board_waits = false;
}

static bool affords_frame(const Clip *clip)
{
    int now = time_of(clip, clip->head.tick);
    return now >= clip->free_at && now + LEAST_DELAY <= time_of(clip, clip->range.last) &&
           gif_bytes(clip->gif) - clip->first_bytes <= (now + HUNDREDTHS) * BYTES_ALLOWED;
}

/* The last tick always has a frame. */
static void play_tick(Clip *clip)
{
    if (clip->frames == 1)
        clip->first_bytes = gif_bytes(clip->gif);
    timeline_seek(clip->timeline, &clip->head, clip->head.tick + 1);
    bool is_last = clip->head.tick == clip->range.last;
    if (!is_last && !affords_frame(clip))
        return;
    draw_board(clip);
    clip->board_waits = is_last || painter_sees_change(clip->painter, &clip->board);
}

/* A game's ending stays up for a moment before the loop begins again. */
static int last_delay(const Clip *clip)
{
    bool has_ended =
        !clip->timeline || timeline_outcome(clip->timeline, &clip->head).status != GAME_PLAYING;
    return has_ended ? ENDING_DELAY : LEAST_DELAY;
}

bool clip_advance(Clip *clip, Buffer *file)
{
    if (gif_add_pixels(clip->gif, PIXELS_AT_A_TIME))
        return false;
    if (clip->board_waits) {
        if (painter_prepare(clip->painter, &clip->board))
            add_frame(clip);
        return false;
    }
    if (clip->head.tick < clip->range.last) {
        play_tick(clip);
        return false;
    }
    gif_set_delay(clip->gif, last_delay(clip));
    *file = gif_finish(clip->gif, painter_palette(clip->painter));
    return true;
}
