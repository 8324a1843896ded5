#include "client/terminal/receipts.h"

#include <string.h>

enum { SLACK_MS = 25, GIVE_UP_MS = 5000, FIRST_ANSWERS = 8 };

bool receipts_allow_picture(Receipts *receipts, uint64_t now)
{
    if (receipts->answers == 0 || receipts->count == 0)
        return true;
    uint64_t waited = now - receipts->owed[0].asked_at;
    if (waited > GIVE_UP_MS)
        receipts->count = 0;
    return receipts->count == 0 || (receipts->count < MAX_RECEIPTS_OWED &&
                                    waited <= (uint64_t)receipts->fastest_ms * 3 / 2 + SLACK_MS);
}

bool receipts_note_picture(Receipts *receipts, int label, uint64_t now)
{
    if (receipts->answers == 0)
        receipts->shown = label;
    if (receipts->count == (receipts->answers ? MAX_RECEIPTS_OWED : 1))
        return false;
    receipts->owed[receipts->count].asked_at = now;
    receipts->owed[receipts->count++].label = label;
    return true;
}

void receipts_note_answer(Receipts *receipts, uint64_t now)
{
    if (receipts->count == 0)
        return;
    uint64_t took = now - receipts->owed[0].asked_at;
    receipts->last_ms = took < GIVE_UP_MS ? (int)took : GIVE_UP_MS;
    if (receipts->answers == 0)
        receipts->fastest_ms = receipts->last_ms;
    else
        receipts->shown = receipts->owed[0].label;
    if (receipts->answers < FIRST_ANSWERS) {
        receipts->answers++;
        receipts->fastest_ms = min_int(receipts->fastest_ms, receipts->last_ms);
    }
    memmove(receipts->owed, receipts->owed + 1, --receipts->count * sizeof receipts->owed[0]);
}
