// Small parts of large images, and one image that several requests show.
#include "fixture.h"
#include "texture/merge.h"

// Eight colours, in no pattern.
static rgba paint_speckles(int x, int y) {
    rgba noise = paint_noise(x, y);
    return (rgba){noise.r & 0x80, noise.g & 0x80, (noise.b & 0x80) | 8, 255};
}

static void add_tile(texture_request *request, int x, int y, int side) {
    float size = (float)request->source->picture.width;
    add_rectangle(request, (float)x / size, (float)y / size, (float)(x + side) / size,
                  (float)(y + side) / size);
}

static void check_tiles(random_state *random, int size, int side, int spacing, int count) {
    scene_texture source = painted_texture(size, size, paint_speckles);
    texture_request request = request_for(&source, WRAP_REPEAT);
    int corners[64][2], step = side + spacing;
    for (int i = 0; i < count; i++) {
        corners[i][0] = step * random_between(random, 0, size / step - 1);
        corners[i][1] = step * random_between(random, 0, size / step - 1);
        add_tile(&request, corners[i][0], corners[i][1], side);
    }
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    for (int i = 0; i < count; i++) {
        // The GPU goes from the middle of the first texel to the middle of the last.
        draw_rectangle(&loaded, 0, request.uvs + 6 * i, side - 1);
        for (int y = 0; y < side - 1; y++) {
            for (int x = 0; x < side - 1; x++) {
                assert_int_equal(drawn_at(&loaded, x, y),
                                 color_15(paint_speckles(corners[i][0] + x, corners[i][1] + y)));
            }
        }
    }
    unload_set(&loaded);
    request_free(&request);
    image_free(&source.picture);
}

static void scattered_tiles_keep_every_texel(void **state) {
    random_state random = {1};
    for (int round = 0; round < 4; round++) {
        check_tiles(&random, 512, 16, 0, 2);
        check_tiles(&random, 512, 16, 0, 64);
        check_tiles(&random, 543, 16, 1, 40);
        check_tiles(&random, 1024, 64, 0, 4);
    }
}

// Speckles in the top left corner, and elsewhere flat swatches of 128 pixels.
static rgba paint_swatches(int x, int y) {
    return x < 384 && y < 384 ? paint_speckles(x, y) : paint_speckles(x / 128, y / 128);
}

static void swatches_that_were_moved_stay_pure_when_reduced(void **state) {
    scene_texture source = painted_texture(1024, 1024, paint_swatches);
    texture_request request = request_for(&source, WRAP_REPEAT);
    add_tile(&request, 0, 0, 384);
    for (int i = 24; i < 64; i++) {
        add_tile(&request, i % 8 * 128 + 61, i / 8 * 128 + 61, 1);
    }
    loaded_set loaded = load_set(&request, 1, &(vram_rect){640, 0, 32, 48}, 1);
    assert_non_null(loaded.set.textures[0].repacked);
    assert_in_range(loaded.set.textures[0].height, 8, 48);
    for (int i = 24; i < 64; i++) {
        assert_int_equal(texel_at(&loaded, 0, i % 8 * 128 + 61, i / 8 * 128 + 61),
                         color_15(paint_speckles(i % 8, i / 8)));
    }
    unload_set(&loaded);
    request_free(&request);
    image_free(&source.picture);
}

typedef struct use {
    texture_wrap wrap;
    alpha_mode alpha_mode;
    float from, to; // a square of UVs
} use;

// Each use has a copy of the image, as if from a file of its own.
static bool are_merged(int size, painter *paint, use a, use b) {
    const use uses[] = {a, b};
    scene_texture sources[2];
    texture_request *requests = NULL;
    for (int i = 0; i < 2; i++) {
        sources[i] = painted_texture(size, size, paint);
        texture_request request = request_for(&sources[i], uses[i].wrap);
        request.alpha_mode = uses[i].alpha_mode;
        request.alpha_cutoff = 0.5f;
        add_rectangle(&request, uses[i].from, uses[i].from, uses[i].to, uses[i].to);
        arrput(requests, request);
    }
    uint32_t *places = merge_requests(&requests);
    bool merged = places[1] == places[0];
    assert_int_equal(arrlen(requests), merged ? 1 : 2);
    for (int i = 0; i < arrlen(requests); i++) {
        assert_int_equal(arrlen(requests[i].uvs), merged ? 12 : 6);
        request_free(&requests[i]);
    }
    arrfree(requests);
    free(places);
    image_free(&sources[0].picture);
    image_free(&sources[1].picture);
    return merged;
}

static rgba paint_holes(int x, int y) {
    return (rgba){200, 100, 50, (x ^ y) & 4 ? 255 : 0};
}

static void modes_that_change_no_texel_share_an_image(void **state) {
    const use plain = {WRAP_REPEAT, ALPHA_OPAQUE, 0, 0.75f};
    assert_true(are_merged(512, paint_squares, plain, (use){WRAP_CLAMP, ALPHA_CUTOUT, 0.25f, 1}));
    assert_true(are_merged(512, paint_squares, plain, (use){WRAP_MIRROR, ALPHA_BLEND, 0.25f, 1}));
    assert_true(are_merged(64, paint_squares, (use){WRAP_CLAMP, ALPHA_OPAQUE, 0, 1},
                           (use){WRAP_REPEAT, ALPHA_OPAQUE, 0, 3}));
    assert_false(are_merged(64, paint_holes, plain, (use){WRAP_REPEAT, ALPHA_CUTOUT, 0, 1}));
    assert_false(are_merged(64, paint_squares, plain, (use){WRAP_CLAMP, ALPHA_OPAQUE, 0, 3}));
}

static void sharing_costs_no_detail(void **state) {
    const use top_left = {WRAP_REPEAT, ALPHA_OPAQUE, 0, 0.5f};
    const use bottom_right = {WRAP_REPEAT, ALPHA_OPAQUE, 0.5f, 1};
    assert_true(are_merged(256, paint_speckles, top_left, bottom_right));
    assert_false(are_merged(512, paint_speckles, top_left, bottom_right));
    assert_false(are_merged(256, paint_speckles, top_left, (use){WRAP_REPEAT, ALPHA_OPAQUE, 0, 3}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_tiles_keep_every_texel),
        cmocka_unit_test(swatches_that_were_moved_stay_pure_when_reduced),
        cmocka_unit_test(modes_that_change_no_texel_share_an_image),
        cmocka_unit_test(sharing_costs_no_detail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
