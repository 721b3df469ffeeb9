#include "fixture.h"

static rgba paint_checkerboard(int x, int y) {
    // Each texel also tells its place, so that being two off is caught too.
    return (rgba){(x ^ y) & 1 ? 248 : 8, x * 8, y * 8, 255};
}

static int wrapped(int texel, int size, texture_wrap wrap) {
    if (wrap == WRAP_CLAMP) {
        return MIN(MAX(texel, 0), size - 1);
    }
    int place = (texel % (2 * size) + 2 * size) % (2 * size);
    return wrap == WRAP_MIRROR && place >= size ? 2 * size - 1 - place : place % size;
}

// Draws whole tiles `from` one UV `to` another, and looks at the middle of each texel's square:
// one pixel further out, as the outermost texels end at their middles.
static void check_checkerboard(int size, texture_wrap wrap, int from, int to, bool has_window) {
    scene_texture source = painted_texture(size, size, paint_checkerboard);
    texture_request request = request_for(&source, wrap);
    add_rectangle(&request, (float)from, (float)from, (float)to, (float)to);
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    assert_int_equal(loaded.set.textures[0].window != 0, has_window);
    int across = abs(to - from) * size, zoom = 240 / across / 2 * 2;
    draw_rectangle(&loaded, 0, request.uvs, across * zoom);
    for (int i = 0; i < across * across; i++) {
        int cell[2] = {i % across, i / across}, texel[2], pixel[2];
        for (int which = 0; which < 2; which++) {
            texel[which] =
                wrapped(from * size + (to > from ? cell[which] : -1 - cell[which]), size, wrap);
            pixel[which] = cell[which] * zoom + zoom / 2 + (2 * cell[which] < across ? -1 : 1);
        }
        assert_int_equal(drawn_at(&loaded, pixel[0], pixel[1]),
                         color_15(paint_checkerboard(texel[0], texel[1])));
    }
    unload_set(&loaded);
    arrfree(request.uvs);
    image_free(&source.picture);
}

static void every_texel_of_a_checkerboard_is_in_its_place(void **state) {
    (void)state;
    for (texture_wrap wrap = WRAP_REPEAT; wrap <= WRAP_MIRROR; wrap++) {
        for (int size = 1; size <= 16; size++) {
            check_checkerboard(size, wrap, 0, 1, false);
            check_checkerboard(size, wrap, 1, 0, false);
        }
    }
}

static void one_tile_anywhere_needs_no_window(void **state) {
    (void)state;
    for (int tile = -3; tile <= 3; tile++) {
        check_checkerboard(11, WRAP_REPEAT, tile, tile + 1, false);
        check_checkerboard(11, WRAP_MIRROR, tile, tile + 1, false);
    }
}

static void tiles_repeat_mirror_and_clamp(void **state) {
    (void)state;
    for (int size = 2; size <= 16; size *= 2) {
        check_checkerboard(size, WRAP_REPEAT, -1, 2, true);
        check_checkerboard(size, WRAP_REPEAT, 1002, 1000, true);
        check_checkerboard(size, WRAP_MIRROR, -1, 2, true);
        check_checkerboard(size, WRAP_CLAMP, -1, 2, false);
    }
}

static void a_hair_of_overshoot_does_not_repeat(void **state) {
    (void)state;
    scene_texture source = painted_texture(256, 256, paint_squares);
    texture_request request = request_for(&source, WRAP_REPEAT);
    add_rectangle(&request, -0.003f, -0.003f, 1.003f, 1.003f);
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    assert_int_equal(loaded.set.textures[0].window, 0);
    assert_int_equal(loaded.set.textures[0].width, 256);
    draw_rectangle(&loaded, 0, request.uvs, 200);
    assert_int_equal(drawn_at(&loaded, 0, 0), color_15(paint_squares(0, 0)));
    assert_int_equal(drawn_at(&loaded, 199, 199), color_15(paint_squares(255, 255)));
    unload_set(&loaded);
    arrfree(request.uvs);
    image_free(&source.picture);
}

static void only_the_used_part_is_stored(void **state) {
    (void)state;
    scene_texture source = painted_texture(1024, 1024, paint_squares);
    texture_request request = request_for(&source, WRAP_REPEAT);
    add_rectangle(&request, 100 / 1024.0f, 0.5f, 300 / 1024.0f, 0.625f);
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    assert_int_equal(loaded.set.textures[0].width, 200);
    assert_int_equal(loaded.set.textures[0].height, 128);
    unload_set(&loaded);
    arrfree(request.uvs);
    image_free(&source.picture);
}

static void large_triangles_are_refused_and_small_pieces_never(void **state) {
    (void)state;
    scene_texture source = painted_texture(300, 200, paint_squares);
    random_state random = {1};
    for (texture_wrap wrap = WRAP_REPEAT; wrap <= WRAP_MIRROR; wrap++) {
        texture_request request = request_for(&source, wrap);
        add_rectangle(&request, -5, -5, 5, 5);
        add_rectangle(&request, -FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX);
        loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
        uint8_t texels[3][2];
        assert_false(texture_map_triangle(loaded.set.textures, request.uvs, texels));
        assert_false(texture_map_triangle(loaded.set.textures, request.uvs + 6, texels));
        for (int round = 0; round < 20000; round++) {
            float u = (float)random_between(&random, -5000, 4900) / 1000;
            float v = (float)random_between(&random, -5000, 4900) / 1000;
            vec2s piece[3] = {{{u, v}}, {{u + 0.1f, v}}, {{u, v + 0.1f}}};
            assert_true(texture_map_triangle(loaded.set.textures, piece, texels));
        }
        unload_set(&loaded);
        arrfree(request.uvs);
    }
    image_free(&source.picture);
}

static void the_halves_of_a_rectangle_agree_on_their_diagonal(void **state) {
    (void)state;
    scene_texture source = painted_texture(700, 700, paint_squares);
    random_state random = {2};
    for (int tiles = 1; tiles <= 8; tiles += 7) {
        texture_request request = request_for(&source, WRAP_REPEAT);
        for (int i = 0; i < 500; i++) {
            float left = (float)random_between(&random, 0, 64 * tiles - 32) / 64;
            float top = (float)random_between(&random, 0, 64 * tiles - 32) / 64;
            add_rectangle(&request, left, top, left + (float)random_between(&random, 0, 32) / 64,
                          top + (float)random_between(&random, 0, 32) / 64);
        }
        loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
        for (size_t i = 0; i < arrlenu(request.uvs); i += 6) {
            uint8_t first[3][2], second[3][2];
            assert_true(texture_map_triangle(loaded.set.textures, request.uvs + i, first));
            assert_true(texture_map_triangle(loaded.set.textures, request.uvs + i + 3, second));
            assert_memory_equal(first[1], second[0], 4);
        }
        unload_set(&loaded);
        arrfree(request.uvs);
    }
    image_free(&source.picture);
}

enum { SWATCHES = 7 };

static rgba swatch_color(int column, int row) {
    return (rgba){20 + 32 * (column * 3 % SWATCHES), 20 + 32 * (row * 3 % SWATCHES), 100, 255};
}

// Within the swatch, and most often on its border or just inside it.
static float random_coordinate(random_state *random, int swatch, int swatch_size) {
    float inset = (float)random_between(random, 1, 8) / 4, size = (float)swatch_size;
    float choices[] = {inset, size - inset, (float)random_between(random, 1, swatch_size - 1)};
    return ((float)swatch * size + choices[random_between(random, 0, 2)]) / (SWATCHES * size);
}

static void check_atlas(random_state *random, int swatch_size, int triangle_count) {
    int size = SWATCHES * swatch_size;
    scene_texture source = {"atlas.png", image_create(size, size)};
    for (int i = 0; i < size * size; i++) {
        source.picture.pixels[i] = swatch_color(i % size / swatch_size, i / size / swatch_size);
    }
    texture_request request = request_for(&source, WRAP_REPEAT);
    uint16_t *expected = NULL;
    while (arrlen(expected) < triangle_count) {
        int column = random_between(random, 0, SWATCHES - 1);
        int row = random_between(random, 0, SWATCHES - 1);
        int kind = random_between(random, 0, 3);
        arrput(expected, color_15(swatch_color(column, row)));
        if (kind == 0) {
            add_rectangle(&request, (float)column / SWATCHES, (float)row / SWATCHES,
                          (float)(column + 1) / SWATCHES, (float)(row + 1) / SWATCHES);
            arrput(expected, color_15(swatch_color(column, row)));
            continue;
        }
        vec2s uv;
        for (int corner = 0; corner < 3; corner++) {
            if (corner < kind) { // a point, a line or a triangle
                uv.x = random_coordinate(random, column, swatch_size);
                uv.y = random_coordinate(random, row, swatch_size);
            }
            arrput(request.uvs, uv);
        }
    }
    loaded_set loaded = load_set(&request, 1, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    for (size_t i = 0; i < arrlenu(expected); i++) {
        enum { SIZE = 40 };
        draw_triangle(&loaded, 0, request.uvs + 3 * i, SIZE);
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x + y < SIZE; x++) {
                assert_int_equal(drawn_at(&loaded, x, y), expected[i]);
            }
        }
    }
    unload_set(&loaded);
    arrfree(expected);
    arrfree(request.uvs);
    image_free(&source.picture);
}

static void swatches_never_bleed(void **state) {
    (void)state;
    random_state random = {3};
    for (int round = 0; round < 40; round++) {
        check_atlas(&random, random_between(&random, 3, 150), round % 2 ? 300 : 12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_texel_of_a_checkerboard_is_in_its_place),
        cmocka_unit_test(one_tile_anywhere_needs_no_window),
        cmocka_unit_test(tiles_repeat_mirror_and_clamp),
        cmocka_unit_test(a_hair_of_overshoot_does_not_repeat),
        cmocka_unit_test(only_the_used_part_is_stored),
        cmocka_unit_test(large_triangles_are_refused_and_small_pieces_never),
        cmocka_unit_test(the_halves_of_a_rectangle_agree_on_their_diagonal),
        cmocka_unit_test(swatches_never_bleed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
