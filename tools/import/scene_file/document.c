// Built from libyaml's events, as its own loader has no limit on nesting or on aliases.
#include "import/scene_file/document.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <yaml.h>

#include "import/importer.h"

enum { MAX_DEPTH = 32, MAX_VALUES = 1000000 };

typedef struct builder {
    document *out;
    bytes text;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t last_text_end; // in characters
    text_index *anchors;  // to an index among the document's values
} builder;

bool document_refuse(const document *source, int line, const char *cause, ...) {
    va_list arguments;
    va_start(arguments, cause);
    report_at_line(source->log, source->path, line, cause, arguments);
    va_end(arguments);
    return false;
}

value *document_add(document *owner, value_kind kind, const char *text) {
    value *created = ALLOCATE(value, 1);
    *created = (value){.kind = kind, .text = format_text("%s", text)};
    arrput(owner->values, created);
    return created;
}

// Only for ASCII, which UTF-16 spells as UTF-8 does but for the zero bytes. Released with free().
static char *without_zero_bytes(const uint8_t *data, size_t size) {
    char *text = ALLOCATE(char, size + 1), *out = text;
    for (size_t i = 0; i < size; i++) {
        if (data[i]) {
            *out++ = (char)data[i];
        }
    }
    return text;
}

static int line_at(const char *text, const char *position) {
    int line = 1;
    for (; text < position; text++) {
        line += *text == '\n';
    }
    return line;
}

// Inside braces, "color: #ff8030}" hides the closing brace, and libyaml fails on a later line.
static int unquoted_color_line(const char *text) {
    for (const char *at = text; (at = strstr(at, ": #")); at++) {
        if (strspn(at + 3, "0123456789abcdefABCDEF") == 6 && !isalnum((unsigned char)at[9])) {
            return line_at(text, at);
        }
    }
    return 0;
}

// What is likely to have broken a line, where that is hard to see or to guess.
static const char *syntax_advice(const char *text, int line) {
    for (; line > 1 && strchr(text, '\n'); line--) {
        text = strchr(text, '\n') + 1;
    }
    size_t length = strcspn(text, "\n");
    return memchr(text, '\t', length)     ? "; use spaces, not tabs"
           : memchr(text, '\xA0', length) ? "; the line may have a no-break space"
           : memchr(text, '\\', length)   ? "; write / in paths"
                                          : "";
}

static bool refuse_syntax(const builder *build) {
    const yaml_parser_t *parser = &build->parser;
    bool is_encoding = parser->error == YAML_READER_ERROR;
    size_t size = is_encoding ? parser->problem_offset : build->text.size;
    char *text = without_zero_bytes(build->text.data, size);
    int last_line = line_at(text, text + strlen(text));
    int line = MIN((int)parser->problem_mark.line + 1, last_line);
    int start_line = parser->context ? (int)parser->context_mark.line + 1 : line;
    int color_line = unquoted_color_line(text);
    if (is_encoding) {
        document_refuse(build->out, last_line, "this is not UTF-8 or UTF-16 text (%s)",
                        parser->problem);
    } else if (color_line >= start_line && color_line <= line) {
        document_refuse(build->out, color_line, UNQUOTED_COLOR_ADVICE);
    } else if (start_line < line) {
        document_refuse(build->out, line, "malformed YAML: %s, %s from line %d%s", parser->problem,
                        parser->context, start_line, syntax_advice(text, line));
    } else {
        document_refuse(build->out, line, "malformed YAML: %s%s", parser->problem,
                        syntax_advice(text, line));
    }
    free(text);
    return false;
}

static bool next_event(builder *build) {
    yaml_event_delete(&build->event);
    return yaml_parser_parse(&build->parser, &build->event) || refuse_syntax(build);
}

static int event_line(const builder *build) {
    return (int)build->event.start_mark.line + 1;
}

static bool is_null(const yaml_event_t *scalar) {
    const char *text = (const char *)scalar->data.scalar.value;
    return scalar->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0);
}

// Its size stays 0 until it is complete.
static value *start_value(builder *build, value_kind kind, const yaml_char_t *anchor) {
    const char *text = kind == VALUE_TEXT ? (const char *)build->event.data.scalar.value : "";
    if (anchor) {
        shput(build->anchors, (const char *)anchor, (int)arrlen(build->out->values));
    }
    value *created = document_add(build->out, kind, text);
    created->line = event_line(build);
    return created;
}

static const value *read_scalar(builder *build) {
    const yaml_event_t *event = &build->event;
    value *scalar =
        start_value(build, is_null(event) ? VALUE_NONE : VALUE_TEXT, event->data.scalar.anchor);
    scalar->follows_bare_comma = event->start_mark.index == build->last_text_end + 1;
    scalar->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    scalar->size = 1;
    build->last_text_end = event->end_mark.index;
    return scalar;
}

static const value *read_alias(builder *build) {
    const char *name = (const char *)build->event.data.alias.anchor;
    int index = shget(build->anchors, name);
    if (index < 0 || build->out->values[index]->size == 0) {
        document_refuse(build->out, event_line(build), "the alias *%s %s", name,
                        index < 0 ? "has no anchor before it" : "is inside its own anchor");
        return NULL;
    }
    return build->out->values[index];
}

// The value that starts at the current event, or null.
static const value *read_value(builder *build, int depth) {
    const yaml_event_t *event = &build->event;
    if (event->type == YAML_SCALAR_EVENT) {
        return read_scalar(build);
    }
    if (event->type == YAML_ALIAS_EVENT) {
        return read_alias(build);
    }
    if (depth == MAX_DEPTH) {
        document_refuse(build->out, event_line(build), "over the limit of %d levels of nesting",
                        MAX_DEPTH);
        return NULL;
    }
    value *group = event->type == YAML_MAPPING_START_EVENT
                       ? start_value(build, VALUE_MAP, event->data.mapping_start.anchor)
                       : start_value(build, VALUE_LIST, event->data.sequence_start.anchor);
    for (size_t size = 1; next_event(build);) {
        if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
            group->size = size;
            return group;
        }
        const value *item = read_value(build, depth + 1);
        if (!item) {
            break;
        }
        arrput(group->items, item);
        size += item->size;
        if (size > MAX_VALUES) {
            document_refuse(build->out, event_line(build),
                            "over the limit of %d values, counting each use of an alias",
                            MAX_VALUES);
            break;
        }
    }
    return NULL;
}

static bool read_stream(builder *build) {
    while (next_event(build)) {
        if (build->event.type == YAML_STREAM_END_EVENT) {
            return build->out->root ||
                   document_refuse(build->out, 1, "the file has nothing but blanks and comments");
        }
        if (build->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        int line = event_line(build);
        const value *root = next_event(build) ? read_value(build, 0) : NULL;
        if (!root) {
            return false;
        }
        if (root->kind != VALUE_NONE && build->out->root) {
            return document_refuse(build->out, line,
                                   "a second YAML document starts here; a scene file has one");
        }
        build->out->root = root->kind == VALUE_NONE ? build->out->root : root;
    }
    return false;
}

bool document_parse(document *out, const char *path, bytes text, report *log) {
    *out = (document){.path = path, .log = log};
    builder build = {.out = out, .text = text, .anchors = text_index_create()};
    yaml_parser_initialize(&build.parser);
    yaml_parser_set_input_string(&build.parser, text.data, text.size);
    bool parsed = read_stream(&build);
    yaml_event_delete(&build.event);
    yaml_parser_delete(&build.parser);
    shfree(build.anchors);
    return parsed;
}

void document_free(document *source) {
    for (ptrdiff_t i = 0; i < arrlen(source->values); i++) {
        free(source->values[i]->text);
        arrfree(source->values[i]->items);
        free(source->values[i]);
    }
    arrfree(source->values);
}
