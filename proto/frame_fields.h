/* The fields of a FrameInfo on the wire, described once for the encoder, the decoder and tests. */
#pragma once

#include "proto/frame.h"

typedef struct FrameField {
    const char *name;
    size_t offset, size; /* of its bytes in a FrameInfo */
    void (*write)(const struct FrameField *field, const FrameInfo *info, Buffer *out);
    void (*read)(const struct FrameField *field, FrameInfo *info, const cJSON *item);
    const char *const *words;
    int most;
    bool optional; /* a full frame leaves it out while it is zero */
} FrameField;

/* It ends with an empty row. */
extern const FrameField frame_fields[];

/* Most fields are lists or texts, and empty. One that begins with a zero word is all zeros. */
static inline bool frame_field_differs(const FrameField *field, const FrameInfo *a,
                                       const FrameInfo *b)
{
    const char *one = (const char *)a + field->offset;
    const char *other = (const char *)b + field->offset;
    if (field->size < sizeof(int))
        return *one != *other;
    int first[2];
    memcpy(&first[0], one, sizeof(int));
    memcpy(&first[1], other, sizeof(int));
    return first[0] != first[1] ||
           (first[0] && field->size > sizeof(int) && memcmp(one, other, field->size) != 0);
}
