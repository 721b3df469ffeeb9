#include "scene_file/typed_text.h"

#include <regex.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/file.h"

// libyaml decodes the text. Here only its ASCII matters, which in UTF-16 is a letter beside a zero.
static size_t letter_width(bytes text) {
    return text.size > 0 && text.data[0] >= 0xFE ? 2 : 1;
}

static size_t mark_length(bytes text) {
    return letter_width(text) == 2 ? 2 : text.size - without_byte_order_mark(text).size;
}

static uint8_t letter_at(bytes text, size_t offset) {
    if (letter_width(text) == 1 || offset + 1 >= text.size) {
        return offset < text.size ? text.data[offset] : 0;
    }
    bool is_big_endian = text.data[0] == 0xFE;
    return text.data[offset + !is_big_endian] ? '?' : text.data[offset + is_big_endian];
}

bytes text_in_lines(bytes file) {
    size_t width = letter_width(file);
    bytes text = {ALLOCATE(uint8_t, file.size + 1), 0};
    for (size_t i = mark_length(file); i < file.size; i += width) {
        uint8_t letter = letter_at(file, i);
        if (letter != '\r' || letter_at(file, i + width) != '\n') {
            text.data[text.size++] = letter == '\r' ? '\n' : letter;
        }
    }
    return text;
}

// Another width cannot give another scene, only an error, since no key suits both a map and the
// map around it.
bytes text_without_indenting_tabs(bytes file) {
    size_t width = letter_width(file), column = 0;
    bytes spaced = {ALLOCATE(uint8_t, 2 * file.size + 1), 0};
    bool indenting = true;
    for (size_t i = 0; i < file.size; i += width) {
        uint8_t letter = letter_at(file, i);
        bool starts_afresh = letter == '\n' || letter == '\r' || i < mark_length(file);
        indenting = starts_afresh || (indenting && letter && strchr(" \t-", letter));
        bool is_tab = indenting && letter == '\t';
        do {
            for (size_t j = i; j < MIN(i + width, file.size); j++) {
                spaced.data[spaced.size++] = is_tab && file.data[j] ? ' ' : file.data[j];
            }
            column = starts_afresh ? 0 : column + 1;
        } while (is_tab && column % 2);
    }
    return spaced;
}

int text_line_at(bytes file, size_t offset) {
    bytes text = text_in_lines((bytes){file.data, MIN(offset, file.size)});
    int line = 1;
    for (size_t i = 0; i < text.size; i++) {
        line += text.data[i] == '\n';
    }
    free(text.data);
    return line;
}

static const struct {
    const char *pattern, *advice;
} slips[] = {
    {"[:[,][ \t]+#([0-9a-fA-F]{3}){1,2}([^[:alnum:]]|$)",
     "a colour needs quotes, as in \"#ff8030\", since # starts a comment"},
    {"\xC2\xA0|\xE2\x80\xAF|\xE3\x80\x80", "the line has a no-break or wide space"},
    {"\xE2\x80[\x98\x99\x9C\x9D\x9E]", "the line has curly quotes; write straight ones"},
    {"\xE2\x80[\x90-\x94]|\xE2\x88\x92", "the line has a typographic dash; write -"},
    {"\xEF[\xBC\xBD]", "the line has full-width characters"},
    {"^```", "remove the code fence"},
    {"^(<<<<<<<|=======|>>>>>>>)", "the line marks a merge conflict"},
    {"^[ \t]*(//|;)", "a comment starts with #"},
    {"(^[ \t-]*|[{,] *)[a-z_]{2,}:[^ \t]", "put a space after the colon"},
    {"^[ \t]*-[a-z{]", "put a space after the dash"},
    {"^[ \t-]*[a-z_]+ *=", "write \"key: value\""},
    {": +\"[^\"]*\\\\", "between double quotes \\ starts an escape, so write / in paths"},
    {"model: +[^\"' ][^#.]* #", "a path with # needs quotes, since # starts a comment"},
    {"^[ -]*\t", "a tab counts as two spaces"},
};

enum { MOST_LINES = 200, LONGEST_LINE = 500 }; // that are searched, since a pattern can be slow

static const char *advice_for(const regex_t *patterns, const char *start, size_t length) {
    char *line = format_text("%.*s", (int)MIN(length, LONGEST_LINE), start);
    size_t found = 0;
    while (found < COUNT_OF(slips) && regexec(&patterns[found], line, 0, NULL, 0) != 0) {
        found++;
    }
    bool is_comment = line[strspn(line, " \t")] == '#';
    free(line);
    return found < COUNT_OF(slips) && !is_comment ? slips[found].advice : NULL;
}

typing_slip find_slip(bytes text, int first_line, int last_line) {
    regex_t patterns[COUNT_OF(slips)];
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        regcomp(&patterns[i], slips[i].pattern, REG_EXTENDED | REG_NOSUB);
    }
    typing_slip slip = {0};
    const char *start = (const char *)text.data;
    for (int line = 1; line <= last_line && *start && !slip.advice; line++) {
        size_t length = strcspn(start, "\n");
        if (line >= first_line && line < first_line + MOST_LINES) {
            slip = (typing_slip){line, advice_for(patterns, start, length)};
        }
        start += length + (start[length] == '\n');
    }
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        regfree(&patterns[i]);
    }
    return slip;
}
