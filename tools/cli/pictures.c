#include "cli/pictures.h"

#include <sys/param.h>

#include "cli/commands.h"
#include "pixel/context.h"
#include "pixel/pixel_renderer.h"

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
static void add_frame(const options *given, image picture, image **frames) {
    if (given->scale > 1) {
        image large = image_enlarged(&picture, given->scale);
        image_free(&picture);
        picture = large;
    }
    arrput(*frames, picture);
}

static bool take_ps1_pictures(const options *given, image **frames, report *log) {
    drawn_input input;
    if (!draw_input(given, &input, log)) {
        return false;
    }
    const scene_camera start = input.world.camera;
    const int count = MAX(given->turntable, 1);
    bool drawn = true, warned = false, seen = false;
    for (int i = 0; drawn && i < count; i++) {
        if (given->turntable) {
            input.world.camera = camera_for(given, start, i);
            gtl_camera camera =
                to_camera(input.world.camera.eye, start.target,
                          input.renderer.pack.scene->camera.focal_length, &input.compiled.space);
            drawn = ps1_renderer_draw(&input.renderer, &camera, log);
        }
        add_frame(given, ps1_renderer_picture(&input.renderer), frames);
        // One frame's warnings are enough, and an empty frame may only be a flat model's back.
        bool shows = input.renderer.list.stats.drawn > 0;
        seen |= shows;
        if (!warned && (shows || (!seen && i == count - 1))) {
            ptrdiff_t before = arrlen(log->warnings);
            warn_of_losses(given, &input, log);
            warned = arrlen(log->warnings) > before;
        }
    }
    report_context(log, "%s", given->input);
    drawn_input_free(&input);
    return drawn;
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

static bool draw_pixel_pictures(const options *given, scene *world, image **frames, report *log) {
    const scene_camera start = world->camera;
    pixel_renderer *renderer = pixel_renderer_open(world, log);
    bool drawn = renderer != NULL, seen = false;
    for (int i = 0; drawn && i < MAX(given->turntable, 1); i++) {
        image picture;
        world->camera = given->turntable ? camera_for(given, start, i) : start;
        drawn = pixel_renderer_picture(renderer, world, given->width, given->height, PIXEL_SMOOTH,
                                       &picture, log);
        if (drawn) {
            seen = seen || !shows_only(&picture, world->background);
            add_frame(given, picture, frames);
        }
    }
    if (drawn && !seen) {
        report_warning(log, "%s: nothing is in view but the background's colour", given->input);
    }
    report_context(log, "%s", given->input);
    pixel_renderer_close(renderer);
    return drawn;
}

static bool take_pixel_pictures(const options *given, image **frames, report *log) {
    scene world;
    if (!load_input(given, &world, log)) {
        return false;
    }
    pixel_context *context = pixel_context_open(log);
    bool drawn = context && draw_pixel_pictures(given, &world, frames, log);
    if (context) {
        pixel_context_close(context);
    }
    scene_free(&world);
    return drawn;
}

bool take_pictures(const options *given, image **frames, report *log) {
    return (given->pipeline == PIPELINE_PS1 ? take_ps1_pictures : take_pixel_pictures)(given,
                                                                                       frames, log);
}
