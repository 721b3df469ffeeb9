// Textures, transparency, emission, sides, scale, and drawing into someone else's framebuffer.
#include "pixel/target.h"
#include "studio.h"

enum { SIZE = 64 };

static const vec3s WHITE = {{1, 1, 1}}, RED = {{1, 0, 0}}, GREEN = {{0, 1, 0}}, BLUE = {{0, 0, 1}};

#define assert_pixel(world, x, red, green, blue)                                                   \
    do {                                                                                           \
        rgba pixel = pixel_at(world, x);                                                           \
        assert_near(pixel.r, red, 2);                                                              \
        assert_near(pixel.g, green, 2);                                                            \
        assert_near(pixel.b, blue, 2);                                                             \
    } while (0)

static rgba pixel_at(const scene *world, int x) {
    image picture = picture_of(world, SIZE, SIZE, PIXEL_SMOOTH);
    rgba pixel = picture.pixels[SIZE / 2 * SIZE + x];
    assert_int_equal(pixel.a, 255);
    image_free(&picture);
    return pixel;
}

static void repeat_along_u(scene *world, float times) {
    for (int i = 0; i < 4; i++) {
        arrlast(world->meshes).vertices[i].uv.x = (i & 1) * times;
    }
}

static void textures_are_filtered_and_wrap(void **state) {
    scene world = empty_stage();
    scene_material *material = add_square(&world, 0, WHITE);
    add_stripes(&world, (rgba[]){{255, 0, 0, 0}, {255, 0, 0, 0}, {0, 0, 255, 0}, {0, 0, 255, 0}},
                4);
    repeat_along_u(&world, 2);
    assert_pixel(&world, 15, 255 * 9 / 16.0, 0, 255 * 7 / 16.0);
    assert_pixel(&world, 40, 255, 0, 0);
    assert_pixel(&world, 56, 0, 0, 255);
    material->wrap[0] = WRAP_CLAMP;
    assert_pixel(&world, 40, 0, 0, 255);
    assert_pixel(&world, 56, 0, 0, 255);
    material->wrap[0] = WRAP_MIRROR;
    assert_pixel(&world, 40, 0, 0, 255);
    assert_pixel(&world, 56, 255, 0, 0);

    repeat_along_u(&world, 128); // every pixel's centre meets the same texel
    material->wrap[0] = WRAP_REPEAT;
    assert_pixel(&world, 20, 127.5, 0, 127.5);
    scene_free(&world);
}

static void texture_material_and_vertex_colours_multiply(void **state) {
    scene world = empty_stage();
    scene_material *material = add_square(&world, 0, (vec3s){{0.5f, 1, 1}});
    add_stripes(&world, (rgba[]){{200, 200, 200, 255}}, 1);
    for (int i = 0; i < 4; i++) {
        world.meshes[0].vertices[i].color.y = 0.25f;
    }
    world.ambient = glms_vec3_fill(0.5f);
    assert_pixel(&world, 20, 50, 25, 100);
    material->unlit = true;
    assert_pixel(&world, 20, 100, 50, 200);
    world.fog = (scene_fog){true, 0.5f, 1.5f, RED};
    assert_pixel(&world, 20, 177.5, 25, 100);
    scene_free(&world);
}

static void holes_show_what_is_behind_and_lend_no_colour(void **state) {
    scene world = empty_stage();
    add_square(&world, 0, WHITE)->alpha_mode = ALPHA_CUTOUT;
    add_stripes(&world, (rgba[]){{255, 0, 0, 255}, {0, 255, 0, 0}}, 2);
    add_square(&world, -0.01f, BLUE);
    assert_pixel(&world, 31, 255, 0, 0);
    assert_pixel(&world, 32, 0, 0, 255);
    scene_free(&world);
}

// A wire every 16 texels, drawn from 8 pixels a texel to 64 texels a pixel.
static void a_cut_out_keeps_its_coverage_at_any_distance_and_cut_off(void **state) {
    static const float CUTOFFS[] = {0.05f, 0.5f, 0.95f}, REPEATS[] = {1, 4, 7, 32, 256};
    for (int wire = 2; wire <= 14; wire += 12) {
        rgba texels[16] = {0};
        for (int i = 0; i < wire; i++) {
            texels[i] = (rgba){255, 255, 255, 255};
        }
        scene world = empty_stage();
        scene_material *material = add_square(&world, 0, WHITE);
        material->alpha_mode = ALPHA_CUTOUT;
        add_stripes(&world, texels, 16);
        for (size_t i = 0; i < COUNT_OF(CUTOFFS) * COUNT_OF(REPEATS) * 2; i++) {
            material->alpha_cutoff = CUTOFFS[i / 2 % COUNT_OF(CUTOFFS)];
            repeat_along_u(&world, REPEATS[i / 2 / COUNT_OF(CUTOFFS)]);
            image picture = picture_of(&world, SIZE, SIZE, i % 2 ? PIXEL_SMOOTH : PIXEL_ALIASED);
            double sum = 0;
            for (int j = 0; j < SIZE * SIZE; j++) {
                sum += picture.pixels[j].r / 255.0;
                assert_int_equal(picture.pixels[j].a, 255);
            }
            assert_near(sum / (SIZE * SIZE), wire / 16.0, 0.02);
            image_free(&picture);
        }
        scene_free(&world);
    }
}

static void each_material_cuts_a_shared_texture_at_its_own_alpha(void **state) {
    scene world = empty_stage();
    add_square(&world, 0, RED)->alpha = 0.5f;
    add_stripes(&world, (rgba[]){{255, 255, 255, 50}, {255, 255, 255, 100}, {255, 255, 255, 200}},
                3);
    add_square(&world, -0.01f, GREEN)->texture = 0;
    for (int i = 0; i < 2; i++) {
        world.materials[i].alpha_mode = ALPHA_CUTOUT;
        world.materials[i].alpha_cutoff = 0.3f;
    }
    assert_pixel(&world, 10, 0, 0, 0);
    assert_pixel(&world, 32, 0, 255, 0);
    assert_pixel(&world, 54, 255, 0, 0);
    scene_free(&world);
}

static void nearest_keeps_texels_crisp(void **state) {
    scene world = empty_stage();
    scene_material *material = add_square(&world, 0, WHITE);
    add_stripes(&world, (rgba[]){{255, 0, 0, 255}, {0, 0, 255, 255}}, 2);
    material->nearest = true;
    for (int emitted = 0; emitted < 2; emitted++) {
        assert_pixel(&world, 0, 255, 0, 0);
        assert_pixel(&world, 31, 255, 0, 0);
        assert_pixel(&world, 32, 0, 0, 255);
        material->color = GLMS_VEC3_ZERO;
        material->emission = WHITE;
        material->emission_texture = 0;
    }
    scene_free(&world);
}

static void emission_is_added_then_clamped_then_fogged(void **state) {
    scene world = empty_stage();
    world.ambient = glms_vec3_fill(0.5f);
    scene_material *material = add_square(&world, 0, glms_vec3_fill(0.4f));
    for (int i = 0; i < 4; i++) {
        world.meshes[0].vertices[i].color.y = 0;
    }
    material->emission = (vec3s){{3, 0.4f, 0.2f}};
    assert_pixel(&world, 20, 255, 102, 102);
    world.fog = (scene_fog){true, 0.5f, 1.5f, BLUE};
    assert_pixel(&world, 20, 127.5, 51, 178.5);
    world.fog.enabled = false;

    add_stripes(&world, (rgba[]){{50, 100, 0, 0}}, 1);
    material->emission_texture = material->texture;
    material->texture = SCENE_NONE;
    assert_pixel(&world, 20, 201, 40, 51);
    for (int specular = 0; specular < 2; specular++) {
        world.settings.term = specular ? TERM_SPECULAR : TERM_DIFFUSE;
        assert_pixel(&world, 20, 0, 0, 0);
    }
    world.settings.term = TERM_ALL;
    material->unlit = true;
    assert_pixel(&world, 20, 102, 0, 102);
    scene_free(&world);
}

static void blended_layers_draw_from_far_to_near(void **state) {
    scene world = empty_stage();
    add_square(&world, 0.2f, RED);
    add_square(&world, -0.2f, GREEN);
    for (int i = 0; i < 2; i++) {
        world.materials[i].alpha_mode = ALPHA_BLEND;
        world.materials[i].alpha = 0.5f;
        world.materials[i].two_sided = true;
    }
    add_square(&world, -0.3f, BLUE);
    assert_pixel(&world, 20, 127.5, 63.75, 63.75);
    world.camera.eye.z = -1;
    assert_pixel(&world, 20, 63.75, 127.5, 0);
    scene_free(&world);
}

static void sides_and_normals_follow_the_node(void **state) {
    scene world = empty_stage();
    world.ambient = GLMS_VEC3_ZERO;
    world.background = BLUE;
    arrput(world.lights, ((scene_light){LIGHT_DIRECTIONAL, {{0.6f, 0, 0.8f}}, .color = WHITE}));
    scene_material *material = add_square(&world, 0, RED);
    world.nodes[0].local = glms_scale_make((vec3s){{1, 1, -1}});
    assert_pixel(&world, 20, 0, 0, 255);
    material->two_sided = true;
    assert_pixel(&world, 20, 204, 0, 0);

    material->two_sided = false;
    for (int i = 0; i < 4; i++) {
        world.meshes[0].vertices[i].normal = glms_vec3_normalize((vec3s){{-3, 0, 2}});
    }
    world.nodes[0].local = glms_scale_make((vec3s){{-2, 1, 1}}); // turns the normals to (3, 0, 4)
    assert_pixel(&world, 20, 255, 0, 0);
    world.nodes[0].local = glms_scale_make((vec3s){{1, 1, 0}});
    assert_pixel(&world, 20, 204, 0, 0);
    scene_free(&world);
}

// Blender exports every material as two-sided. Here only the inside faces the light.
static void a_solid_s_inside_does_not_show_at_its_outline(void **state) {
    scene world = empty_stage();
    world.ambient = GLMS_VEC3_ZERO;
    world.camera.eye = (vec3s){{0.4f, 0.3f, 4}};
    arrput(world.lights, ((scene_light){LIGHT_DIRECTIONAL, GLMS_XUP, .color = WHITE}));
    for (int side = 0; side < 2; side++) {
        add_square(&world, 0, WHITE)->two_sided = true;
        world.nodes[side].local =
            glms_translate(glms_rotate_make(side ? -GLM_PI_2f : 0, GLMS_YUP), GLMS_ZUP);
    }
    image picture = picture_of(&world, SIZE, SIZE, PIXEL_SMOOTH);
    for (int i = 0; i < SIZE * SIZE; i++) {
        assert_int_equal(picture.pixels[i].r, 0);
    }
    image_free(&picture);
    scene_free(&world);
}

static void any_size_of_scene_looks_the_same(void **state) {
    for (int power = -24; power <= 24; power += 12) {
        float size = powf(10, power);
        scene world = empty_stage();
        add_square(&world, 0, RED);
        add_square(&world, -1e-4f, GREEN);
        world.nodes[0].local = world.nodes[1].local = glms_scale_make(glms_vec3_fill(size));
        world.camera.eye.z = size;
        world.ambient = GLMS_VEC3_ZERO;
        arrput(world.lights, ((scene_light){LIGHT_POINT, .color = WHITE, .position = {{0, 0, size}},
                                            .range = 2 * size}));
        assert_pixel(&world, 32, 255 * 9 / 16.0, 0, 0);
        scene_free(&world);
    }
}

static void near_and_far_things_both_keep_their_order(void **state) {
    scene world = empty_stage();
    add_square(&world, 0, RED);
    add_square(&world, -1, GREEN);
    add_square(&world, -1.0001f, BLUE);
    world.nodes[0].local = glms_translate_make((vec3s){{-1, 0, 0.9f}});
    world.nodes[1].local = world.nodes[2].local = glms_scale_make(glms_vec3_fill(1e4f));
    assert_pixel(&world, 20, 255, 0, 0);
    assert_pixel(&world, 44, 0, 255, 0);
    scene_free(&world);
}

static void edges_are_smoothed(void **state) {
    scene world = empty_stage();
    add_square(&world, 0, RED);
    world.nodes[0].local = glms_translate_make((vec3s){{1 + 1.0f / SIZE, 0, 0}});
    assert_pixel(&world, SIZE / 2, 127.5, 0, 0);
    scene_free(&world);
}

static void one_upload_draws_many_viewports(void **state) {
    scene world = empty_stage();
    add_square(&world, 0, RED);
    report log = {0};
    pixel_renderer *renderer = pixel_renderer_open(&world, &log);
    pixel_target target = pixel_target_create(2, 1, 0);
    assert_true(pixel_renderer_draw(renderer, &world, (pixel_viewport){0, 0, 1, 1}, &log));
    world.materials[0].color = GREEN;
    assert_true(pixel_renderer_draw(renderer, &world, (pixel_viewport){1, 0, 1, 1}, &log));
    rgba pixels[2];
    glReadPixels(0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    assert_memory_equal(pixels, ((rgba[]){{255, 0, 0, 255}, {0, 255, 0, 255}}), sizeof pixels);

    for (int i = 0; i <= PIXEL_MAX_LIGHTS; i++) {
        arrput(world.lights, (scene_light){0});
    }
    assert_false(pixel_renderer_draw(renderer, &world, (pixel_viewport){0, 0, 1, 1}, &log));
    assert_contains(log.error, "257 lights");
    pixel_target_free(&target);
    pixel_renderer_close(renderer);
    report_free(&log);
    scene_free(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_are_filtered_and_wrap),
        cmocka_unit_test(texture_material_and_vertex_colours_multiply),
        cmocka_unit_test(holes_show_what_is_behind_and_lend_no_colour),
        cmocka_unit_test(a_cut_out_keeps_its_coverage_at_any_distance_and_cut_off),
        cmocka_unit_test(each_material_cuts_a_shared_texture_at_its_own_alpha),
        cmocka_unit_test(nearest_keeps_texels_crisp),
        cmocka_unit_test(emission_is_added_then_clamped_then_fogged),
        cmocka_unit_test(blended_layers_draw_from_far_to_near),
        cmocka_unit_test(sides_and_normals_follow_the_node),
        cmocka_unit_test(a_solid_s_inside_does_not_show_at_its_outline),
        cmocka_unit_test(any_size_of_scene_looks_the_same),
        cmocka_unit_test(near_and_far_things_both_keep_their_order),
        cmocka_unit_test(edges_are_smoothed),
        cmocka_unit_test(one_upload_draws_many_viewports),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
