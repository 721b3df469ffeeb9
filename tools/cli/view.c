#include "cli/commands.h"
#include "viewer/viewer.h"

static bool load(const void *context, scene *out, report *log) {
    const options *given = context;
    if (!load_input(given, out, log)) {
        return false;
    }
    if (glms_vec3_eqv(out->camera.eye, out->camera.target)) {
        scene_free(out);
        return report_error(log, "%s: the eye and the target are the same point", given->input);
    }
    return true;
}

exit_status run_view(const options *given, report *log) {
    if (!check_vram(given, 1, log)) {
        return STATUS_USAGE;
    }
    viewer_options wanted = {
        .loader = {load, given},
        .compile = compile_options_from(given),
        .pipelines = given->pipeline == PIPELINE_PIXEL ? SHOW_PIXEL : SHOW_PS1,
    };
    return viewer_run(&wanted, log) ? STATUS_DONE : STATUS_FAILED;
}
