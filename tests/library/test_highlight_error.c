// Each lighting mode against the float models, over a sphere of normals and seeded lights. It
// prints the largest errors, in 255ths.
#include "library/float_lights.h"
#include "library/random_surface.h"
#include "support/support.h"

enum { SCENES = 120, VERTICES = 400, MOST_LAMPS = 3 + GTL_SURFACE_MAX_SOURCES };

typedef struct mode {
    const char *name;
    int rig_lights, source_count;
    gtl_lamp_type source_type;
    bool local_viewer;
    bool backlit; // the first light is nearly opposite the eye
} mode;

typedef struct scene {
    gtl_light_rig rig;
    gtl_light_source sources[GTL_SURFACE_MAX_SOURCES];
    gtl_surface_def def;
    gtl_lamp lamps[MOST_LAMPS];
    gtl_lighting lighting;
    gtl_finish finish;
    int32_t size;
} scene;

static void make_scene(scene *s, random_state *random, const mode *how) {
    s->size = 30000 >> random_between(random, 0, 7);
    s->rig = random_rig_of(random, how->rig_lights);
    size_t count = 0;
    for (int i = 0; i < how->rig_lights; i++) {
        s->lamps[count++] = (gtl_lamp){.color = float_strength(s->rig.lights[i].color),
                                       .to_light = float_unit(s->rig.lights[i].to_light)};
    }
    for (int i = 0; i < how->source_count; i++) {
        s->sources[i] = random_source(random, how->source_type, s->size);
        random_light_color(random, GTL_ONE / how->source_count, s->sources[i].color);
        s->lamps[count++] = float_lamp(&s->sources[i]);
    }
    gtl_color shine = gtl_color_from_word(random_word(random) | 0xC0C0C0);
    s->def = (gtl_surface_def){.rig = &s->rig,
                               .sources = s->sources,
                               .source_count = how->source_count,
                               .specular_color = shine,
                               .local_viewer = how->local_viewer,
                               .to_eye = random_unit(random)};
    s->def.eye = random_offset(random, 4 * s->size);
    if (how->backlit) {
        put_eye_opposite_light(random, &s->def, s->size);
    }
    const int32_t *ambient = s->rig.ambient;
    s->lighting = (gtl_lighting){
        float_strength((int16_t[]){(int16_t)ambient[0], (int16_t)ambient[1], (int16_t)ambient[2]}),
        s->lamps,
        count,
        !how->local_viewer,
        float_point(s->def.eye),
        float_unit(s->def.to_eye)};
    s->finish.color = (gtl_float3){shine.r, shine.g, shine.b};
}

static gtl_float3 eye_from(const scene *s, gtl_float3 at) {
    gtl_float3 eye = s->lighting.eye;
    return s->def.local_viewer
               ? gtl_unit_vector((gtl_float3){eye.x - at.x, eye.y - at.y, eye.z - at.z})
               : s->lighting.to_eye;
}

// Half are anywhere, and half are about a highlight, which few normals would otherwise be.
static gtl_vec3 make_normal(const scene *s, random_state *random, gtl_float3 at) {
    if (random_word(random) % 2 || !s->lighting.lamp_count) {
        return random_unit(random);
    }
    gtl_ray ray = gtl_lamp_ray(&s->lamps[random_word(random) % s->lighting.lamp_count], at);
    gtl_float3 half = gtl_half_vector(ray.to_light, eye_from(s, at));
    gtl_point aside = random_offset(random, (int32_t)(2e6 / sqrtf(s->finish.shininess)));
    return gtl_normalize((int32_t)(half.x * 1e6) + aside.x, (int32_t)(half.y * 1e6) + aside.y,
                         (int32_t)(half.z * 1e6) + aside.z);
}

// Within the gate, a highlight may be anything from zero to its ungated value.
static void expected_range(const scene *s, const gtl_surface_point *point, float low[3],
                           float high[3]) {
    gtl_float3 color, eye = eye_from(s, point->position), n = point->normal;
    gtl_shade(&s->lighting, &s->finish, point, 1, &color);
    low[0] = high[0] = color.x, low[1] = high[1] = color.y, low[2] = high[2] = color.z;
    for (size_t i = 0; i < s->lighting.lamp_count && s->finish.model; i++) {
        gtl_ray ray = gtl_lamp_ray(&s->lamps[i], point->position);
        float gate = 32 * gtl_diffuse_term(n, ray.to_light), power = s->finish.shininess;
        if (gate > 0 && gate < 1) {
            gtl_float3 half = gtl_half_vector(ray.to_light, eye);
            float term = ray.strength * (s->finish.model == GTL_SPECULAR_PHONG
                                             ? gtl_phong_term(n, ray.to_light, eye, power)
                                             : gtl_blinn_term(n, ray.to_light, half, power));
            gtl_float3 light = s->lamps[i].color, shine = s->finish.color;
            const float full[3] = {light.x * shine.x, light.y * shine.y, light.z * shine.z};
            for (int c = 0; c < 3; c++) {
                low[c] -= full[c] * term;
                high[c] += full[c] * term * (1 / gate - 1);
            }
        }
    }
}

// The float models' highlight ends abruptly where |L + V| is 1/10,000. This near to that, their own
// rounding decides whether there is one.
static bool is_on_the_cut_off(const scene *s, gtl_float3 at) {
    gtl_float3 eye = eye_from(s, at);
    for (size_t i = 0; i < s->lighting.lamp_count && s->finish.model == GTL_SPECULAR_BLINN; i++) {
        gtl_float3 light = gtl_lamp_ray(&s->lamps[i], at).to_light;
        float sum = hypotf(hypotf(light.x + eye.x, light.y + eye.y), light.z + eye.z);
        if (fabsf(sum - 1e-4f) < 2e-7f) {
            return true;
        }
    }
    return false;
}

static double largest_error(const mode *how, gtl_specular model, float shininess) {
    random_state random = {(uint32_t)shininess * 7919 + model};
    gtl_highlight_table table;
    gtl_gte gte;
    double largest = 0;
    gtl_gte_init(&gte);
    gtl_highlight_table_init_fixed(&table, (int32_t)(shininess * GTL_ONE));
    for (int turn = 0; turn < SCENES; turn++) {
        scene s;
        make_scene(&s, &random, how);
        s.def.specular = s.finish.model = model;
        s.def.table = &table;
        s.finish.shininess = shininess;
        const int32_t spread = how->backlit ? s.size >> random_between(&random, 0, 12) : s.size;
        gtl_vec3 positions[VERTICES], normals[VERTICES];
        gtl_color colors[VERTICES], tint = gtl_color_from_word(random_word(&random));
        gtl_surface_point points[VERTICES];
        for (int i = 0; i < VERTICES; i++) {
            positions[i] = random_position(&random, spread + 1);
            gtl_float3 at = {positions[i].x, positions[i].y, positions[i].z};
            normals[i] = make_normal(&s, &random, at);
            points[i] = (gtl_surface_point){at, float_unit(normals[i]), {tint.r, tint.g, tint.b}};
        }
        gtl_surface surface;
        gtl_surface_init(&gte, &surface, &s.def);
        gtl_surface_light_batch(
            &gte, &surface,
            &(gtl_surface_batch){VERTICES, normals, positions, .colors = colors, .tint = tint});
        for (int i = 0; i < VERTICES; i++) {
            if (is_on_the_cut_off(&s, points[i].position)) {
                continue;
            }
            const double got[3] = {colors[i].r, colors[i].g, colors[i].b};
            float low[3], high[3];
            expected_range(&s, &points[i], low, high);
            for (int c = 0; c < 3; c++) {
                largest = fmax(largest, fmax(fminf(low[c], 255) - got[c], got[c] - high[c]));
            }
        }
    }
    return largest;
}

static void within_bounds(void **state) {
    static const float shininesses[] = {1, 2.5f, 4, 11, 32, 77, 128};
    const mode *how = *state;
    double matte = largest_error(how, GTL_SPECULAR_NONE, 1);
    bool within = matte <= 3;
    print_message("no highlight %.1f\n", matte);
    for (gtl_specular model = GTL_SPECULAR_PHONG; model <= GTL_SPECULAR_BLINN; model++) {
        print_message("%-12s", model == GTL_SPECULAR_PHONG ? "Phong" : "Blinn-Phong");
        for (size_t i = 0; i < sizeof shininesses / sizeof *shininesses; i++) {
            double error = largest_error(how, model, shininesses[i]);
            print_message(" %.1f at %g,", error, shininesses[i]);
            within &= error <= (shininesses[i] <= 32 ? 3 : 5);
        }
        print_message("\n");
    }
    assert_true(within);
}

int main(void) {
    static mode modes[] = {
        {"one light, distant viewer", 1, .local_viewer = false},
        {"three lights, distant viewer", 3, .local_viewer = false},
        {"one light, local viewer", 1, .local_viewer = true},
        {"three lights, local viewer", 3, .local_viewer = true},
        {"directional source", 0, 1, GTL_LAMP_DIRECTIONAL, .local_viewer = false},
        {"point light, distant viewer", 0, 1, GTL_LAMP_POINT, .local_viewer = false},
        {"point light, local viewer", 0, 1, GTL_LAMP_POINT, .local_viewer = true},
        {"spot light, local viewer", 0, 1, GTL_LAMP_SPOT, .local_viewer = true},
        {"two point lights, local viewer", 0, 2, GTL_LAMP_POINT, .local_viewer = true},
        {"backlit by one light, distant viewer", 1, .backlit = true},
        {"backlit by one light, local viewer", 1, .local_viewer = true, .backlit = true},
        {"backlit by a directional source", 0, 1, GTL_LAMP_DIRECTIONAL, false, true},
        {"backlit by a point light, distant viewer", 0, 1, GTL_LAMP_POINT, false, true},
        {"backlit by a point light, local viewer", 0, 1, GTL_LAMP_POINT, true, true},
        {"backlit by a spot light, local viewer", 0, 1, GTL_LAMP_SPOT, true, true},
    };
    struct CMUnitTest tests[sizeof modes / sizeof *modes];
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        tests[i] = (struct CMUnitTest){modes[i].name, within_bounds, .initial_state = &modes[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
