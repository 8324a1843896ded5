#pragma once

/* Removes a temporary folder with all that is in it. */
void scratch_remove(const char *folder);
