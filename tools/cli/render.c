#include "cli/commands.h"
#include "render/ps1_renderer.h"
#include "scene/staging.h"

static void warn_of_losses(const options *given, const scene *world, const compiled_scene *compiled,
                           const ps1_renderer *renderer, report *log) {
    const gtl_draw_stats *stats = &renderer->list.stats;
    double units = compiled->space.units_per_metre;
    if (stats->too_near + stats->too_large) {
        report_warning(log,
                       "%s: at %g units a metre, %u triangles are too near or too large to draw",
                       given->input, units, stats->too_near + stats->too_large);
    }
    float depth = scene_farthest_depth(world);
    if ((world->fog.enabled ? fminf(depth, world->fog.far) : depth) * units > GTL_MAX_DEPTH) {
        report_warning(log,
                       "%s: at %g units a metre the console sees no farther than %.3g metres, "
                       "and the scene reaches %.3g",
                       given->input, units, GTL_MAX_DEPTH / units, depth);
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
            warn_of_losses(given, world, &compiled, &renderer, log);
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
