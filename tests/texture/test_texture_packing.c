#include "fixture.h"

static bool inside_any(const vram_rect *areas, size_t count, int x, int y) {
    for (size_t i = 0; i < count; i++) {
        if (x >= areas[i].x && x < areas[i].x + areas[i].width && y >= areas[i].y &&
            y < areas[i].y + areas[i].height) {
            return true;
        }
    }
    return false;
}

static void check_uploads(const texture_set *set, const vram_rect *areas, size_t area_count) {
    bool *taken = ALLOCATE(bool, (RASTER_WIDTH * RASTER_HEIGHT));
    for (size_t i = 0; i < arrlenu(set->uploads); i++) {
        vram_rect rect = set->uploads[i].rect;
        assert_int_equal(rect.width * rect.height % 32, 0); // 16 words;
        for (int y = rect.y; y < rect.y + rect.height; y++) {
            for (int x = rect.x; x < rect.x + rect.width; x++) {
                assert_true(inside_any(areas, area_count, x, y));
                assert_false(taken[y * RASTER_WIDTH + x]);
                taken[y * RASTER_WIDTH + x] = true;
            }
        }
    }
    free(taken);
}

// Each quarter has a colour of its own, under some noise that asks for more bits.
static rgba quarter_color(int texture, int quarter) {
    rgba color = paint_noise(texture, quarter);
    return (rgba){color.r & 0xC0, color.g & 0xC0, color.b & 0xC0, 255};
}

static scene_texture quartered_texture(random_state *random, int texture) {
    int width = random_between(random, 16, 280), height = random_between(random, 16, 280);
    scene_texture source = painted_texture(width, height, paint_noise);
    int noise = random_between(random, 0, 1) ? 0x1F : 0;
    for (int i = 0; i < width * height; i++) {
        rgba base = quarter_color(texture, i % width * 2 / width + i / width * 2 / height * 2);
        rgba *pixel = &source.picture.pixels[i];
        *pixel = (rgba){base.r | (pixel->r & noise), base.g | (pixel->g & noise),
                        base.b | (pixel->b & noise), 255};
    }
    return source;
}

static void check_random_set(random_state *random, int count, const vram_rect *areas,
                             size_t area_count) {
    scene_texture *sources = ALLOCATE(scene_texture, count);
    texture_request *requests = ALLOCATE(texture_request, count);
    for (int i = 0; i < count; i++) {
        sources[i] = quartered_texture(random, i);
        requests[i] = request_for(&sources[i], WRAP_REPEAT);
        add_rectangle(&requests[i], 0, 0, (float)(1 + i % 2), (float)(1 + i / 2 % 2));
    }
    loaded_set loaded = load_set(requests, count, areas, area_count);
    check_uploads(&loaded.set, areas, area_count);
    for (int i = 0; i < count; i++) {
        draw_rectangle(&loaded, i, requests[i].uvs, 64);
        int step_x = 32 >> i % 2, step_y = 32 >> i / 2 % 2;
        for (int y = step_y / 2; y < 64; y += step_y) {
            for (int x = step_x / 2; x < 64; x += step_x) {
                assert_int_equal(drawn_at(&loaded, x, y) & 0x6318, // two bits of each channel
                                 color_15(quarter_color(i, x / step_x % 2 + y / step_y % 2 * 2)));
            }
        }
        arrfree(requests[i].uvs);
        image_free(&sources[i].picture);
    }
    unload_set(&loaded);
    free(requests);
    free(sources);
}

static void many_textures_fit_beside_the_frame_buffers(void **state) {
    (void)state;
    const vram_rect beside[] = {{320, 0, 704, 512}, {0, 480, 320, 32}};
    check_random_set(&(random_state){1}, 150, beside, COUNT_OF(beside));
}

static void any_areas_are_honoured(void **state) {
    (void)state;
    random_state random = {2};
    for (int round = 0; round < 40; round++) {
        vram_rect areas[3];
        size_t area_count = random_between(&random, 1, COUNT_OF(areas));
        for (size_t i = 0; i < area_count; i++) {
            areas[i].width = random_between(&random, 40, 400);
            areas[i].height = random_between(&random, 40, 400);
            areas[i].x = random_between(&random, 64, RASTER_WIDTH - areas[i].width);
            areas[i].y = random_between(&random, 0, RASTER_HEIGHT - areas[i].height);
        }
        check_random_set(&random, 8, areas, area_count);
    }
}

static void identical_images_and_palettes_are_stored_once(void **state) {
    (void)state;
    scene_texture sources[] = {painted_texture(64, 64, paint_squares),
                               painted_texture(64, 64, paint_squares),
                               painted_texture(128, 64, paint_squares)};
    texture_request requests[] = {
        {.source = &sources[0]}, {.source = &sources[1]}, {.source = &sources[2]}};
    loaded_set loaded = load_set(requests, 3, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    assert_int_equal(arrlen(loaded.set.uploads), 3); // two images and a palette
    for (int i = 0; i < 3; i++) {
        assert_int_equal(texel_at(&loaded, i, 40, 10), color_15(paint_squares(40, 10)));
        image_free(&sources[i].picture);
    }
    unload_set(&loaded);
}

static void the_largest_shrinks_first_and_is_named(void **state) {
    (void)state;
    scene_texture sources[] = {painted_texture(64, 64, paint_squares),
                               painted_texture(256, 256, paint_squares)};
    sources[1].name = "large.png";
    texture_request requests[] = {{.source = &sources[0]}, {.source = &sources[1]}};
    texture_set set;
    report log = {0};
    assert_true(texture_set_build(requests, 2, &(vram_rect){640, 0, 64, 256}, 1, &set, &log));
    assert_int_equal(set.textures[0].width * set.textures[0].height, 64 * 64);
    assert_int_equal(arrlen(log.warnings), 1);
    assert_contains(log.warnings[0], "large.png: reduced to 128x256");
    texture_set_free(&set);
    report_free(&log);
    image_free(&sources[0].picture);
    image_free(&sources[1].picture);
}

static void an_area_one_palette_wide_still_serves(void **state) {
    (void)state;
    check_random_set(&(random_state){3}, 2, &(vram_rect){640, 0, 16, 256}, 1);
}

static void many_reduced_textures_give_one_warning(void **state) {
    (void)state;
    enum { COUNT = 40 };
    scene_texture sources[COUNT];
    texture_request requests[COUNT];
    for (int i = 0; i < COUNT; i++) {
        sources[i] = painted_texture(64 + i, 64, paint_squares);
        sources[i].name = format_text("%d.png", i);
        requests[i] = (texture_request){.source = &sources[i]};
    }
    texture_set set;
    report log = {0};
    assert_true(texture_set_build(requests, COUNT, &(vram_rect){640, 0, 64, 128}, 1, &set, &log));
    assert_int_equal(arrlen(log.warnings), 1);
    assert_contains(log.warnings[0], "0.png: reduced to");
    assert_contains(log.warnings[0], "1.png");
    texture_set_free(&set);
    report_free(&log);
    for (int i = 0; i < COUNT; i++) {
        free(sources[i].name);
        image_free(&sources[i].picture);
    }
}

static void check_refusal(vram_rect area, const char *message) {
    scene_texture source = painted_texture(64, 64, paint_noise);
    texture_set set;
    report log = {0};
    assert_false(texture_set_build(&(texture_request){.source = &source}, 1, &area, 1, &set, &log));
    assert_contains(log.error, message);
    report_free(&log);
    image_free(&source.picture);
}

static void too_little_room_is_refused_with_the_excess(void **state) {
    (void)state;
    // The palette takes two rows; 8 by 8 texels of 4 bits, padded to a block, are left over.
    check_refusal((vram_rect){0, 0, 16, 4}, "test.png: no room in VRAM");
    check_refusal((vram_rect){0, 0, 16, 4}, "64 bytes over");
    check_refusal((vram_rect){1000, 0, 64, 64}, "64x64 at 1000,0 is not inside VRAM");
}

static void no_requests_give_an_empty_set(void **state) {
    (void)state;
    loaded_set loaded = load_set(NULL, 0, ROOMY_AREAS, COUNT_OF(ROOMY_AREAS));
    assert_int_equal(arrlen(loaded.set.uploads), 0);
    unload_set(&loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_textures_fit_beside_the_frame_buffers),
        cmocka_unit_test(any_areas_are_honoured),
        cmocka_unit_test(identical_images_and_palettes_are_stored_once),
        cmocka_unit_test(the_largest_shrinks_first_and_is_named),
        cmocka_unit_test(an_area_one_palette_wide_still_serves),
        cmocka_unit_test(many_reduced_textures_give_one_warning),
        cmocka_unit_test(too_little_room_is_refused_with_the_excess),
        cmocka_unit_test(no_requests_give_an_empty_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
