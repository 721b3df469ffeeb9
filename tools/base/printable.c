#include "base/printable.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/memory.h"

char *printable(const char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    size_t left = strlen(text);
    char *shown = ALLOCATE(char, 4 * left + 1), *out = shown;
    while (left) {
        wchar_t character;
        size_t length = mbrtowc(&character, text, left, &(mbstate_t){0});
        if (length <= left && iswprint((wint_t)character)) {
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
