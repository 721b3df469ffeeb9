#include "guest/assets.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "image/image.h"
#include "support/support.h"

static uint8_t channel(uint16_t color, int shift) {
    return (uint8_t)((color >> shift & 31) * 33 / 4);
}

const char *write_image(const char *name, int size, painter *paint) {
    image picture = image_create(size, size);
    for (int i = 0; i < size * size; i++) {
        uint16_t color = paint(i % size, i / size);
        picture.pixels[i] =
            (rgba){channel(color, 0), channel(color, 5), channel(color, 10), color ? 255 : 0};
    }
    const char *path = scratch_path(name);
    assert_true(image_write_png(&picture, path, &(report){0}));
    image_free(&picture);
    return path;
}

const char *write_card(const char *name, card shape) {
    char *library = format_text("%s.mtl", name);
    char *material = shape.color ? format_text("newmtl card\nKd %s\n", shape.color)
                                 : format_text("newmtl card\nmap_Kd %s\n", shape.image);
    double span = shape.repeats > 0 ? shape.repeats : 1;
    char *model = format_text("mtllib %s\nusemtl card\nv %g %g %g\nv %g %g %g\nv %g %g %g\n"
                              "v %g %g %g\nvt 0 0\nvt %g 0\nvt %g %g\nvt 0 %g\nf 1/1 2/2 3/3 4/4\n",
                              library, shape.left, shape.bottom, shape.z, shape.right, shape.bottom,
                              shape.z, shape.right, shape.top, shape.z, shape.left, shape.top,
                              shape.z, span, span, span, span);
    scratch_text(library, material);
    const char *path = scratch_text(name, model);
    free(library);
    free(material);
    free(model);
    return path;
}

int try_export(const char *input, const char *extension, const char *options, game_file *file) {
    char *output = format_text("%s.%s", scratch_path("exported"), extension);
    char *command = format_text("'" COMMAND "' export '%s' -o '%s' %s", input, output, options);
    int status = system(command);
    assert_true(WIFEXITED(status));
    if (status == 0) {
        bytes exported;
        assert_true(file_read(output, sizeof file->words, &exported, &(report){0}));
        memcpy(file->words, exported.data, exported.size);
        file->size = (uint32_t)exported.size;
        free(exported.data);
    }
    free(command);
    free(output);
    return WEXITSTATUS(status);
}

void export_pack(const char *input, const char *options, game_file *file) {
    char *all = format_text("--units-per-metre %d %s", METRE, options);
    assert_int_equal(try_export(input, "gtl", all, file), 0);
    free(all);
}

void export_tim(const char *input, const char *options, game_file *file) {
    assert_int_equal(try_export(input, "tim", options, file), 0);
}
