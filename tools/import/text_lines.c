#include "import/text_lines.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char blanks[] = " \t";

char *next_line(text_lines *lines) {
    char *start = lines->rest, *end;
    if (!*start) {
        return NULL;
    }
    for (;;) {
        end = lines->rest + strcspn(lines->rest, "\r\n");
        lines->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        lines->number++;
        if (!*end || end == start || end[-1] != '\\' || *start == '#') {
            break;
        }
        memset(end - 1, ' ', (size_t)(lines->rest - end) + 1);
    }
    lines->unterminated = !*end;
    while (end > start && strchr(blanks, end[-1])) {
        end--;
    }
    *end = '\0';
    return start + strspn(start, blanks);
}

char *next_word(char **line) {
    char *word = *line;
    char *end = word + strcspn(word, blanks);
    *line = end + strspn(end, blanks);
    *end = '\0';
    return *word ? word : NULL;
}

int word_among(const char *word, const char *const *words) {
    for (int i = 0; word && words[i]; i++) {
        if (strcasecmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

bool word_to_number(char *word, double *out) {
    char *comma = strchr(word, ',');
    if (comma) {
        *comma = '.';
    }
    char *end;
    *out = strtod(word, &end);
    bool is_windows_nan = end[0] == '#' && end > word && end[-1] == '.'; // as in "-1.#IND"
    bool is_number = end > word && (!*end || is_windows_nan) && !strpbrk(word, "xX");
    *out = fabs(*out) <= FLT_MAX && !is_windows_nan ? *out : NAN;
    if (comma && !is_number) {
        *comma = ',';
    }
    return is_number;
}
