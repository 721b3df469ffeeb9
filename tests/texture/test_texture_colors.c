#include "fixture.h"

enum { SEMI_TRANSPARENT = 0x8000 };

// Black in the top row and red below, with alpha x.
static rgba paint_alpha_ramp(int x, int y) {
    return (rgba){y ? 255 : 0, 0, 0, x};
}

static void check_alpha(texture_request settings, int first_drawn, int first_solid) {
    scene_texture source = painted_texture(256, 2, paint_alpha_ramp);
    settings.source = &source;
    loaded_set loaded = load_set(&settings, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    uint16_t solid_black = settings.alpha_mode == ALPHA_BLEND ? 0x0400 : 0x8000;
    for (int alpha = 0; alpha < 256; alpha++) {
        bool hole = alpha < first_drawn, solid = alpha >= first_solid;
        assert_int_equal(texel_at(&loaded, 0, alpha, 0),
                         hole ? UNDRAWN : (solid ? solid_black : SEMI_TRANSPARENT));
        assert_int_equal(texel_at(&loaded, 0, alpha, 1),
                         hole ? UNDRAWN : (solid ? 31 : 31 | SEMI_TRANSPARENT));
    }
    unload_set(&loaded);
    image_free(&source.picture);
}

static void only_cut_out_alpha_makes_holes(void **state) {
    (void)state;
    check_alpha((texture_request){.alpha_mode = ALPHA_OPAQUE, .alpha_cutoff = 0.5f}, 0, 0);
    check_alpha((texture_request){.alpha_mode = ALPHA_CUTOUT, .alpha_cutoff = 0.5f}, 128, 0);
    check_alpha((texture_request){.alpha_mode = ALPHA_CUTOUT, .alpha_cutoff = 0}, 0, 0);
    check_alpha((texture_request){.alpha_mode = ALPHA_CUTOUT, .alpha_cutoff = INFINITY}, 256, 0);
}

static void blended_alpha_sets_the_semi_transparency_bit(void **state) {
    (void)state;
    check_alpha((texture_request){.alpha_mode = ALPHA_BLEND}, 32, 208);
    check_alpha((texture_request){.alpha_mode = ALPHA_BLEND, .transparency = 0.5f}, 32, 256);
}

// Dark noise, with holes of hidden white on the right.
static rgba paint_dark_cut_out(int x, int y) {
    rgba noise = paint_noise(x / 4, y / 4);
    return x >= 301 ? (rgba){255, 255, 255, 0} : (rgba){noise.r / 2, noise.g / 2, noise.b / 2, 255};
}

static void holes_survive_resizing_and_quantising_and_lend_no_colour(void **state) {
    (void)state;
    scene_texture source = painted_texture(600, 600, paint_dark_cut_out);
    texture_request request = {.source = &source, .alpha_mode = ALPHA_CUTOUT, .alpha_cutoff = 0.5f};
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    assert_int_equal(loaded.set.textures[0].bits, 8);
    for (int i = 0; i < 600 * 600; i += 7) {
        int x = i % 600;
        uint16_t texel = texel_at(&loaded, 0, x, i / 600);
        if (x < 300) {
            assert_int_equal(texel & 0x4210, 0); // no channel reaches half; UNDRAWN's do
        } else if (x > 302) {
            assert_int_equal(texel, UNDRAWN);
        }
    }
    unload_set(&loaded);
    image_free(&source.picture);
}

static rgba paint_ramp(int x, int y) {
    (void)y;
    return (rgba){x % 32 * 8, x / 32 * 8, 8, 255};
}

static void the_fewest_bits_that_are_exact_are_used(void **state) {
    (void)state;
    const int cases[][2] = {{1, 4}, {16, 4}, {17, 8}, {256, 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene_texture source = painted_texture(cases[i][0], 3, paint_ramp);
        loaded_set loaded =
            load_set(&(texture_request){.source = &source}, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
        assert_int_equal(loaded.set.textures[0].bits, cases[i][1]);
        for (int x = 0; x < cases[i][0]; x++) {
            assert_int_equal(texel_at(&loaded, 0, x, 2), color_15(paint_ramp(x, 2)));
        }
        unload_set(&loaded);
        image_free(&source.picture);
    }
}

static void unseen_pixels_cost_no_colours(void **state) {
    (void)state;
    scene_texture source = painted_texture(200, 200, paint_noise);
    texture_request request = request_for(&source, WRAP_REPEAT);
    add_rectangle(&request, 0, 0, 0.01f, 0.01f);
    add_rectangle(&request, 0.99f, 0.99f, 1, 1);
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    assert_int_equal(loaded.set.textures[0].bits, 4);
    assert_int_equal(texel_at(&loaded, 0, 198, 199), color_15(paint_noise(198, 199)));
    unload_set(&loaded);
    arrfree(request.uvs);
    image_free(&source.picture);
}

static double mean_squared_error(painter *paint, const vram_rect areas[2], int expected_bits) {
    enum { SIZE = 128 };
    scene_texture source = painted_texture(SIZE, SIZE, paint);
    loaded_set loaded = load_set(&(texture_request){.source = &source}, 1, areas, 2);
    assert_int_equal(loaded.set.textures[0].bits, expected_bits);
    assert_int_equal(loaded.set.textures[0].width, SIZE);
    double sum = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        int drawn = texel_at(&loaded, 0, i % SIZE, i / SIZE);
        int wanted = color_15(source.picture.pixels[i]);
        for (int shift = 0; shift < 15; shift += 5) {
            sum += pow((drawn >> shift & 31) - (wanted >> shift & 31), 2);
        }
    }
    unload_set(&loaded);
    image_free(&source.picture);
    return sum / (SIZE * SIZE);
}

static rgba paint_plane(int x, int y) {
    return (rgba){x * 2, y * 2, 128, 255};
}

static void many_colours_get_a_good_palette_or_none(void **state) {
    (void)state;
    // Cells of 2 by 2 of the plane's 32 by 32 colours give 1, and no 256 colours give under 0.75.
    assert_true(mean_squared_error(paint_plane, ROOMY_AREAS, 8) <= 1);
    assert_true(mean_squared_error(paint_noise, ROOMY_AREAS, 15) == 0);
    const vram_rect tight[2] = {{512, 0, 64, 128}, {512, 500, 256, 1}};
    // 256 equal cubes fill the colour cube with an error of 3 * side^2 / 12 = 6.35.
    assert_true(mean_squared_error(paint_noise, tight, 8) < 7);
}

static void check_palette_order(int palette_size, int width, int bits) {
    scene_texture source = {"indexed.png", image_create(width, 4)};
    image *picture = &source.picture;
    picture->palette_size = palette_size;
    picture->palette = ALLOCATE(rgba, palette_size);
    picture->indices = ALLOCATE(uint8_t, (width * 4));
    for (int i = 0; i < palette_size; i++) {
        picture->palette[i] = paint_noise(i / 2, 9); // each colour twice
    }
    for (int i = 0; i < width * 4; i++) {
        picture->indices[i] = i % width * 5 / 4 % palette_size;
        picture->pixels[i] = picture->palette[picture->indices[i]];
    }
    loaded_set loaded =
        load_set(&(texture_request){.source = &source}, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    assert_int_equal(loaded.set.textures[0].bits, bits);
    const uint16_t *texels = loaded.set.uploads[0].pixels, *palette = loaded.set.uploads[1].pixels;
    for (int i = 0; i < MIN(palette_size, 1 << bits); i++) {
        assert_int_equal(palette[i], color_15(picture->palette[i]));
    }
    for (int x = 0; x < width && width <= 256; x++) {
        assert_int_equal(texels[x * bits / 16] >> x * bits % 16 & ((1 << bits) - 1),
                         picture->indices[x]);
    }
    unload_set(&loaded);
    image_free(picture);
}

static void an_indexed_image_keeps_its_palette_and_indices(void **state) {
    (void)state;
    check_palette_order(16, 40, 4);
    check_palette_order(200, 100, 8);
    check_palette_order(256, 12, 4);
    check_palette_order(200, 600, 8);
}

static rgba paint_flat(int x, int y) {
    (void)x, (void)y;
    return (rgba){200, 103, 7, 255};
}

static void resizing_by_any_ratio_keeps_a_flat_colour(void **state) {
    (void)state;
    for (int width = 1; width < 1100; width++) {
        scene_texture source = painted_texture(width, 3, paint_flat);
        texture_request requests[2] = {{.source = &source}, {.source = &source}};
        add_rectangle(&requests[1], 0, 0, 2, 2);
        texture_set set;
        assert_true(
            texture_set_build(requests, 2, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS), &set, &(report){0}));
        assert_int_equal(set.textures[0].width, MIN(width, 256));
        assert_int_equal(set.textures[0].palette, set.textures[1].palette);
        assert_int_equal(set.uploads[1].pixels[0], color_15(paint_flat(0, 0)));
        assert_int_equal(set.uploads[1].pixels[1], 0);
        texture_set_free(&set);
        arrfree(requests[1].uvs);
        image_free(&source.picture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_cut_out_alpha_makes_holes),
        cmocka_unit_test(blended_alpha_sets_the_semi_transparency_bit),
        cmocka_unit_test(holes_survive_resizing_and_quantising_and_lend_no_colour),
        cmocka_unit_test(the_fewest_bits_that_are_exact_are_used),
        cmocka_unit_test(unseen_pixels_cost_no_colours),
        cmocka_unit_test(many_colours_get_a_good_palette_or_none),
        cmocka_unit_test(an_indexed_image_keeps_its_palette_and_indices),
        cmocka_unit_test(resizing_by_any_ratio_keeps_a_flat_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
