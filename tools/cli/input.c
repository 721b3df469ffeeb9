#include <sys/stat.h>

#include "cli/commands.h"
#include "import/import.h"
#include "scene/staging.h"

bool load_input(const options *given, scene *out, report *log) {
    if (!import_scene(given->input, out, log)) {
        return false;
    }
    if (given->has_eye) {
        out->camera.has_eye = true;
        out->camera.eye = given->eye;
    }
    if (given->has_target) {
        out->camera.has_target = true;
        out->camera.target = given->target;
    }
    if (given->has_background) {
        out->background = given->background;
    }
    if (given->units_per_metre > 0) {
        out->units_per_metre = given->units_per_metre;
    }
    scene_frame_camera(out, (float)given->width / (float)given->height);
    scene_add_default_rig(out);
    return true;
}

bool compile_input(const options *given, const scene *world, compiled_scene *out, report *log) {
    compile_options wanted = {given->width, given->height, !given->no_dither};
    return compile_scene(world, &wanted, out, log);
}

bool check_output(const options *given, const scene *world, report *log) {
    struct stat output, source;
    if (stat(given->output, &output) != 0) {
        return true;
    }
    for (ptrdiff_t i = 0; i < arrlen(world->sources); i++) {
        if (stat(world->sources[i], &source) == 0 && source.st_dev == output.st_dev &&
            source.st_ino == output.st_ino) {
            return report_error(log,
                                "%s: this is one of the input's own files; choose another name",
                                given->output);
        }
    }
    return true;
}
