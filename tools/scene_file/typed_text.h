// A scene file's text as editors save it and people type it.
#ifndef TOOLS_SCENE_FILE_TYPED_TEXT_H
#define TOOLS_SCENE_FILE_TYPED_TEXT_H

#include "base/memory.h"

// From UTF-8 or, after a byte-order mark, UTF-16, to UTF-8 with LF at the end of each line.
// What is not UTF-16 after all ends the result with a byte that is not UTF-8.
bytes text_from_file(bytes file);

// YAML takes no tabs in indentation, so these become spaces, to the next even column.
bytes text_without_indenting_tabs(bytes text);

// The line of the byte at `offset`, from 1.
int text_line_at(bytes text, size_t offset);

typedef struct typing_slip {
    int line;
    const char *advice; // or null
} typing_slip;

// The first thing from one line to another that YAML does not take as it was probably meant.
typing_slip find_slip(bytes text, int first_line, int last_line);

#endif
