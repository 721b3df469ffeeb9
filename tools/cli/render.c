#include <sys/param.h>

#include "cli/commands.h"

exit_status run_render(const options *given, report *log) {
    if (!given->output || !path_has_extension(given->output, ".png")) {
        report_set_error(log, "render needs -o and the name of a .png file");
        return STATUS_USAGE;
    }
    if (!check_vram(given, (vram_rect){0, 0, roundup(given->width, 16), given->height}, log)) {
        return STATUS_USAGE;
    }
    drawn_input input;
    if (!draw_input(given, &input, log)) {
        return STATUS_FAILED;
    }
    warn_of_losses(given, &input, log);
    image picture = ps1_renderer_picture(&input.renderer);
    image large = image_enlarged(&picture, given->scale);
    bool done = image_write_png(&large, given->output, log);
    image_free(&large);
    image_free(&picture);
    drawn_input_free(&input);
    return done ? STATUS_DONE : STATUS_FAILED;
}
