#include "compile/scenes.h"

enum { STEP = 9 }; // a 5-bit step, in 255ths

static const rgba paint = {200, 120, 40, 255}, hole = {0};
static const vec3s FOGS[] = {{{0, 0, 0}}, {{1, 1, 1}}, {{0.2f, 0.4f, 0.9f}}, {{0.7f, 0.1f, 0.1f}}};
static const float DEPTHS[] = {1.5f, 3, 5, 7, 9.5f, 12};

static const vec3s BEHIND = {{0.25f, 0.75f, 0.5f}};

// Panels of one colour: plain at pixels 40 to 159, and textured from 160 to 279. The fog runs from
// 2 to 10 metres, and each `odd` texel is 17 pixels wide.
static shot *panels(vec3s fog, vec3s background, float depth, alpha_mode mode, float alpha,
                    rgba odd) {
    scene world = empty_scene();
    world.background = background;
    world.fog = (scene_fog){true, 2, 10, fog};
    int grid = add_grid(&world, 1);
    int plain = add_material(&world, glms_vec3_divs((vec3s){{paint.r, paint.g, paint.b}}, 255));
    int textured = add_material(&world, glms_vec3_one());
    add_checkerboard(&world, textured, 8, paint, odd);
    for (int material = plain; material <= textured; material++) {
        world.materials[material].alpha_mode = mode;
        world.materials[material].alpha = alpha;
        mat4s place = moved(material == plain ? -depth / 2 : depth / 2, 0, 4 - depth);
        add_node(&world, "", SCENE_NONE, glms_scale_uni(place, depth / 2), grid, material);
    }
    return take_shot(&world);
}

static void assert_color(rgba pixel, vec3s expected, float steps) {
    assert_near(pixel.r, 255 * expected.r, steps * STEP);
    assert_near(pixel.g, 255 * expected.g, steps * STEP);
    assert_near(pixel.b, 255 * expected.b, steps * STEP);
}

static vec3s fogged_paint(vec3s fog, float depth) {
    return glms_vec3_lerpc(glms_vec3_divs((vec3s){{paint.r, paint.g, paint.b}}, 255), fog,
                           (depth - 2) / 8);
}

// Each pass drops the bits below a step, so two may lose twice what one does.
static void check_panels(alpha_mode mode, float alpha, rgba odd, float share) {
    for (size_t i = 0; i < COUNT_OF(FOGS) * COUNT_OF(DEPTHS); i++) {
        vec3s fog = FOGS[i % COUNT_OF(FOGS)];
        float depth = DEPTHS[i / COUNT_OF(FOGS)];
        shot *taken = panels(fog, BEHIND, depth, mode, alpha, odd);
        vec3s expected = glms_vec3_lerp(BEHIND, fogged_paint(fog, depth), share);
        assert_color(pixel_at(taken, 100, 111), expected, 1.2f);
        assert_color(pixel_at(taken, 211, 111), expected, 2);
        assert_color(pixel_at(taken, 228, 111), odd.a ? expected : BEHIND, 2);
        if (!odd.a) {
            rgba outside = pixel_at(taken, 5, 5), within = pixel_at(taken, 228, 111);
            assert_memory_equal(&within, &outside, sizeof outside);
        }
        free_shot(taken);
    }
}

static void textured_and_plain_surfaces_match(void **state) {
    check_panels(ALPHA_OPAQUE, 1, paint, 1);
}

static void holes_stay_holes(void **state) {
    check_panels(ALPHA_CUTOUT, 1, hole, 1);
}

static void blending_is_half_and_half(void **state) {
    check_panels(ALPHA_BLEND, 0.5f, paint, 0.5f);
    check_panels(ALPHA_BLEND, 0.5f, hole, 0.5f);
}

static void a_nearly_opaque_alpha_is_opaque(void **state) {
    check_panels(ALPHA_BLEND, 0.95f, hole, 1);
}

static void a_nearly_invisible_alpha_is_left_out(void **state) {
    scene world = empty_scene();
    int faint = add_material(&world, (vec3s){{1, 0, 0}}), grid = add_grid(&world, 1);
    world.materials[faint].alpha_mode = ALPHA_BLEND;
    world.materials[faint].alpha = 0.05f;
    add_node(&world, "", SCENE_NONE, moved(0, 0, 0), grid, 0);
    add_node(&world, "", SCENE_NONE, moved(0, 0, 1), grid, faint);
    shot *taken = take_shot(&world);
    assert_int_equal(pixel_at(taken, 160, 120).g, 255);
    free_shot(taken);
}

static void a_floor_meets_the_background_without_a_seam(void **state) {
    for (size_t i = 0; i < COUNT_OF(FOGS) * 2; i++) {
        scene world = empty_scene();
        world.background = FOGS[i / 2];
        world.fog = (scene_fog){true, 2, 10, world.background};
        world.materials[0].unlit = true;
        if (i % 2) {
            add_checkerboard(&world, 0, 8, paint, (rgba){255, 255, 255, 255});
        }
        mat4s place = glms_scale_uni(glms_rotate_x(moved(0, -2, 0), -GLM_PI_2f), 30);
        add_node(&world, "", SCENE_NONE, place, add_grid(&world, 1), 0);
        shot *taken = take_shot(&world);
        // Row 120 + 240 / depth: the fog is full above 144.
        for (int at = 110 * 320; at < 143 * 320; at++) {
            assert_color(taken->picture.pixels[at], FOGS[i / 2], at < 138 * 320 ? 1 : 2);
        }
        assert_true(pixel_at(taken, 160, 235).r > 180);
        free_shot(taken);
    }
}

static void a_cut_out_has_its_mask_without_fog(void **state) {
    scene world = empty_scene();
    world.materials[0].alpha_mode = ALPHA_CUTOUT;
    add_checkerboard(&world, 0, 8, paint, hole);
    add_node(&world, "", SCENE_NONE, moved(0, 0, 0), add_grid(&world, 1), 0);
    shot *taken = take_shot(&world);
    assert_int_not_equal(taken->renderer.pack.geometry.materials[0].mask_palette, 0);
    free_shot(taken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textured_and_plain_surfaces_match),
        cmocka_unit_test(holes_stay_holes),
        cmocka_unit_test(blending_is_half_and_half),
        cmocka_unit_test(a_nearly_opaque_alpha_is_opaque),
        cmocka_unit_test(a_nearly_invisible_alpha_is_left_out),
        cmocka_unit_test(a_floor_meets_the_background_without_a_seam),
        cmocka_unit_test(a_cut_out_has_its_mask_without_fog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
