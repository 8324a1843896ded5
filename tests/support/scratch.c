#include "tests/support/scratch.h"

#include <ftw.h>
#include <stdio.h>

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void scratch_remove(const char *folder)
{
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}
