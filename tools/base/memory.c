#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

_Noreturn void out_of_memory(void) {
    fputs("gtelight: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        out_of_memory();
    }
    return text;
}

void texts_free(char **texts) {
    for (ptrdiff_t i = 0; i < arrlen(texts); i++) {
        free(texts[i]);
    }
    arrfree(texts);
}

text_index *text_index_create(void) {
    text_index *map = NULL;
    sh_new_strdup(map);
    shdefault(map, -1);
    return map;
}

FILE *bytes_open(bytes *out) {
    FILE *stream = open_memstream((char **)&out->data, &out->size);
    if (!stream) {
        out_of_memory();
    }
    return stream;
}

void bytes_close(FILE *stream) {
    if (ferror(stream) || fclose(stream) != 0) {
        out_of_memory();
    }
}
