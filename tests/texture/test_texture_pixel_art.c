#include "fixture.h"

enum { SCREEN = 240 };

static rgba paint_checkerboard(int x, int y) {
    return (rgba){(x ^ y) & 1 ? 248 : 8, 80, 80, 255};
}

// A square of pixels, as an island of its own.
static void add_face(texture_request *request, float first, float side) {
    float low = first / (float)request->source->picture.width;
    float high = (first + side) / (float)request->source->picture.width;
    add_rectangle(request, low, low, high, high);
    arrput(request->islands, ((uv_island){{{low, low}}, {{high, high}}}));
}

// Each of the `count` pixels along the top row is an equal share of it, give or take an eighth.
static void assert_even(loaded_set *loaded, const vec2s uvs[6], int count) {
    draw_rectangle(loaded, 0, uvs, SCREEN);
    int runs = 0;
    for (int x = 1, start = 0; x <= SCREEN; x++) {
        if (x == SCREEN || drawn_at(loaded, x, 1) != drawn_at(loaded, start, 1)) {
            assert_near(x - start, (double)SCREEN / count, SCREEN / 8.0 / count + 1);
            start = x;
            runs++;
        }
    }
    assert_int_equal(runs, count);
}

static void check_faces(int size, const float *firsts, int face_count, int side) {
    scene_texture source = painted_texture(size, size, paint_checkerboard);
    texture_request request = request_for(&source, WRAP_REPEAT);
    for (int i = 0; i < face_count; i++) {
        add_face(&request, firsts[i], (float)side);
    }
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    for (int i = 0; i < face_count; i++) {
        assert_even(&loaded, request.uvs + 6 * i, side);
    }
    unload_set(&loaded);
    request_free(&request);
    image_free(&source.picture);
}

static void pixels_are_even_to_the_edge_of_a_face(void **state) {
    for (int size = 2; size <= 16; size++) {
        check_faces(size, (float[]){0}, 1, size);
    }
    check_faces(64, (float[]){0, 8, 16, 24, 32, 40, 48, 56}, 8, 8); // a character's sheet
    check_faces(512, (float[]){0, 200, 504}, 3, 8);                 // far apart in a tile set
    check_faces(8, (float[]){0}, 1, 16);                            // repeated
    check_faces(6, (float[]){0}, 1, 12);                            // and no power of two
}

static int stored_width(painter *paint, int size, float first, float side, bool nearest) {
    scene_texture source = painted_texture(size, size, paint);
    texture_request request = request_for(&source, WRAP_REPEAT);
    request.nearest = nearest;
    add_face(&request, first, side);
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    int width = loaded.set.textures[0].width;
    unload_set(&loaded);
    request_free(&request);
    image_free(&source.picture);
    return width;
}

static void nothing_else_is_enlarged(void **state) {
    assert_int_equal(stored_width(paint_checkerboard, 64, 0, 64, true), 64);
    assert_int_equal(stored_width(paint_checkerboard, 32, 0, 32, false), 32);
    assert_int_equal(stored_width(paint_checkerboard, 32, 0, 32, true), 64);
    assert_int_equal(stored_width(paint_squares, 64, 0, 8, true), 8); // one flat colour
    assert_int_equal(stored_width(paint_checkerboard, 64, 0.5f, 7, false), 8);
    assert_int_equal(stored_width(paint_checkerboard, 64, 0.5f, 7, true), 64);
    assert_int_equal(stored_width(paint_checkerboard, 8, 0, 128, true), 8); // it would be split
}

static void enlarging_is_given_up_first_and_silently(void **state) {
    scene_texture sources[] = {painted_texture(8, 8, paint_checkerboard),
                               painted_texture(128, 128, paint_checkerboard)};
    texture_request requests[] = {{.source = &sources[0]}, {.source = &sources[1]}};
    add_face(&requests[0], 0, 8);
    texture_set set;
    report log = {0};
    assert_true(texture_set_build(requests, 2, &(vram_rect){640, 0, 32, 170}, 1, &set, &log));
    assert_int_equal(set.textures[0].height, 32);
    assert_int_equal(set.textures[1].width * set.textures[1].height, 128 * 128);
    assert_int_equal(arrlen(log.warnings), 0);
    texture_set_free(&set);
    request_free(&requests[0]);
    image_free(&sources[0].picture);
    image_free(&sources[1].picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_are_even_to_the_edge_of_a_face),
        cmocka_unit_test(nothing_else_is_enlarged),
        cmocka_unit_test(enlarging_is_given_up_first_and_silently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
