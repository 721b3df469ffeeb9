#include "export/c_header.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { WORDS_A_LINE = 8 };

// The suffix keeps it from being a keyword. Leading and double underscores are reserved, and
// "gtl_" is the library's.
static char *identifier_for(const char *path) {
    const char *name = basename(path), *end = strrchr(name, '.');
    char *stem = ALLOCATE(char, strlen(name) + 2), *next = stem;
    for (; *name && name != end; name++) {
        if (isalnum((unsigned char)*name)) {
            *next++ = *name;
        } else if (next != stem && next[-1] != '_') {
            *next++ = '_';
        }
    }
    if (next != stem && next[-1] != '_') {
        *next = '_';
    }
    bool usable = isalpha((unsigned char)stem[0]) && strncasecmp(stem, "gtl_", 4) != 0;
    char *identifier = format_text("%s%spack", usable ? "" : "scene_", stem);
    free(stem);
    return identifier;
}

// FNV-1a. In the include guard, it makes two packs of one name clash instead of hiding one.
static uint32_t fingerprint(bytes pack) {
    uint32_t hash = 0x811C9DC5;
    for (size_t i = 0; i < pack.size; i++) {
        hash = (hash ^ pack.data[i]) * 0x01000193;
    }
    return hash;
}

static void append(char **text, char *piece) {
    size_t length = strlen(piece);
    memcpy(arraddnptr(*text, length), piece, length);
    free(piece);
}

bytes c_header_of(bytes pack, const char *path) {
    char *name = identifier_for(path), *text = NULL;
    char *guard = format_text("GTELIGHT_%s_%08X", name, fingerprint(pack));
    size_t count = pack.size / sizeof(uint32_t);
    append(&text, format_text("/* Written by gtelight export. Open it in place:\n"
                              "   gtl_pack_open(&pack, %s, sizeof %s) */\n"
                              "#ifndef %s\n#define %s\n\n#include <stdint.h>\n\n"
                              "static const uint32_t %s[%zu] = {",
                              name, name, guard, guard, name, count));
    for (size_t i = 0; i < count; i++) {
        append(&text, format_text("%s0x%08X,", i % WORDS_A_LINE ? " " : "\n    ",
                                  ((const uint32_t *)pack.data)[i]));
    }
    append(&text, format_text("\n};\n\n#endif\n"));
    bytes source = {ALLOCATE(uint8_t, arrlen(text)), arrlenu(text)};
    memcpy(source.data, text, source.size);
    arrfree(text);
    free(guard);
    free(name);
    return source;
}
