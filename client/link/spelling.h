/* Finds the word that someone meant to type. */
#pragma once

/* Start with (Spelling){.typed = ...}, and offer it each word that exists. */
typedef struct {
    const char *typed;
    const char *nearest; /* NULL while none is near enough */
    int distance;
} Spelling;

void spelling_consider(Spelling *spelling, const char *word);
