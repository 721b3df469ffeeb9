// The command line's options.
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include <stdio.h>

#include "scene/scene.h"

typedef enum command_id { COMMAND_RENDER = 1 << 0, COMMAND_INFO = 1 << 1 } command_id;

typedef struct options {
    const char *input, *output;
    int width, height;
    int scale;
    bool no_dither, json, help;

    // These override the scene.
    bool has_eye, has_target, has_background;
    vec3s eye, target, background;
    float units_per_metre; // or 0
} options;

// `arguments` starts with the command's name. A failure is bad usage.
bool options_parse(command_id command, int count, char **arguments, options *out, report *log);

void options_print_help(command_id command, FILE *out);

#endif
