// Lines, words and numbers of the text formats. The text is cut up in place.
#ifndef TOOLS_IMPORT_TEXT_LINES_H
#define TOOLS_IMPORT_TEXT_LINES_H

#include <stdbool.h>

typedef struct text_lines {
    char *rest;
    int number;        // of the last line taken
    bool unterminated; // that line ended with the file
} text_lines;

// The next line without the blanks around it, or null. LF, CRLF and CR each end a line, unless
// a backslash comes before them.
char *next_line(text_lines *lines);

// The first word of `*line`, or null. Moves `*line` to the word after it.
char *next_word(char **line);

// Its place among `words`, which end with null, whatever its case. -1 if it is none of them.
int word_among(const char *word, const char *const *words);
#define WORD_AMONG(word, ...) word_among(word, (const char *[]){__VA_ARGS__, NULL})

// A decimal comma is taken too, as blanks alone separate numbers here. It becomes a point.
// What is not finite as a float, however C libraries print that, gives NAN.
bool word_to_number(char *word, double *out);

#endif
