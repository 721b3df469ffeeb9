#include "cli/commands.h"
#include "render/ps1_renderer.h"

static void warn_of_losses(const options *given, const gtl_draw_stats *stats, report *log) {
    if (stats->too_near + stats->too_large) {
        report_warning(log, "%s: %u triangles are too near the camera to draw", given->input,
                       stats->too_near + stats->too_large);
    }
    if (!stats->drawn) {
        report_warning(log, "%s: nothing is in view: %u triangles face away, %u lie outside it",
                       given->input, stats->back_facing, stats->out_of_view);
    }
}

static bool draw_ps1(const options *given, const scene *world, image *out, report *log) {
    compiled_scene compiled;
    if (!compile_input(given, world, &compiled, log)) {
        return false;
    }
    ps1_renderer renderer;
    bool done = ps1_renderer_open(&renderer, compiled.pack, log);
    if (done) {
        done = ps1_renderer_draw(&renderer, NULL, log);
        if (done) {
            *out = ps1_renderer_picture(&renderer);
            warn_of_losses(given, &renderer.list.stats, log);
        }
        ps1_renderer_close(&renderer);
    }
    report_context(log, "%s", given->input);
    compiled_scene_free(&compiled);
    return done;
}

exit_status run_render(const options *given, report *log) {
    if (!given->output || !path_has_extension(given->output, ".png")) {
        report_set_error(log, "render needs -o and the name of a .png file");
        return STATUS_USAGE;
    }
    scene world;
    if (!load_input(given, &world, log)) {
        return STATUS_FAILED;
    }
    image picture;
    bool done = check_output(given, &world, log) && draw_ps1(given, &world, &picture, log);
    scene_free(&world);
    if (done) {
        image large = image_enlarged(&picture, given->scale);
        done = image_write_png(&large, given->output, log);
        image_free(&large);
        image_free(&picture);
    }
    return done ? STATUS_DONE : STATUS_FAILED;
}
