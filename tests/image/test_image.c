#include <spng.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

#include "image/image.h"
#include "support/support.h"

#define assert_pixel(pixel, ...) assert_memory_equal(&(pixel), (&(rgba){__VA_ARGS__}), sizeof(rgba))

static bytes encode_png(struct spng_ihdr header, const void *rows, size_t size,
                        struct spng_plte *palette, struct spng_trns *alphas) {
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    assert_int_equal(spng_set_ihdr(png, &header), 0);
    assert_int_equal(palette ? spng_set_plte(png, palette) : 0, 0);
    assert_int_equal(alphas ? spng_set_trns(png, alphas) : 0, 0);
    assert_int_equal(spng_encode_image(png, rows, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
    bytes file;
    int failure;
    file.data = spng_get_png_buffer(png, &file.size, &failure);
    spng_ctx_free(png);
    return file;
}

// Lossless, and with the colours of clear pixels kept.
static bytes encode_webp(const rgba *pixels, int width, int height) {
    WebPConfig config;
    WebPPicture picture;
    WebPMemoryWriter writer;
    assert_true(WebPConfigInit(&config) && WebPPictureInit(&picture));
    WebPMemoryWriterInit(&writer);
    config.lossless = config.exact = picture.use_argb = true;
    picture.width = width;
    picture.height = height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    assert_true(WebPPictureImportRGBA(&picture, (const uint8_t *)pixels, 4 * width));
    assert_true(WebPEncode(&config, &picture));
    WebPPictureFree(&picture);
    return (bytes){writer.mem, writer.size};
}

// Takes over `file`.
static image decoded(bytes file) {
    image picture;
    report log = {0};
    assert_true(image_decode(file.data, file.size, "sample", &picture, &log));
    free(file.data);
    return picture;
}

static void assert_refused(const void *data, size_t size, const char *cause) {
    image picture;
    report log = {0};
    assert_false(image_decode(data, size, "sample", &picture, &log));
    assert_contains(log.error, "sample: ");
    assert_contains(log.error, cause);
    report_free(&log);
}

static bytes contents(const char *path) {
    bytes file;
    assert_true(file_read(path, SIZE_MAX, &file, &(report){0}));
    return file;
}

static void indexed_png_keeps_its_palette(void **state) {
    struct spng_plte palette = {3, {{9, 8, 7, 0}, {0, 0, 0, 0}, {200, 100, 50, 0}}};
    struct spng_trns alphas = {.n_type3_entries = 1, .type3_alpha = {0}};
    const uint8_t rows[] = {0x90, 0x80, 0x05, 0x40}; // 2 1 0 0 2, then 0 0 1 1 1
    struct spng_ihdr header = {
        .width = 5, .height = 2, .bit_depth = 2, .color_type = SPNG_COLOR_TYPE_INDEXED};
    image picture = decoded(encode_png(header, rows, sizeof rows, &palette, &alphas));
    assert_memory_equal(picture.indices, ((uint8_t[]){2, 1, 0, 0, 2, 0, 0, 1, 1, 1}), 10);
    assert_int_equal(picture.palette_size, 3);
    assert_pixel(picture.palette[0], 9, 8, 7, 0);
    assert_pixel(picture.pixels[4], 200, 100, 50, 255);
    image_free(&picture);
}

// Two rows of three pixels, 2 0 1 above 1 1 2, with these colours.
static void check_indexed(const uint8_t *file, size_t size) {
    const rgba colors[] = {{255, 0, 0, 255}, {0, 0, 255, 255}, {0, 255, 0, 255}};
    image picture;
    assert_true(image_decode(file, size, "sample", &picture, &(report){0}));
    assert_memory_equal(picture.indices, ((uint8_t[]){2, 0, 1, 1, 1, 2}), 6);
    assert_int_equal(picture.palette_size, 3);
    assert_memory_equal(picture.palette, colors, sizeof colors);
    assert_pixel(picture.pixels[0], 0, 255, 0, 255);
    image_free(&picture);
    for (size_t cut = 3; cut < size - 2; cut++) {
        assert_refused(file, cut, "cut off");
    }
}

static void indexed_bmps_and_tgas_keep_their_palettes(void **state) {
    // clang-format off
    uint8_t bmp[] = {'B', 'M', [10] = 66, [14] = 40, [18] = 3, [22] = 2, [26] = 1, [28] = 4,
                     [54] = 0, 0, 255, 0,  255, 0, 0, 0,  0, 255, 0, 0,
                     0x11, 0x20, 0, 0,  0x20, 0x10, 0, 0};
    const uint8_t os2_bmp[] = {'B', 'M', [10] = 35, [14] = 12, [18] = 3, 0, 2, 0, 1, 0, 8, 0,
                               0, 0, 255,  255, 0, 0,  0, 255, 0,
                               1, 1, 2, 0,  2, 0, 1, 0};
    const uint8_t tga_of_15_bits[] = {1, 1, 1, 0, 0, 3, 0, 15, [12] = 3, 0, 2, 0, 8, 0, 'x',
                                      0, 0x7C,  0x1F, 0,  0xE0, 3,
                                      1, 1, 2,  2, 0, 1};
    // clang-format on
    check_indexed(bmp, sizeof bmp);
    check_indexed(os2_bmp, sizeof os2_bmp);
    check_indexed(tga_of_15_bits, sizeof tga_of_15_bits);
    bmp[66] = 0x13;
    assert_refused(bmp, sizeof bmp, "past its palette");
}

static void grey_and_16_bit_pngs_become_rgba(void **state) {
    struct spng_ihdr header = {.width = 2, .height = 1, .bit_depth = 16};
    image picture = decoded(encode_png(header, (uint16_t[]){0x8080, 0xFFFF}, 4, NULL, NULL));
    assert_pixel(picture.pixels[0], 128, 128, 128, 255);
    assert_null(picture.palette);
    image_free(&picture);

    header.bit_depth = 4;
    picture = decoded(encode_png(header, "\x5F", 1, NULL, &(struct spng_trns){.gray = 15}));
    assert_pixel(picture.pixels[0], 85, 85, 85, 255);
    assert_int_equal(picture.pixels[1].a, 0);
    image_free(&picture);
}

static void written_png_has_alpha_only_where_needed(void **state) {
    enum { COLOR_TYPE_OFFSET = 25 };
    for (int alpha = 254; alpha <= 255; alpha++) {
        rgba pixels[] = {{1, 2, 3, 255}, {4, 5, 6, (uint8_t)alpha}};
        const char *path = scratch_path("out.png");
        assert_true(image_write_png(&(image){.width = 1, .height = 2, .pixels = pixels}, path,
                                    &(report){0}));
        bytes file = contents(path);
        assert_int_equal(file.data[COLOR_TYPE_OFFSET], alpha == 255 ? 2 : 6);
        image picture = decoded(file);
        assert_int_equal(picture.height, 2);
        assert_memory_equal(picture.pixels, pixels, sizeof pixels);
        image_free(&picture);
    }
}

static void every_format_reads_whole_and_is_refused_when_cut(void **state) {
    enum { WIDTH = 61, HEIGHT = 19 };
    uint8_t ramp[HEIGHT][WIDTH][3];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            memcpy(ramp[y][x], (uint8_t[]){4 * x, 8 * y, 90}, 3);
        }
    }
    const char *paths[] = {scratch_path("png"),        scratch_path("jpeg"), scratch_path("bmp"),
                           scratch_path("packed-tga"), scratch_path("tga"),  scratch_path("webp")};
    stbi_write_png(paths[0], WIDTH, HEIGHT, 3, ramp, 0);
    stbi_write_jpg(paths[1], WIDTH, HEIGHT, 3, ramp, 100);
    stbi_write_bmp(paths[2], WIDTH, HEIGHT, 3, ramp);
    stbi_write_tga(paths[3], WIDTH, HEIGHT, 3, ramp);
    stbi_write_tga_with_rle = 0;
    stbi_write_tga(paths[4], WIDTH, HEIGHT, 3, ramp);
    bytes webp;
    webp.size = WebPEncodeRGB(ramp[0][0], WIDTH, HEIGHT, sizeof ramp[0], 100, &webp.data);
    assert_true(file_write(paths[5], webp.data, webp.size, &(report){0}));
    WebPFree(webp.data);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        bytes file = contents(paths[i]);
        assert_refused(file.data, 12, "cut off");
        assert_refused(file.data, file.size / 2, "cut off");
        assert_refused(file.data, file.size - 30, "cut off");
        image picture = decoded(file);
        assert_int_equal(picture.width, WIDTH);
        assert_near(picture.pixels[2 * WIDTH + 50].r, 200, 2);
        assert_near(picture.pixels[2 * WIDTH + 50].g, 16, 2);
        image_free(&picture);
    }
}

static void alpha_that_is_zero_throughout_is_solid(void **state) {
    for (uint8_t last = 0; last <= 1; last++) {
        const rgba pixels[] = {{10, 20, 30, 0}, {40, 50, 60, last}};
        struct spng_ihdr indexed = {
            .width = 2, .height = 1, .bit_depth = 8, .color_type = SPNG_COLOR_TYPE_INDEXED};
        stbi_write_png(scratch_path("png"), 2, 1, 4, pixels, 0);
        stbi_write_bmp(scratch_path("bmp"), 2, 1, 4, pixels);
        stbi_write_tga(scratch_path("tga"), 2, 1, 4, pixels);
        const bytes files[] = {
            contents(scratch_path("png")),
            contents(scratch_path("bmp")),
            contents(scratch_path("tga")),
            encode_webp(pixels, 2, 1),
            encode_png(indexed, "\0\1", 2,
                       &(struct spng_plte){2, {{10, 20, 30, 0}, {40, 50, 60, 0}}},
                       &(struct spng_trns){.n_type3_entries = 2, .type3_alpha = {0, (char)last}}),
        };
        for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
            image picture = decoded(files[i]);
            assert_pixel(picture.pixels[0], 10, 20, 30, last ? 0 : 255);
            assert_pixel(picture.pixels[1], 40, 50, 60, last ? 1 : 255);
            assert_true(!picture.palette || picture.palette[0].a == picture.pixels[0].a);
            image_free(&picture);
        }
    }
}

static void one_pixel_tga_reads(void **state) {
    const uint8_t file[] = {0, 0, 2, [12] = 1, 0, 1, 0, 24, 0, 30, 20, 10};
    image picture;
    assert_true(image_read(scratch_file("a.tga", file, sizeof file), &picture, &(report){0}));
    assert_pixel(picture.pixels[0], 10, 20, 30, 255);
    image_free(&picture);
}

static void oversized_and_unknown_images_are_refused(void **state) {
    static const uint8_t row[8193];
    struct spng_ihdr header = {.width = sizeof row, .height = 1, .bit_depth = 8};
    bytes file = encode_png(header, row, sizeof row, NULL, NULL);
    assert_refused(file.data, file.size, "8193x1, over the limit");
    free(file.data);
    const uint8_t header_alone[18] = {0, 0, 2, [12] = 0, 0x40, 0, 0x40, 24};
    assert_refused(header_alone, sizeof header_alone, "16384x16384, over the limit");
    static const rgba colors[sizeof row];
    file = encode_webp(colors, sizeof row, 1);
    assert_refused(file.data, file.size, "8193x1, over the limit");
    free(file.data);
    const char animation[] = "RIFF\26\0\0\0WEBPVP8X\12\0\0\0\2\0\0\0\1\0\0\1\0\0";
    assert_refused(animation, sizeof animation - 1, "animation");
    assert_refused("DDS |", 5, "not a PNG, JPEG, WebP, BMP or TGA");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indexed_png_keeps_its_palette),
        cmocka_unit_test(indexed_bmps_and_tgas_keep_their_palettes),
        cmocka_unit_test(grey_and_16_bit_pngs_become_rgba),
        cmocka_unit_test(written_png_has_alpha_only_where_needed),
        cmocka_unit_test(every_format_reads_whole_and_is_refused_when_cut),
        cmocka_unit_test(alpha_that_is_zero_throughout_is_solid),
        cmocka_unit_test(one_pixel_tga_reads),
        cmocka_unit_test(oversized_and_unknown_images_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
