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

static inline bool frame_field_differs(const FrameField *field, const FrameInfo *a,
                                       const FrameInfo *b)
{
    return memcmp((const char *)a + field->offset, (const char *)b + field->offset, field->size);
}
