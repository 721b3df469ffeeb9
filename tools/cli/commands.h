// The commands, and the steps that they share.
#ifndef TOOLS_CLI_COMMANDS_H
#define TOOLS_CLI_COMMANDS_H

#include "cli/options.h"
#include "compile/compile.h"

typedef enum exit_status { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } exit_status;

exit_status run_render(const options *given, report *log);
exit_status run_info(const options *given, report *log);

// The input under the options, with its camera and lights complete.
bool load_input(const options *given, scene *out, report *log);

bool compile_input(const options *given, const scene *world, compiled_scene *out, report *log);

// Refuses an output that is one of the files that the scene was read from.
bool check_output(const options *given, const scene *world, report *log);

#endif
