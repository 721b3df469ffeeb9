#include "base/printable.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

enum { NON_JOINER = 0x200C, JOINER = 0x200D };

// Format characters hide, or reorder the text around them, but Persian and emoji need the joiners.
static bool is_plain(utf8proc_int32_t character) {
    utf8proc_category_t kind = utf8proc_category(character);
    return kind != UTF8PROC_CATEGORY_CC && kind != UTF8PROC_CATEGORY_ZL &&
           kind != UTF8PROC_CATEGORY_ZP &&
           (kind != UTF8PROC_CATEGORY_CF || character == NON_JOINER || character == JOINER);
}

char *printable(const char *text) {
    const char *end = text + strlen(text);
    char *shown = ALLOCATE(char, 4 * (end - text) + 1), *out = shown;
    while (text < end) {
        utf8proc_int32_t character;
        utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, end - text, &character);
        if (length > 0 && is_plain(character)) {
            out = mempcpy(out, text, (size_t)length);
            text += length;
        } else {
            out += sprintf(out, "\\x%02X", (unsigned char)*text++);
        }
    }
    return shown;
}
