// render --turntable: the camera goes once round the vertical through its target.
#include <sys/param.h>

#include "animation/animation.h"
#include "cli/commands.h"
#include "pixel/context.h"
#include "pixel/pixel_renderer.h"

enum {
    MAX_PIXELS = 100000000, // in all frames together
    TURN_TIME = 400,        // in hundredths of a second, as the next
    SHORTEST_DELAY = 2,     // browsers play anything shorter slowly
};

static scene_camera camera_for(const options *given, scene_camera camera, int frame) {
    float angle = 2 * GLM_PIf * (float)frame / (float)given->turntable;
    vec3s offset = glms_vec3_sub(camera.eye, camera.target);
    if (hypotf(offset.x, offset.z) < fabsf(offset.y) / 100) {
        offset.z = fabsf(offset.y) / 100; // straight above or below, an orbit would not turn it
    }
    offset = glms_vec3_rotate(offset, angle, GLMS_YUP);
    camera.eye = glms_vec3_add(camera.target, offset);
    return camera;
}

// Takes over the picture.
static void add_frame(const options *given, image picture, animation *loop) {
    arrput(loop->frames, image_enlarged(&picture, given->scale));
    image_free(&picture);
}

static bool film_ps1(const options *given, animation *loop, report *log) {
    drawn_input input;
    if (!draw_input(given, &input, log)) {
        return false;
    }
    const scene_camera start = input.world.camera;
    bool drawn = true, warned = false, seen = false;
    for (int i = 0; drawn && i < given->turntable; i++) {
        input.world.camera = camera_for(given, start, i);
        gtl_camera camera =
            to_camera(input.world.camera.eye, start.target,
                      to_focal_length(start.fov, given->height), &input.compiled.space);
        drawn = ps1_renderer_draw(&input.renderer, &camera, log);
        add_frame(given, ps1_renderer_picture(&input.renderer), loop);
        // One frame's warnings are enough, and an empty frame may only be a flat model's back.
        bool shows = input.renderer.list.stats.drawn > 0;
        seen |= shows;
        if (!warned && (shows || (!seen && i == given->turntable - 1))) {
            ptrdiff_t before = arrlen(log->warnings);
            warn_of_losses(given, &input, log);
            warned = arrlen(log->warnings) > before;
        }
    }
    report_context(log, "%s", given->input);
    drawn_input_free(&input);
    return drawn;
}

static bool film_pixel(const options *given, animation *loop, report *log) {
    scene world;
    if (!load_input(given, &world, log)) {
        return false;
    }
    const scene_camera start = world.camera;
    pixel_context *context = pixel_context_open(log);
    pixel_renderer *renderer = context ? pixel_renderer_open(&world, log) : NULL;
    bool drawn = renderer != NULL;
    for (int i = 0; drawn && i < given->turntable; i++) {
        image picture;
        world.camera = camera_for(given, start, i);
        drawn = pixel_renderer_picture(renderer, &world, given->width, given->height, PIXEL_SMOOTH,
                                       &picture, log);
        if (drawn) {
            add_frame(given, picture, loop);
        }
    }
    if (context) {
        report_context(log, "%s", given->input);
        pixel_renderer_close(renderer);
        pixel_context_close(context);
    }
    scene_free(&world);
    return drawn;
}

exit_status run_turntable(const options *given, report *log) {
    int width = given->width * given->scale, height = given->height * given->scale;
    if ((int64_t)width * height * given->turntable > MAX_PIXELS) {
        report_set_error(log,
                         "--turntable: %d frames of %dx%d are over the limit of %d million pixels",
                         given->turntable, width, height, MAX_PIXELS / 1000000);
        return STATUS_USAGE;
    }
    int delay = (TURN_TIME + given->turntable / 2) / given->turntable;
    animation loop = {.delay = (uint16_t)MAX(delay, SHORTEST_DELAY)};
    bool is_gif = path_has_extension(given->output, ".gif");
    bool done = (given->pipeline == PIPELINE_PS1 ? film_ps1 : film_pixel)(given, &loop, log) &&
                (is_gif ? animation_write_gif : animation_write_png)(&loop, given->output, log);
    for (ptrdiff_t i = 0; i < arrlen(loop.frames); i++) {
        image_free(&loop.frames[i]);
    }
    arrfree(loop.frames);
    return done ? STATUS_DONE : STATUS_FAILED;
}
