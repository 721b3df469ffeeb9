// VRAM captured from a console, drawn again from the same words.
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

#include "raster/vram.h"

static const char *capture_path(const char *name, const char *extension) {
    char relative[64];
    snprintf(relative, sizeof relative, "gpu/%s.%s", name, extension);
    return test_data_path(relative);
}

static void draw_words(raster_gpu *gpu, const char *path) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        uint32_t word;
        int length;
        for (char *rest = line; sscanf(rest, "%x%n", &word, &length) == 1; rest += length) {
            raster_write(gpu, &word, 1);
        }
    }
    free(line);
    fclose(file);
}

static void matches_capture(void **state) {
    int width, height;
    uint8_t *rgb = stbi_load(capture_path(*state, "png"), &width, &height, NULL, 3);
    assert_non_null(rgb);
    assert_int_equal(width, RASTER_WIDTH);
    assert_int_equal(height, RASTER_HEIGHT);
    static uint16_t expected[VRAM_PIXELS];
    for (int i = 0; i < VRAM_PIXELS; i++) {
        expected[i] = rgb[3 * i] >> 3 | rgb[3 * i + 1] >> 3 << 5 | rgb[3 * i + 2] >> 3 << 10;
    }
    stbi_image_free(rgb);

    raster_gpu *gpu = raster_create();
    draw_words(gpu, capture_path(*state, "gp0"));
    // A PNG does not hold the mask bit.
    assert_int_equal(vram_differences(raster_vram(gpu), expected, 0x7FFF), 0);
    raster_destroy(gpu);
}

#define CAPTURE(capture)                                                                           \
    { .name = (capture), .test_func = matches_capture, .initial_state = (capture) }

int main(void) {
    const struct CMUnitTest tests[] = {
        CAPTURE("clipping"),         CAPTURE("quad"), CAPTURE("transparency"), CAPTURE("triangle"),
        CAPTURE("uv-interpolation"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
