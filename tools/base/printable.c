#include "base/printable.h"

#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/memory.h"

// The C library calls these printable, but they hide, or reorder the text around them.
static bool is_invisible(wchar_t character) {
    static const wchar_t ranges[][2] = {{0x061C, 0x061C}, {0x200B, 0x200B}, {0x200E, 0x200F},
                                        {0x202A, 0x202E}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

char *printable(const char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    size_t left = strlen(text);
    char *shown = ALLOCATE(char, 4 * left + 1), *out = shown;
    while (left) {
        wchar_t character;
        size_t length = mbrtowc(&character, text, left, &(mbstate_t){0});
        if (length <= left && iswprint((wint_t)character) && !is_invisible(character)) {
            out = mempcpy(out, text, length);
        } else {
            length = 1;
            out += sprintf(out, "\\x%02X", (unsigned char)*text);
        }
        text += length;
        left -= length;
    }
    uselocale(before);
    if (utf8) {
        freelocale(utf8);
    }
    return shown;
}
