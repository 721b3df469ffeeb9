// A scene file's text as editors save it and people type it.
#ifndef TOOLS_SCENE_FILE_TYPED_TEXT_H
#define TOOLS_SCENE_FILE_TYPED_TEXT_H

#include "base/memory.h"

// For searching: a byte for each ASCII letter, and LF at the end of each line.
bytes text_in_lines(bytes file);

// YAML takes no tabs in indentation, so these become spaces, to the next even column.
bytes text_without_indenting_tabs(bytes file);

// The line of the byte at `offset`, from 1.
int text_line_at(bytes file, size_t offset);

typedef struct typing_slip {
    int line;
    const char *advice; // or null
} typing_slip;

// The first thing from one line to another that YAML does not take as it was probably meant.
// `text` is from text_in_lines.
typing_slip find_slip(bytes text, int first_line, int last_line);

#endif
