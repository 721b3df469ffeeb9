#include "cli/help.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/option_table.h"

#define PURPOSE "lighting for the original PlayStation"
#define INPUTS "INPUT is a model (.gltf, .glb, .obj, .fbx, .ply), a scene (.yaml) or a pack (.gtl)."

// "-o, --output FILE". Released with free().
static char *option_usage(const option_spec *spec) {
    const char letter[] = {'-', spec->letter, ',', ' ', '\0'};
    return format_text("%s--%s%s%s", spec->letter ? letter : "", spec->name, spec->value ? " " : "",
                       spec->value ? spec->value : "");
}

void print_overview(const command *commands, size_t count) {
    puts("gtelight: " PURPOSE ".\n");
    for (const command *each = commands; each < commands + count; each++) {
        printf("  gtelight %s %s\n      %s\n", each->name, each->usage, each->summary);
    }
    puts("\n" INPUTS "\nEach command takes --help. gtelight --version prints the version.");
}

void print_command_help(const command *chosen) {
    printf("Usage: gtelight %s %s [options]\n\n%s\n" INPUTS "\n\nOptions:\n", chosen->name,
           chosen->usage, chosen->summary);
    for (const option_spec *spec = option_specs; spec < option_specs + option_spec_count; spec++) {
        if (spec->commands & chosen->id) {
            char *usage = option_usage(spec);
            printf("  %-24s %s\n", usage, spec->help);
            free(usage);
        }
    }
    printf("\nExamples:\n%s", chosen->examples);
}

// A bare "-" would be set as a hyphen, which cannot be pasted into a shell.
static void print_roff(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++) {
        printf("%s%c", *text == '-' ? "\\" : "", *text);
    }
    fputs(after, stdout);
}

static void print_man_option(const option_spec *spec, const command *commands, size_t count) {
    char *usage = option_usage(spec);
    print_roff(".TP\n.B ", usage, "\n");
    print_roff("\\&", spec->help, "");
    const char *separator = " (";
    for (const command *each = commands; each < commands + count; each++) {
        if (spec->commands & each->id) {
            printf("%s%s", separator, each->name);
            separator = ", ";
        }
    }
    puts(")");
    free(usage);
}

void print_man_page(const command *commands, size_t count) {
    puts(".TH GTELIGHT 1 \"\" \"gtelight " GTELIGHT_VERSION "\"\n"
         ".SH NAME\ngtelight \\- " PURPOSE "\n.SH SYNOPSIS");
    for (const command *each = commands; each < commands + count; each++) {
        printf(".B gtelight %s\n", each->name);
        print_roff("", each->usage, " [options]\n.br\n");
    }
    puts(".B gtelight \\-\\-version\n.SH DESCRIPTION\n" INPUTS "\nOptions override a scene file.");
    for (const command *each = commands; each < commands + count; each++) {
        printf(".TP\n.B %s\n", each->name);
        print_roff("", each->summary, "\n");
    }
    puts(".SH OPTIONS");
    for (size_t i = 0; i < option_spec_count; i++) {
        print_man_option(&option_specs[i], commands, count);
    }
    puts(".SH EXIT STATUS\n0 when done, 1 for bad input or a failed write, and 2 for bad usage.\n"
         "An output is written whole or not at all, and never over an input.\n.SH EXAMPLES\n.EX");
    for (const command *each = commands; each < commands + count; each++) {
        print_roff("", each->examples, "");
    }
    puts(".EE");
}
