#include <stdlib.h>
#include <string.h>

#include "base/printable.h"
#include "budget/vram_map.h"
#include "cli/facts.h"

enum { FLOAT_DIGITS = JSON_REAL_PRECISION(7), VALUE_COLUMN = 24 };

static void print_key(const char *key) {
    for (; *key; key++) {
        putchar(*key == '_' ? ' ' : *key);
    }
}

static void print_value(const json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | FLOAT_DIGITS), *shown = printable(text);
    fputs(shown, stdout);
    free(shown);
    free(text);
}

static void print_rows(const json_t *rows, int indent) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *key, *separator = ": ";
        json_t *cell;
        printf("%*s%zu", indent, "", i);
        json_object_foreach (json_array_get(rows, i), key, cell) {
            fputs(separator, stdout);
            print_key(key);
            putchar(' ');
            print_value(cell);
            separator = ", ";
        }
        putchar('\n');
    }
}

// The text has the same facts as the JSON: an object is a section, and a list has a row an item.
static void print_facts(json_t *facts, int indent) {
    const char *key;
    json_t *fact;
    json_object_foreach (facts, key, fact) {
        printf("%*s", indent, "");
        print_key(key);
        if (json_is_object(fact)) {
            puts(":");
            print_facts(fact, indent + 2);
        } else if (json_is_object(json_array_get(fact, 0))) {
            puts(":");
            print_rows(fact, indent + 2);
        } else {
            printf(":%*s", VALUE_COLUMN - indent - (int)strlen(key), "");
            print_value(fact);
            putchar('\n');
        }
    }
}

static bool write_vram_picture(const drawn_input *input, const char *path, report *log) {
    image picture = vram_picture(&input->compiled, &input->renderer);
    bool written = image_write_png(&picture, path, log);
    image_free(&picture);
    return written;
}

exit_status run_info(const options *given, report *log) {
    if (given->output && !path_has_extension(given->output, ".png")) {
        report_set_error(log, "--vram-picture: %s does not end in .png", given->output);
        return STATUS_USAGE;
    }
    drawn_input input;
    if (!draw_input(given, &input, log)) {
        return STATUS_FAILED;
    }
    frame_budget budget;
    if (!budget_frame(&input.renderer, &budget, log) ||
        (given->output && !write_vram_picture(&input, given->output, log))) {
        drawn_input_free(&input);
        return STATUS_FAILED;
    }
    json_t *facts = gather_facts(&input, &budget);
    if (given->json) {
        json_dumpf(facts, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | FLOAT_DIGITS);
        putchar('\n');
    } else {
        print_facts(facts, 0);
    }
    json_decref(facts);
    drawn_input_free(&input);
    return STATUS_DONE;
}
