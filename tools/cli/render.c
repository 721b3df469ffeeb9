#include <sys/param.h>

#include "cli/commands.h"
#include "pixel/context.h"
#include "pixel/pixel_renderer.h"

static bool ps1_picture(const options *given, image *out, report *log) {
    drawn_input input;
    if (!draw_input(given, &input, log)) {
        return false;
    }
    warn_of_losses(given, &input, log);
    *out = ps1_renderer_picture(&input.renderer);
    drawn_input_free(&input);
    return true;
}

static bool shows_only(const image *picture, vec3s color) {
    vec3s level = glms_vec3_scale(glms_vec3_clamp(color, 0, 1), 255);
    for (int i = 0; i < picture->width * picture->height; i++) {
        rgba pixel = picture->pixels[i];
        if (glms_vec3_distance2((vec3s){{pixel.r, pixel.g, pixel.b}}, level) > 1) {
            return false;
        }
    }
    return true;
}

static bool pixel_picture(const options *given, image *out, report *log) {
    scene world;
    if (!load_input(given, &world, log)) {
        return false;
    }
    pixel_context *context = pixel_context_open(log);
    bool drawn = false;
    if (context) {
        pixel_renderer *renderer = pixel_renderer_open(&world, log);
        drawn = renderer && pixel_renderer_picture(renderer, &world, given->width, given->height,
                                                   PIXEL_SMOOTH, out, log);
        report_context(log, "%s", given->input);
        pixel_renderer_close(renderer);
        pixel_context_close(context);
    }
    if (drawn && shows_only(out, world.background)) {
        report_warning(log, "%s: nothing is in view but the background's colour", given->input);
    }
    scene_free(&world);
    return drawn;
}

exit_status run_render(const options *given, report *log) {
    const char *output = given->output ? given->output : "";
    if (!path_has_extension(output, ".png") &&
        !(given->turntable && path_has_extension(output, ".gif"))) {
        report_set_error(log,
                         "render needs -o and the name of a .png file, or with --turntable a .gif");
        return STATUS_USAGE;
    }
    bool ps1 = given->pipeline == PIPELINE_PS1;
    if (ps1 &&
        !check_vram(given, (vram_rect){0, 0, roundup(given->width, 16), given->height}, log)) {
        return STATUS_USAGE;
    }
    if (given->turntable) {
        return run_turntable(given, log);
    }
    image picture;
    if (!(ps1 ? ps1_picture : pixel_picture)(given, &picture, log)) {
        return STATUS_FAILED;
    }
    image large = image_enlarged(&picture, given->scale);
    image_free(&picture);
    bool done = image_write_png(&large, given->output, log);
    image_free(&large);
    return done ? STATUS_DONE : STATUS_FAILED;
}
