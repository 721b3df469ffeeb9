#include "scene_file/typed_text.h"

#include <iconv.h>
#include <regex.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static bool starts_with(bytes text, const char *mark) {
    return text.size >= strlen(mark) && memcmp(text.data, mark, strlen(mark)) == 0;
}

static bytes from_utf16(bytes file) {
    size_t room = 2 * file.size;
    char *text = ALLOCATE(char, room + 1), *next = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (iconv(converter, &(char *){(char *)file.data}, &file.size, &next, &room) == (size_t)-1) {
        *next++ = '\xFF';
    }
    iconv_close(converter);
    return (bytes){(uint8_t *)text, (size_t)(next - text)};
}

bytes text_from_file(bytes file) {
    bool is_utf16 = starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
    bytes utf8 = is_utf16 ? from_utf16(file) : file;
    bytes text = {ALLOCATE(uint8_t, utf8.size + 1), 0};
    for (size_t i = starts_with(utf8, "\xEF\xBB\xBF") ? 3 : 0; i < utf8.size; i++) {
        if (utf8.data[i] != '\n' || i == 0 || utf8.data[i - 1] != '\r') {
            text.data[text.size++] = utf8.data[i] == '\r' ? '\n' : utf8.data[i];
        }
    }
    if (is_utf16) {
        free(utf8.data);
    }
    return text;
}

// Another width cannot give another scene, only an error, since no key suits both a map and the
// map around it.
bytes text_without_indenting_tabs(bytes text) {
    bytes spaced = {ALLOCATE(uint8_t, 2 * text.size + 1), 0};
    size_t line_start = 0;
    bool indenting = true;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t letter = text.data[i];
        indenting = letter == '\n' || (indenting && letter && strchr(" \t-", letter));
        if (indenting && letter == '\t') {
            letter = ' ';
            if ((spaced.size - line_start) % 2 == 0) {
                spaced.data[spaced.size++] = ' ';
            }
        }
        spaced.data[spaced.size++] = letter;
        line_start = letter == '\n' ? spaced.size : line_start;
    }
    return spaced;
}

int text_line_at(bytes text, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < MIN(offset, text.size); i++) {
        line += text.data[i] == '\n';
    }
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
