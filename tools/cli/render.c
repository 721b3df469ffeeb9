#include <sys/param.h>

#include "cli/commands.h"
#include "cli/pictures.h"
#include "image/image_loop.h"

enum {
    TURN_TIME = 400,    // in hundredths of a second, as the next
    SHORTEST_DELAY = 2, // browsers play anything shorter slowly
};

static bool check_usage(const options *given, report *log) {
    const char *output = given->output ? given->output : "";
    if (!path_has_extension(output, ".png") &&
        !(given->turntable && path_has_extension(output, ".gif"))) {
        return report_error(
            log, "render needs -o and the name of a .png file, or with --turntable a .gif");
    }
    return check_turntable(given, given->width, given->height, log) &&
           (given->pipeline != PIPELINE_PS1 || check_vram(given, 1, log));
}

static bool write_frames(const options *given, image *frames, report *log) {
    if (!given->turntable) {
        return image_write_png(frames, given->output, log);
    }
    int delay = (TURN_TIME + given->turntable / 2) / given->turntable;
    image_loop loop = {frames, (uint16_t)MAX(delay, SHORTEST_DELAY)};
    bool is_gif = path_has_extension(given->output, ".gif");
    return (is_gif ? image_loop_write_gif : image_loop_write_png)(&loop, given->output, log);
}

exit_status run_render(const options *given, report *log) {
    if (!check_usage(given, log)) {
        return STATUS_USAGE;
    }
    image *frames = NULL; // array
    bool done = take_pictures(given, &frames, log) && write_frames(given, frames, log);
    for (ptrdiff_t i = 0; i < arrlen(frames); i++) {
        image_free(&frames[i]);
    }
    arrfree(frames);
    return done ? STATUS_DONE : STATUS_FAILED;
}
