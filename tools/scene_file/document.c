// Built from libyaml's events, as its own loader has no limit on nesting or on aliases.
#include "scene_file/document.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <yaml.h>

#include "import/importer.h"
#include "scene_file/typed_text.h"

enum { MAX_DEPTH = 32, MAX_VALUES = 1000000, MAX_TEXT_BYTES = 1024 };

typedef struct builder {
    document *out;
    bytes text; // as the parser gets it
    yaml_parser_t parser;
    yaml_event_t event;
    int last_line;        // of the event before
    size_t last_text_end; // in characters
    text_index *anchors;  // to an index among the document's values
} builder;

bool document_refuse(const document *source, int line, const char *cause, ...) {
    va_list arguments;
    va_start(arguments, cause);
    report_at_line(source->log, source->path, line, cause, arguments);
    va_end(arguments);
    document_advise(source, line);
    return false;
}

void document_advise(const document *source, int line) {
    const char *advice = find_slip(source->text, line, line).advice;
    if (advice) {
        report_advice(source->log, advice);
    }
}

value *document_add(document *owner, value_kind kind, const char *text) {
    value *created = ALLOCATE(value, 1);
    *created = (value){.kind = kind, .text = format_text("%s", text)};
    arrput(owner->values, created);
    return created;
}

// libyaml may notice a slip only on a later line: "color: #ff8030}" hides the closing brace, and
// "near:6" runs on into the next key.
static bool refuse_syntax(const builder *build) {
    const yaml_parser_t *parser = &build->parser;
    const document *source = build->out;
    if (parser->error == YAML_READER_ERROR) {
        return report_error(
            source->log, "%s:%d: this is not UTF-8 text, or UTF-16 with a byte-order mark (%s)",
            source->path, text_line_at(build->text, parser->problem_offset), parser->problem);
    }
    int line = MIN((int)parser->problem_mark.line + 1, text_line_at(build->text, SIZE_MAX));
    int start_line = parser->context ? (int)parser->context_mark.line + 1 : line;
    typing_slip slip = find_slip(source->text, line, line);
    if (!slip.advice) {
        slip = find_slip(source->text, MIN(build->last_line, start_line), line);
    }
    if (slip.advice && slip.line < line) {
        return document_refuse(source, slip.line, "malformed YAML from here to line %d", line);
    }
    return start_line < line ? document_refuse(source, line, "malformed YAML: %s, %s from line %d",
                                               parser->problem, parser->context, start_line)
                             : document_refuse(source, line, "malformed YAML: %s", parser->problem);
}

static int event_line(const builder *build) {
    return (int)build->event.start_mark.line + 1;
}

static bool next_event(builder *build) {
    build->last_line = event_line(build);
    yaml_event_delete(&build->event);
    return yaml_parser_parse(&build->parser, &build->event) || refuse_syntax(build);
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
    size_t length = event->data.scalar.length;
    if (length > MAX_TEXT_BYTES) { // aliases could repeat it beyond any memory
        document_refuse(build->out, event_line(build), "a value is over the limit of %d bytes",
                        MAX_TEXT_BYTES);
        return NULL;
    }
    if (memchr(event->data.scalar.value, '\0', length)) {
        document_refuse(build->out, event_line(build), "a value has a zero byte");
        return NULL;
    }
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

// libyaml takes quadratic time over these, before its first event.
static bool check_no_tag_directive(const document *source) {
    const char *text = (const char *)source->text.data;
    for (const char *at = text; (at = strstr(at, "%TAG")); at++) {
        if ((at[4] == ' ' || at[4] == '\t') && at[5 + strspn(at + 5, " \t")] == '!') {
            return document_refuse(source, text_line_at(source->text, (size_t)(at - text)),
                                   "a scene file has no %%TAG directives");
        }
    }
    return true;
}

bool document_parse(document *out, const char *path, bytes file, report *log) {
    *out = (document){.path = path, .log = log, .text = text_in_lines(file)};
    builder build = {
        .out = out,
        .text = text_without_indenting_tabs(file),
        .anchors = text_index_create(),
    };
    yaml_parser_initialize(&build.parser);
    yaml_parser_set_input_string(&build.parser, build.text.data, build.text.size);
    bool parsed = check_no_tag_directive(out) && read_stream(&build);
    yaml_event_delete(&build.event);
    yaml_parser_delete(&build.parser);
    shfree(build.anchors);
    free(build.text.data);
    return parsed;
}

void document_free(document *source) {
    for (ptrdiff_t i = 0; i < arrlen(source->values); i++) {
        free(source->values[i]->text);
        arrfree(source->values[i]->items);
        free(source->values[i]);
    }
    arrfree(source->values);
    free(source->text.data);
}
