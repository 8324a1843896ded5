#include "client/link/text_file.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { UNIT_BYTES = 2, INVALID_BYTE = 0xFF };

void text_file_add(Buffer *out, const char *bytes, size_t size)
{
    if (size < UNIT_BYTES || (memcmp(bytes, "\xFF\xFE", UNIT_BYTES) != 0 &&
                              memcmp(bytes, "\xFE\xFF", UNIT_BYTES) != 0)) {
        buffer_add(out, bytes, size);
        return;
    }
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        abort();
    size_t space = 2 * size; /* two bytes become at most three */
    char *converted = must_alloc(space);
    char *from = (char *)bytes;
    char *to = converted;
    while (iconv(converter, &from, &size, &to, &space) == (size_t)-1) {
        size_t skipped = size < UNIT_BYTES ? size : UNIT_BYTES;
        from += skipped;
        size -= skipped;
        *to++ = (char)INVALID_BYTE;
        space--;
    }
    buffer_add(out, converted, to - converted);
    free(converted);
    iconv_close(converter);
}
