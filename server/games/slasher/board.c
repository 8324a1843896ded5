/* The arena: its mirrors, and the places in it. */
#include "server/games/slasher/slasher.h"

enum { CELLS_PER_MIRROR = 6, CRACKED_MIRRORS = 4, PLACE_GAP = 3, NEWS_SECONDS = 5 };

void slasher_put_mirror(SlasherState *game, Point cell, Mirror mirror)
{
    int index = slasher_index(game, cell);
    int shift = index % MIRRORS_PER_BYTE * MIRROR_BITS;
    uint8_t *byte = &game->mirrors[index / MIRRORS_PER_BYTE];
    *byte = (uint8_t)((*byte & ~(MIRROR_MASK << shift)) | (mirror ^ MIRROR_NONE) << shift);
}

static int most_mirrors(const SlasherState *game)
{
    return min_int(SLASHER_MAX_LAID, game->width * game->height / CELLS_PER_MIRROR);
}

int slasher_count_cracked(const SlasherState *game)
{
    bool snitch_is_going = game->snitch_ticks <= SLASHER_RESTLESS_SECONDS * game->speed;
    return max_int(snitch_is_going && game->laid_count > 0,
                   game->laid_count + CRACKED_MIRRORS - most_mirrors(game));
}

static void forget_laid(SlasherState *game, int at)
{
    memmove(game->laid + at, game->laid + at + 1, (--game->laid_count - at) * sizeof *game->laid);
}

void slasher_crumble_oldest(SlasherState *game)
{
    if (game->laid_count == 0)
        return;
    slasher_put_mirror(game, (Point){game->laid[0].x, game->laid[0].y}, MIRROR_NONE);
    forget_laid(game, 0);
    if (slasher_break_news(game, NEWS_CRUMBLE))
        cues_tell(&game->cues, CUE_MOVE, CUE_NOBODY, CUE_NOBODY, SAY_CRUMBLE);
}

/* A mirror that replaces another is as new as any. */
static void note_laid(SlasherState *game, LaidMirror mirror)
{
    for (int i = 0; i < game->laid_count; i++)
        if (game->laid[i].x == mirror.x && game->laid[i].y == mirror.y)
            forget_laid(game, i);
    if (game->laid_count == most_mirrors(game))
        slasher_crumble_oldest(game);
    game->laid[game->laid_count++] = mirror;
}

void slasher_drop_mirror(SlasherState *game, int seat, Mirror mirror)
{
    const Hero *hero = &game->heroes[seat];
    Mover target = slasher_target(game, hero->at);
    if (game->rules.mirrors_crumble)
        note_laid(game,
                  (LaidMirror){target.x, target.y, (int8_t)(hero->blade ? seat : CUE_NOBODY)});
    slasher_put_mirror(game, mover_cell(target), mirror);
}

/* Counts without a branch, which on a board strewn with mirrors would often be mispredicted. */
int slasher_list_mirrors(const SlasherState *game, Point cells[SLASHER_MAX_CELLS])
{
    int count = 0;
    for (int y = 0; y < game->height; y++) {
        for (int x = 0; x < game->width; x++) {
            cells[count] = (Point){x, y};
            count += slasher_mirror(game, cells[count]) != MIRROR_NONE;
        }
    }
    return count;
}

Point slasher_random_cell(SlasherState *game)
{
    int index = rng_below(&game->rng, game->width * game->height);
    return (Point){index % game->width, index / game->width};
}

int slasher_clearance(const SlasherState *game, Point cell)
{
    int least = game->width + game->height;
    for (int seat = 0; seat < game->seats; seat++)
        if (game->heroes[seat].lives > 0)
            least = min_int(least, slasher_distance(cell, mover_cell(game->heroes[seat].at)));
    return least;
}

/* That rules out at most 53 cells of 100. */
Point slasher_find_place(SlasherState *game, Point taken)
{
    Point cell = taken;
    while (point_equal(cell, taken) || slasher_clearance(game, cell) < PLACE_GAP)
        cell = slasher_random_cell(game);
    return cell;
}

void slasher_show_news(SlasherState *game, News news)
{
    game->news_told |= (uint8_t)(1 << news);
    game->news = (uint8_t)news;
    game->news_ticks = NEWS_SECONDS * game->speed;
}

bool slasher_break_news(SlasherState *game, News news)
{
    bool first = !(game->news_told >> news & 1);
    if (first)
        slasher_show_news(game, news);
    return first;
}
