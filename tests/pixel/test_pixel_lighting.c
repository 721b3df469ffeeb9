// The shader against the C functions, on the lesson's floor.
#include <gtelight/gtelight.h>

#include "scene/overrides.h"
#include "scene_file/read_scene.h"
#include "studio.h"

enum { WIDTH = 320, HEIGHT = 240, TOLERANCE = 2 };

static const rgba PLAIN_WOOD = {230, 153, 77, 255};

// Without the marker, and with one colour for the wood, as drivers filter in their own ways.
static scene lesson(void) {
    scene world;
    report log = {0};
    assert_true(read_scene(SOURCE_DIR "/examples/blinn-phong/scene.yaml", NULL, &world, &log));
    assert_null(log.warnings);
    for (ptrdiff_t i = 0; i < arrlen(world.nodes); i++) {
        if (arrlen(world.nodes[i].parts) &&
            world.materials[world.nodes[i].parts[0].material].unlit) {
            arrfree(world.nodes[i].parts);
        }
    }
    image *wood = &world.textures[0].picture;
    for (int i = 0; i < wood->width * wood->height; i++) {
        wood->pixels[i] = PLAIN_WOOD;
    }
    return world;
}

static const scene_material *floor_of(const scene *world) {
    const scene_node *node = world->nodes;
    while (!arrlen(node->parts)) {
        node++;
    }
    return &world->materials[node->parts[0].material];
}

static gtl_float3 expected_color(const scene *world, vec3s position, vec3s back) {
    const scene_material *material = floor_of(world);
    bool bare = world->settings.term == TERM_SPECULAR;
    gtl_lamp lamps[PIXEL_MAX_LIGHTS];
    for (ptrdiff_t i = 0; i < arrlen(world->lights); i++) {
        scene_light light = world->lights[i];
        lamps[i] = (gtl_lamp){(gtl_lamp_type)light.type,
                              to_float3(bare ? GLMS_VEC3_ONE : light.color),
                              to_float3(light.to_light),
                              to_float3(light.position),
                              light.range,
                              light.angle,
                              light.inner_angle};
    }
    gtl_lighting lighting = {
        to_float3(glms_vec3_scale(world->ambient, world->settings.term == TERM_ALL)),
        lamps,
        arrlenu(world->lights),
        world->settings.distant_viewer,
        to_float3(world->camera.eye),
        to_float3(back)};
    gtl_finish highlight = {world->settings.term == TERM_DIFFUSE ? GTL_SPECULAR_NONE
                                                                 : (gtl_specular)material->specular,
                            fmaxf(material->specular == SPECULAR_PHONG ? material->shininess.phong
                                                                       : material->shininess.blinn,
                                  1),
                            to_float3(bare ? GLMS_VEC3_ONE : material->specular_color)};
    vec3s wood =
        glms_vec3_scale((vec3s){{PLAIN_WOOD.r, PLAIN_WOOD.g, PLAIN_WOOD.b}}, bare ? 0 : 1 / 255.0f);
    gtl_surface_point point = {to_float3(position), {0, 1, 0}, to_float3(wood)};
    gtl_float3 color;
    gtl_shade(&lighting, &highlight, &point, 1, &color);
    return color;
}

static double difference_at(const scene *world, const image *picture, int x, int y, int *compared) {
    vec3s eye = world->camera.eye;
    vec3s back = glms_vec3_normalize(glms_vec3_sub(eye, world->camera.target));
    vec3s right = glms_vec3_crossn(GLMS_YUP, back), up = glms_vec3_cross(back, right);
    float step = tanf(glm_rad(world->camera.fov) / 2) / picture->height;
    vec3s ray =
        glms_vec3_muladds(right, (2 * x + 1 - picture->width) * step, glms_vec3_negate(back));
    ray = glms_vec3_muladds(up, (picture->height - 2 * y - 1) * step, ray);
    float depth = (-0.5f - eye.y) / ray.y;
    vec3s hit = glms_vec3_muladds(ray, depth, eye);
    if (!(depth > 0 && fmaxf(fabsf(hit.x), fabsf(hit.z)) < 9.9f)) {
        return 0;
    }
    ++*compared;
    gtl_float3 lit = expected_color(world, hit, back);
    vec3s color = glms_vec3_clamp((vec3s){{lit.x, lit.y, lit.z}}, 0, 1);
    const scene_fog *fog = &world->fog;
    if (fog->enabled && world->settings.term != TERM_SPECULAR) {
        color = glms_vec3_lerpc(color, fog->color, (depth - fog->near) / (fog->far - fog->near));
    }
    rgba pixel = picture->pixels[y * picture->width + x];
    return glms_vec3_max(glms_vec3_abs(
        glms_vec3_sub((vec3s){{pixel.r, pixel.g, pixel.b}}, glms_vec3_scale(color, 255))));
}

static double largest_of_all;

static void compare(const scene *world, int width, int height) {
    image picture = picture_of(world, width, height, PIXEL_ALIASED);
    double largest = 0;
    int compared = 0;
    for (int i = 0; i < width * height; i++) {
        largest = fmax(largest, difference_at(world, &picture, i % width, i / width, &compared));
    }
    image_free(&picture);
    largest_of_all = fmax(largest_of_all, largest);
    assert_true(compared > width * height / 4);
    assert_near(largest, 0, TOLERANCE);
}

static void the_lesson_has_the_chapters_numbers(void **state) {
    scene world = lesson();
    const scene_material *floor = floor_of(&world);
    assert_true(floor->specular == SPECULAR_BLINN && floor->shininess.blinn == 4 &&
                floor->shininess.phong == 1);
    gtl_float3 under_light = expected_color(&world, (vec3s){{0, -0.5f, 0}}, GLMS_ZUP);
    double half_angle = atan2(3, 0.5) / 2;
    assert_near(under_light.y, 0.6 * (0.05 + 0.5) + 0.5 * pow(cos(half_angle), 4), 1e-5);
    compare(&world, WIDTH, HEIGHT);
    scene_free(&world);
}

static void both_models_match_at_each_exponent(void **state) {
    const float exponents[] = {0, 1, 4, 8, 32, 128, 1000};
    scene world = lesson();
    for (size_t i = 0; i < 4 * COUNT_OF(exponents); i++) {
        scene_apply_overrides(
            &world, &(scene_overrides){.has_specular = true,
                                       .specular = i & 1 ? SPECULAR_PHONG : SPECULAR_BLINN,
                                       .has_term = true,
                                       .term = i & 2 ? TERM_SPECULAR : TERM_ALL,
                                       .has_shininess = true,
                                       .shininess = exponents[i / 4]});
        compare(&world, WIDTH, HEIGHT);
    }
    scene_free(&world);
}

static vec3s random_vector(random_state *random, float low, float high) {
    vec3s vector;
    for (int i = 0; i < 3; i++) {
        vector.raw[i] = glm_lerp(low, high, random_between(random, 0, 1000) / 1000.0f);
    }
    return vector;
}

static void many_lights_of_every_kind_match_in_fog(void **state) {
    random_state random = {16};
    scene world = lesson();
    world.camera.eye = (vec3s){{2, 3, 5}};
    world.fog = (scene_fog){true, 4, 14, {{0.1f, 0.2f, 0.4f}}};
    for (int round = 0; round < 12; round++) {
        int count = round ? 18 : PIXEL_MAX_LIGHTS;
        arrfree(world.lights);
        for (int i = 0; i < count; i++) {
            scene_light light = {.type = i % 3, .range = i % 2 * 7, .angle = 50, .inner_angle = 20};
            light.to_light = glms_vec3_normalize(
                glms_vec3_muladds(GLMS_YUP, 0.5f, random_vector(&random, -1, 1)));
            light.color = random_vector(&random, 0, 5.0f / count);
            light.position = glms_vec3_muladds(GLMS_YUP, 2, random_vector(&random, -3, 3));
            arrput(world.lights, light);
        }
        scene_apply_overrides(&world,
                              &(scene_overrides){true, true, true, true,
                                                 round % 2 ? SPECULAR_PHONG : SPECULAR_BLINN, 24,
                                                 round / 2 % 2, round / 4});
        compare(&world, 96, 72);
    }
    scene_free(&world);
}

static void edge_cases_match(void **state) {
    scene world = lesson();
    scene_light point = world.lights[0];
    world.camera.eye =
        (vec3s){{0, -0.25f, 3}}; // looking up, so that the distant eye is under the floor
    world.settings.distant_viewer = true;
    vec3s ahead = glms_vec3_normalize(glms_vec3_negate(world.camera.eye));
    world.lights[0] = (scene_light){LIGHT_DIRECTIONAL, ahead, .color = point.color};
    point.position.y = -0.5f;
    arrput(world.lights, point);
    for (int exponent = 0; exponent < 2; exponent++) {
        scene_set_shininess(&world, exponent);
        compare(&world, WIDTH, HEIGHT);
    }
    scene_free(&world);
}

static void tiles_join_without_a_seam(void **state) {
    scene world = lesson();
    world.camera.eye = (vec3s){{1, 4, 2}};
    compare(&world, 2100, 200);
    compare(&world, 150, 1100);
    scene_free(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lesson_has_the_chapters_numbers),
        cmocka_unit_test(both_models_match_at_each_exponent),
        cmocka_unit_test(many_lights_of_every_kind_match_in_fog),
        cmocka_unit_test(edge_cases_match),
        cmocka_unit_test(tiles_join_without_a_seam),
    };
    int failures = cmocka_run_group_tests(tests, open_studio, close_studio);
    print_message("The largest difference was %.2f/255.\n", largest_of_all);
    return failures;
}
