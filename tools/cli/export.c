#include <stdlib.h>

#include "cli/commands.h"
#include "export/c_header.h"
#include "export/console_ram.h"
#include "export/executable.h"
#include "export/player_image.h"
#include "ps1/player/budget.h"
#include "ps1/screen.h"

static bool write_and_free(const options *given, bytes file, report *log) {
    bool written = file_write(given->output, file.data, file.size, log);
    free(file.data);
    return written;
}

static bool export_executable(const options *given, report *log) {
    bytes player, file;
    drawn_input input;
    if (!player_image(&player, log) || !draw_input(given, &input, log)) {
        return false;
    }
    warn_of_losses(given, &input, log);
    bytes pack = input.compiled.pack;
    bool made = ram_holds_player(player, &input.renderer, log) &&
                executable_with_payload(player, pack.data, pack.size, &file, log);
    report_context(log, "%s", given->input);
    drawn_input_free(&input);
    return made && write_and_free(given, file, log);
}

static bool export_pack(const options *given, report *log) {
    drawn_input input;
    if (!draw_input(given, &input, log)) {
        return false;
    }
    bytes pack = input.compiled.pack;
    bool done = ram_holds_pack(&input.renderer.pack, log);
    report_context(log, "%s", given->input);
    if (done) {
        done = path_has_extension(given->output, ".h")
                   ? write_and_free(given, c_header_of(pack, given->output), log)
                   : file_write(given->output, pack.data, pack.size, log);
    }
    drawn_input_free(&input);
    return done;
}

static bool export_tim(const options *given, report *log) {
    image picture;
    if (!check_output(given, given->input, log) || !image_read(given->input, &picture, log)) {
        return false;
    }
    bytes file;
    bool made = tim_of(&picture, given->tim, &file, log);
    report_context(log, "%s", given->input);
    image_free(&picture);
    return made && write_and_free(given, file, log);
}

static bool suits_image(const options *given, report *log) {
    return !given->scene_option ||
           report_error(log, "--%s does not apply to a .tim", given->scene_option);
}

static bool suits_pack(const options *given, report *log) {
    return !given->image_option ||
           report_error(log, "--%s applies only to a .tim", given->image_option);
}

static bool suits_player(const options *given, report *log) {
    if (given->width != PS1_SCREEN_WIDTH || given->height != PS1_SCREEN_HEIGHT) {
        return report_error(log, "--size: an .exe always shows %dx%d", PS1_SCREEN_WIDTH,
                            PS1_SCREEN_HEIGHT);
    }
    vram_rect frames = {0, 0, PS1_SCREEN_WIDTH, PLAYER_FRAMES * PS1_SCREEN_HEIGHT};
    return suits_pack(given, log) && check_vram(given, frames, log);
}

static const struct format {
    const char *extension;
    bool (*suits)(const options *given, report *log);
    bool (*write)(const options *given, report *log);
} formats[] = {
    {".exe", suits_player, export_executable},
    {".gtl", suits_pack, export_pack},
    {".h", suits_pack, export_pack},
    {".tim", suits_image, export_tim},
};

exit_status run_export(const options *given, report *log) {
    for (size_t i = 0; given->output && i < COUNT_OF(formats); i++) {
        if (path_has_extension(given->output, formats[i].extension)) {
            if (!formats[i].suits(given, log)) {
                return STATUS_USAGE;
            }
            return formats[i].write(given, log) ? STATUS_DONE : STATUS_FAILED;
        }
    }
    report_set_error(log, "export needs -o and the name of an .exe, .gtl, .h or .tim file");
    return STATUS_USAGE;
}
