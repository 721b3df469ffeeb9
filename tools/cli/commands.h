// The commands, and the steps that they share.
#ifndef TOOLS_CLI_COMMANDS_H
#define TOOLS_CLI_COMMANDS_H

#include "cli/checks.h"
#include "compile/compile.h"
#include "render/ps1_renderer.h"

typedef enum exit_status { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } exit_status;

typedef struct command {
    const char *name;
    command_id id;
    exit_status (*run)(const options *given, report *log);
    const char *usage, *summary, *examples;
} command;

exit_status run_render(const options *given, report *log);
exit_status run_view(const options *given, report *log);
exit_status run_export(const options *given, report *log);
exit_status run_info(const options *given, report *log);

// The scene under the options, with its camera and lights complete. Refuses an output that is one
// of the scene's files. After a failure there is nothing to free.
bool load_input(const options *given, scene *out, report *log);

compile_options compile_options_from(const options *given);

typedef struct drawn_input {
    scene world;
    compiled_scene compiled;
    ps1_renderer renderer; // holds the frame from the scene's camera
} drawn_input;

// Loads, compiles and draws. After a failure there is nothing to free.
bool draw_input(const options *given, drawn_input *out, report *log);
void drawn_input_free(drawn_input *input);

// Of triangles that the scene's camera should see, but does not.
void warn_of_losses(const options *given, const drawn_input *input, report *log);

#endif
