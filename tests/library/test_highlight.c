// What a surface's batch promises besides accuracy, and its results for bad input.
#include <math.h>

#include "library/random_surface.h"
#include "support/support.h"

enum { AMBIENT = 400, AMBIENT_ON_WHITE = 255 * AMBIENT / GTL_ONE, COUNT = 230 };

static const gtl_color white = {255, 255, 255, 0};
static const gtl_vec3 origin, up = {0, -GTL_ONE, 0, 0}, down = {0, GTL_ONE, 0, 0};
static const gtl_light_rig ambient = {.ambient = {AMBIENT, AMBIENT, AMBIENT}};
static const gtl_light_source lamp = {
    {0, -100, 0}, .color = {2048, 2048, 2048}, .type = GTL_LAMP_POINT};
static gtl_highlight_table table;
static gtl_gte gte;

typedef struct lit {
    gtl_color color, highlight;
} lit;

static int set_up(void **state) {
    gtl_gte_init(&gte);
    gtl_highlight_table_init(&table, 2);
    return 0;
}

static gtl_surface_def shiny(const gtl_light_rig *rig, const gtl_light_source *source) {
    return (gtl_surface_def){rig,    source, source != NULL, GTL_SPECULAR_BLINN,
                             &table, white,  .to_eye = up};
}

static lit light(const gtl_surface_def *def, gtl_vec3 position, gtl_vec3 normal) {
    gtl_surface surface;
    lit result;
    gtl_surface_init(&gte, &surface, def);
    result.color = gtl_surface_light(&gte, &surface, &position, &normal, white, &result.highlight);
    return result;
}

static void assert_unlit(lit result) {
    assert_int_equal(gtl_color_word(result.color), AMBIENT_ON_WHITE * 0x010101);
    assert_int_equal(gtl_color_word(result.highlight), 0);
}

static void a_source_on_the_vertex_gives_nothing(void **state) {
    gtl_surface_def def = shiny(&ambient, &lamp);
    assert_unlit(light(&def, (gtl_vec3){0, -100, 0, 0}, up));
    assert_near(light(&def, (gtl_vec3){0, -99, 0, 0}, up).color.r, AMBIENT_ON_WHITE + 127.5, 1);
}

static void a_zero_normal_gets_the_ambient_light(void **state) {
    gtl_light_rig rig = ambient;
    rig.lights[0] = (gtl_light){up, {GTL_ONE, GTL_ONE, GTL_ONE}};
    gtl_surface_def def = shiny(&rig, &lamp);
    for (int i = 0; i < 4; i++) {
        def.specular = i % 2 ? GTL_SPECULAR_PHONG : GTL_SPECULAR_BLINN;
        def.local_viewer = i / 2;
        def.eye.y = -50;
        assert_unlit(light(&def, origin, origin));
    }
}

static void a_range_of_zero_does_not_fade_and_any_other_ends(void **state) {
    for (int32_t distance = 1; distance <= 1 << 29; distance *= 2) {
        gtl_light_source source = lamp;
        gtl_surface_def def = shiny(&ambient, &source);
        source.position.y = -distance;
        assert_near(light(&def, origin, up).highlight.r, 127.5, 1);
        source.range = 2 * distance;
        assert_near(light(&def, origin, up).highlight.r, 127.5 * 9 / 16, 1);
        source.range = distance;
        assert_unlit(light(&def, origin, up));
        source.range = INT32_MAX;
        assert_near(light(&def, origin, up).highlight.r,
                    127.5 * pow(1 - pow(distance / 0x1p31, 2), 2), 1);
    }
}

static void an_eye_on_the_vertex_or_opposite_the_light_sees_no_highlight(void **state) {
    const gtl_light_rig rig = {.lights = {{up, {GTL_ONE, GTL_ONE, GTL_ONE}}}};
    gtl_surface_def def = shiny(&rig, &lamp);
    def.to_eye = down;
    assert_int_equal(light(&def, origin, up).highlight.r, 0);
    def.to_eye = origin;
    assert_int_equal(light(&def, origin, up).highlight.r, 0);
    def.local_viewer = true;
    assert_int_equal(light(&def, origin, up).highlight.r, 0);
    def.eye.y = 77;
    assert_int_equal(light(&def, origin, up).highlight.r, 0);
}

// Directions of unequal length, whose rounding leaves a sum that is not quite zero.
static void a_light_exactly_opposite_the_eye_has_no_half_vector(void **state) {
    random_state random = {4};
    for (int turn = 0; turn < 3000; turn++) {
        const gtl_vec3 way = random_unit(&random), normal = random_unit(&random);
        const int x = way.x / 16, y = way.y / 16, z = way.z / 16;
        const gtl_vec3 to_light = {(int16_t)(16 * x), (int16_t)(16 * y), (int16_t)(16 * z), 0};
        const gtl_light_rig rig = {.lights = {{to_light, {GTL_ONE, GTL_ONE, GTL_ONE}}}};
        gtl_light_source source = lamp;
        source.position = (gtl_point){7 * x, 7 * y, 7 * z};
        gtl_surface_def def = shiny(&rig, &source);
        def.local_viewer = true;
        def.eye = (gtl_point){-turn * x, -turn * y, -turn * z};
        assert_int_equal(light(&def, origin, normal).highlight.r, 0);
    }
    const gtl_light_rig rig = {.lights = {{up, {GTL_ONE, GTL_ONE, GTL_ONE}}}};
    gtl_surface_def def = shiny(&rig, NULL);
    for (def.to_eye = down; def.to_eye.y > GTL_ONE - 3; def.to_eye.y--) {
        assert_int_equal(light(&def, origin, up).highlight.r, 0);
    }
}

// These offsets keep 11 bits, and L + V is about the shortest that is made from them.
static void a_far_lamp_and_eye_keep_their_half_vector(void **state) {
    const gtl_vec3 position = {17000, 0, 17000, 0}, n = gtl_normalize(0, -1000, 178);
    gtl_light_source source = {.color = {GTL_ONE, GTL_ONE, GTL_ONE}, .type = GTL_LAMP_POINT};
    gtl_surface_def def = shiny(NULL, &source);
    def.local_viewer = true;
    gtl_highlight_table_init(&table, 32);
    for (int aside = 0; aside < 16; aside++) {
        source.position = (gtl_point){33500, -2100, 17000 + aside};
        def.eye = (gtl_point){500, 0, 17000 + aside};
        double to_lamp = sqrt(16500 * 16500 + 2100 * 2100 + aside * aside);
        double x = 16500 / to_lamp - 16500 / hypot(16500, aside), y = -2100 / to_lamp;
        double z = aside / to_lamp + aside / hypot(16500, aside);
        double cosine = (n.y * y + n.z * z) / hypot(n.y, n.z) / hypot(hypot(x, y), z);
        assert_near(light(&def, position, n).highlight.r, 255 * pow(cosine, 32), 3);
    }
}

static void the_brightest_ambient_light_does_not_wrap(void **state) {
    const gtl_light_rig rig = {{{up, {GTL_ONE, GTL_ONE, -GTL_ONE}}}, {INT32_MAX, 0, INT32_MIN}};
    const gtl_surface_def def = {.rig = &rig};
    assert_int_equal(gtl_color_word(light(&def, origin, up).color), 0xFFFF);
}

static void shininess_clamps(void **state) {
    const int32_t pairs[][2] = {{0, 1}, {-5, 1}, {INT32_MIN, 1}, {129, 128}, {INT32_MAX, 128}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        gtl_highlight_table given, clamped;
        gtl_highlight_table_init(&given, pairs[i][0]);
        gtl_highlight_table_init_fixed(&clamped, pairs[i][1] * GTL_ONE);
        assert_memory_equal(&given, &clamped, sizeof given);
    }
}

static void every_shininess_follows_its_power(void **state) {
    const gtl_light_rig rig = {.lights = {{up, {GTL_ONE, GTL_ONE, GTL_ONE}}}};
    gtl_surface_def def = shiny(&rig, NULL);
    for (int shininess = 1; shininess <= GTL_MAX_SHININESS; shininess++) {
        gtl_highlight_table_init(&table, shininess);
        for (int angle = 0; angle < 1000; angle += 3) {
            gtl_vec3 normal = {gtl_sin(angle), (int16_t)-gtl_cos(angle), 0, 0};
            double cosine = -normal.y / hypot(normal.x, normal.y);
            assert_near(light(&def, origin, normal).highlight.g, 255 * pow(cosine, shininess), 1);
        }
    }
}

static void over_bright_light_saturates(void **state) {
    const gtl_light blaze = {up, {INT16_MAX, INT16_MAX, 0}};
    const gtl_light_rig rig = {{blaze, blaze, blaze}, {1 << 20, 0, 0}};
    const gtl_light_source torch = {lamp.position, .color = {INT16_MAX, INT16_MAX, -GTL_ONE},
                                    .type = GTL_LAMP_POINT};
    const gtl_light_source sources[] = {torch, torch, torch, torch};
    gtl_surface_def def = shiny(&rig, sources);
    def.source_count = 4;
    lit result = light(&def, origin, up);
    assert_int_equal(gtl_color_word(result.color), 0xFFFF);
    assert_int_equal(gtl_color_word(result.highlight), 0xFFFF);
}

static void a_light_behind_the_surface_leaves_no_highlight(void **state) {
    random_state random = {3};
    int behind = 0;
    gtl_highlight_table_init(&table, 1);
    for (int turn = 0; turn < 60000; turn++) {
        gtl_light_rig rig = random_rig_of(&random, 1);
        gtl_vec3 l = rig.lights[0].to_light, n = gtl_vec3_cross(l, random_unit(&random));
        n = gtl_normalize(n.x, n.y, n.z); // edge-on, to one side or the other by its rounding
        gtl_light_source source = lamp;
        source.position = (gtl_point){l.x * 9, l.y * 9, l.z * 9};
        gtl_surface_def def = shiny(&rig, &source);
        def.specular = turn % 2 ? GTL_SPECULAR_PHONG : GTL_SPECULAR_BLINN;
        def.to_eye = random_unit(&random);
        if (n.x * l.x + n.y * l.y + n.z * l.z <= 0) {
            assert_int_equal(gtl_color_word(light(&def, origin, n).highlight), 0);
            behind++;
        }
    }
    assert_true(behind > 10000);
}

static void baked_light_joins_the_ambient(void **state) {
    const gtl_color baked = {128, 64, 255, 0};
    gtl_color color;
    gtl_surface surface;
    gtl_surface_init(&gte, &surface, &(gtl_surface_def){.rig = &ambient});
    gtl_surface_light_batch(&gte, &surface,
                            &(gtl_surface_batch){1, &up, .baked = &baked, .colors = &color,
                                                 .tint = {100, 100, 200, 0x34}});
    assert_int_equal(gtl_color_word(color), 0x34FF0000 | 59 << 8 | 109);
}

static void every_form_of_batch_equals_single_vertices(void **state) {
    static gtl_vec3 positions[COUNT], normals[COUNT];
    static gtl_color tints[COUNT], colors[COUNT], highlights[COUNT], together[COUNT];
    random_state random = {5};
    for (int turn = 0; turn < 64; turn++) {
        const bool anchored = turn & 1;
        const gtl_light_rig rig = random_rig_of(&random, turn / 2 % 4);
        gtl_light_source sources[3];
        for (int i = 0; i < 3; i++) {
            sources[i] = random_source(&random, (gtl_lamp_type)i, 900);
        }
        for (int i = 0; i < COUNT; i++) {
            positions[i] = random_position(&random, 900);
            normals[i] = random_unit(&random);
            normals[i].pad = (int16_t)random_between(&random, 0, COUNT - 1);
            tints[i] = colors[i] = gtl_color_from_word(random_word(&random));
        }
        gtl_surface_def def = shiny(&rig, sources);
        gtl_surface three, last_two;
        def.local_viewer = turn & 8, def.source_count = 3;
        gtl_surface_init(&gte, &three, &def);
        def.sources++, def.source_count--;
        gtl_surface_init(&gte, &last_two, &def);

        gtl_surface_batch batch = {COUNT,
                                   normals,
                                   positions,
                                   colors,
                                   NULL,
                                   colors,
                                   highlights,
                                   .skipped_sources = 1,
                                   .anchored = anchored};
        gtl_surface_light_batch(&gte, &three, &batch);
        batch.tints = tints, batch.colors = together, batch.highlights = NULL;
        gtl_surface_light_batch(&gte, &three, &batch);
        for (int i = 0; i < COUNT; i++) {
            gtl_color glint, color = gtl_surface_light(&gte, &last_two,
                                                       &positions[anchored ? normals[i].pad : i],
                                                       &normals[i], tints[i], &glint);
            assert_int_equal(gtl_color_word(colors[i]), gtl_color_word(color));
            assert_int_equal(gtl_color_word(highlights[i]), gtl_color_word(glint));
            assert_int_equal(together[i].g, fmin(color.g + glint.g, 255));
            assert_int_equal(together[i].code, tints[i].code);
            assert_int_equal(glint.code, 0);
        }
    }
}

static void sources_in_range_are_those_that_touch_the_sphere(void **state) {
    gtl_light_source sources[] = {lamp, lamp, lamp};
    sources[0].position = sources[1].position = (gtl_point){300, 0, 400};
    sources[0].range = 400, sources[1].range = 401;
    gtl_surface surface;
    gtl_surface_init(&gte, &surface, &(gtl_surface_def){.sources = sources, .source_count = 3});
    assert_int_equal(gtl_surface_sources_in_range(&surface, (gtl_point){0, 0, 0}, 100), 6);
}

static void a_table_of_noise_is_safe(void **state) {
    random_state random = {9};
    for (int turn = 0; turn < 3000; turn++) {
        for (size_t i = 0; i < sizeof table; i++) {
            ((uint8_t *)&table)[i] = (uint8_t)random_word(&random);
        }
        table.shift %= 12;
        const gtl_light_rig rig = random_rig_of(&random, 3);
        gtl_surface_def def = shiny(&rig, &lamp), matte = def;
        matte.table = NULL;
        gtl_vec3 normal = random_unit(&random);
        assert_int_equal(gtl_color_word(light(&def, origin, normal).color),
                         gtl_color_word(light(&matte, origin, normal).color));
    }
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        TEST(a_source_on_the_vertex_gives_nothing),
        TEST(a_zero_normal_gets_the_ambient_light),
        TEST(a_range_of_zero_does_not_fade_and_any_other_ends),
        TEST(an_eye_on_the_vertex_or_opposite_the_light_sees_no_highlight),
        TEST(a_light_exactly_opposite_the_eye_has_no_half_vector),
        TEST(a_far_lamp_and_eye_keep_their_half_vector),
        TEST(the_brightest_ambient_light_does_not_wrap),
        TEST(shininess_clamps),
        TEST(every_shininess_follows_its_power),
        TEST(over_bright_light_saturates),
        TEST(a_light_behind_the_surface_leaves_no_highlight),
        TEST(baked_light_joins_the_ambient),
        TEST(every_form_of_batch_equals_single_vertices),
        TEST(sources_in_range_are_those_that_touch_the_sphere),
        TEST(a_table_of_noise_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
