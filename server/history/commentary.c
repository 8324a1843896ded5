#include "server/history/commentary.h"

#include <stdio.h>
#include <string.h>

static const char *phrase_for(const Game *game, Cue cue)
{
    if (cue.phrase != CUE_PLAIN)
        return game->phrases[cue.phrase];
    bool has_doer = cue.by != CUE_NOBODY;
    switch (cue.kind) {
    case CUE_LEAD:
        return has_doer ? "{seat} took the lead from {by}" : "{seat} took the lead";
    case CUE_OUT:
        return has_doer ? "{by} knocked out {seat}" : "{seat} is out";
    case CUE_BACK:
        return has_doer ? "{by} brought {seat} back" : "{seat} is back";
    case CUE_HIT:
        return has_doer ? "{by} took a life from {seat}" : "{seat} lost a life";
    case CUE_LEVEL:
        return "on to level {level}";
    default:
        return "{seat} earned a bonus";
    }
}

/* Moves past `blank`, if the phrase goes on with it. */
static bool skip(const char **phrase, const char *blank)
{
    size_t size = strlen(blank);
    bool found = strncmp(*phrase, blank, size) == 0;
    *phrase += found ? size : 0;
    return found;
}

static const char *name_of(const char *const names[], int seat)
{
    return seat == CUE_NOBODY ? "someone" : names[seat];
}

void commentary_write(char line[COMMENTARY_SIZE], const Game *game, const Remark *remark,
                      const char *const names[])
{
    char whole[COMMENTARY_SIZE + NAME_SIZE] = "";
    int size = 0;
    for (const char *phrase = phrase_for(game, remark->cue); *phrase && size < COMMENTARY_SIZE;) {
        char *end = whole + size;
        if (*phrase != '{')
            whole[size++] = *phrase++;
        else if (skip(&phrase, "{seat}"))
            size += snprintf(end, NAME_SIZE, "%s", name_of(names, remark->cue.seat));
        else if (skip(&phrase, "{by}"))
            size += snprintf(end, NAME_SIZE, "%s", name_of(names, remark->cue.by));
        else if (skip(&phrase, "{score}"))
            size += snprintf(end, NAME_SIZE, "%d", remark->score);
        else if (skip(&phrase, "{level}"))
            size += snprintf(end, NAME_SIZE, "%d", remark->level);
        else
            break;
    }
    size = min_int(size, COMMENTARY_SIZE - 1);
    while (size > 0 && (whole[size] & 0xC0) == 0x80)
        size--;
    memset(line, 0, COMMENTARY_SIZE);
    memcpy(line, whole, size);
}
