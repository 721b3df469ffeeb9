// Times each lighting mode over a sphere, in a batch whose fixed costs are included.
//
// A normal outside every highlight costs much less than one inside, and one turned from a light
// much less than one that faces it. So the `worst` keys have every normal at the peak of each
// highlight.
#include <gtelight/gtelight.h>

#include "emulator/guest/guest.h"
#include "protocol.h"

enum { RADIUS = 1000, SHININESS = 32, WIDE_SHININESS = 4, GATHERED = 8 };

static gtl_vec3 positions[BENCH_REPEATS], normals[BENCH_REPEATS];
static gtl_color tints[BENCH_REPEATS], baked[BENCH_REPEATS], colors[BENCH_REPEATS];
static gtl_color highlights[BENCH_REPEATS];
static gtl_highlight_table table, wide_table;
static surface_timings timings;
static gtl_surface surface;
static gtl_gte gte;

// A spiral of evenly spread points.
static void make_sphere(void) {
    for (int i = 0; i < BENCH_REPEATS; i++) {
        int32_t y = (2 * i + 1 - BENCH_REPEATS) * GTL_ONE / BENCH_REPEATS, turn = i * 1565;
        int32_t ring = (int32_t)gtl_sqrt((uint32_t)(GTL_ONE * GTL_ONE - y * y));
        gtl_vec3 n = gtl_normalize(ring * gtl_cos(turn), y * GTL_ONE, ring * gtl_sin(turn));
        positions[i] =
            (gtl_vec3){(int16_t)(n.x * RADIUS / GTL_ONE), (int16_t)(n.y * RADIUS / GTL_ONE),
                       (int16_t)(n.z * RADIUS / GTL_ONE), 0};
        normals[i] = n;
        normals[i].pad = (int16_t)i;
        tints[i] = baked[i] = (gtl_color){(uint8_t)i, 128, 64, 0};
    }
}

static uint32_t time_batch(gtl_surface_def def, const gtl_surface_batch *batch) {
    gtl_surface_init(&gte, &surface, &def);
    guest_stopwatch_start();
    gtl_surface_light_batch(&gte, &surface, batch);
    return guest_stopwatch_cycles();
}

#define TIME_EACH(name, statement)                                                                 \
    guest_stopwatch_start();                                                                       \
    for (int i = 0; i < 16; i++) {                                                                 \
        statement;                                                                                 \
    }                                                                                              \
    timings.name = guest_stopwatch_cycles() * (BENCH_REPEATS / 16)

// A copy of `value` with one field changed.
#define WITH(value, field, to)                                                                     \
    __extension__({                                                                                \
        __auto_type changed = value;                                                               \
        changed.field = to;                                                                        \
        changed;                                                                                   \
    })

static const gtl_surface_batch plain = {BENCH_REPEATS, normals, positions, .colors = colors,
                                        .tint = {200, 150, 100, 0}};
static const gtl_light_rig ambient = {.ambient = {400, 400, 400}};
static const gtl_light_rig one = {{{{2365, -2365, -2365, 0}, {4096, 4096, 4096}}}, {400, 400, 400}};
static const gtl_light_rig three = {{{{2365, -2365, -2365, 0}, {3000, 2000, 1000}},
                                     {{-3547, 0, -2048, 0}, {500, 900, 1500}},
                                     {{0, 2896, -2896, 0}, {600, 1200, 600}}},
                                    {400, 400, 400}};

// Five radii from the sphere, all of which it reaches.
static const gtl_light_source near_light = {{2887, -2887, -2887},
                                            9000,
                                            {2365, -2365, -2365, 0},
                                            {4096, 3000, 2000},
                                            GTL_LAMP_POINT,
                                            0,
                                            31650,
                                            32642};

static const gtl_surface_def white = {
    .rig = &one,
    .specular = GTL_SPECULAR_BLINN,
    .table = &table,
    .specular_color = {255, 255, 255, 0},
    .to_eye = {0, 0, -GTL_ONE, 0},
    .eye = {0, 0, -5 * RADIUS},
};

static gtl_surface_def point_light(const gtl_light_source *source) {
    gtl_surface_def def = white;
    def.rig = &ambient;
    def.sources = source;
    def.source_count = 1;
    def.local_viewer = true;
    return def;
}

static void time_rigs(void) {
    const gtl_surface_def colored = WITH(white, rig, &three);
    const gtl_surface_def phong = WITH(white, specular, GTL_SPECULAR_PHONG);
    const gtl_surface_batch tinted = WITH(plain, tints, tints);
    const gtl_surface_batch apart = WITH(plain, highlights, highlights);
    const gtl_surface_batch single = WITH(plain, count, 1);
    timings.diffuse_cycles = time_batch(WITH(colored, specular, GTL_SPECULAR_NONE), &plain);
    timings.white_highlight_cycles = time_batch(white, &plain);
    timings.white_highlight_wide_cycles = time_batch(WITH(white, table, &wide_table), &plain);
    timings.white_highlight_tinted_cycles = time_batch(white, &tinted);
    timings.white_highlight_apart_cycles = time_batch(white, &apart);
    timings.three_highlights_cycles = time_batch(colored, &plain);
    timings.three_highlights_wide_cycles = time_batch(WITH(colored, table, &wide_table), &plain);
    timings.phong_highlight_cycles = time_batch(phong, &plain);
    timings.three_phong_highlights_cycles = time_batch(WITH(phong, rig, &three), &plain);
    timings.local_highlight_cycles = time_batch(WITH(white, local_viewer, true), &plain);
    timings.three_local_highlights_cycles = time_batch(WITH(colored, local_viewer, true), &plain);
    TIME_EACH(surface_init_cycles, gtl_surface_init(&gte, &surface, &colored));
    TIME_EACH(surface_init_white_cycles, gtl_surface_init(&gte, &surface, &white));
    TIME_EACH(white_highlight_batch_of_one_cycles,
              gtl_surface_light_batch(&gte, &surface, &single));
}

static void time_sources(void) {
    const gtl_light_source spot = WITH(near_light, type, GTL_LAMP_SPOT),
                           aside = WITH(near_light, range, 1500);
    const gtl_surface_def point = point_light(&near_light);
    const gtl_surface_def torch = WITH(point, specular, GTL_SPECULAR_NONE);
    const gtl_surface_batch single = WITH(plain, count, 1);
    gtl_surface_batch level = plain;
    level.tints = tints, level.baked = baked, level.anchored = true;
    timings.point_light_cycles = time_batch(point, &plain);
    timings.point_light_phong_cycles =
        time_batch(WITH(point, specular, GTL_SPECULAR_PHONG), &plain);
    timings.point_light_matte_cycles = time_batch(torch, &plain);
    timings.spot_light_cycles = time_batch(point_light(&spot), &plain);
    timings.torch_cycles = time_batch(torch, &level);
    timings.torch_out_of_range_cycles = time_batch(WITH(torch, sources, &aside), &level);
    timings.baked_cycles = time_batch(WITH(torch, source_count, 0), &level);
    timings.baked_and_rig_cycles = time_batch((gtl_surface_def){.rig = &three}, &level);
    TIME_EACH(surface_init_torch_cycles, gtl_surface_init(&gte, &surface, &torch));
    TIME_EACH(torch_batch_of_one_cycles, gtl_surface_light_batch(&gte, &surface, &single));
}

static void time_gathering(void) {
    gtl_light_source sources[GATHERED];
    gtl_light_rig rig;
    for (int i = 0; i < GATHERED; i++) {
        const gtl_vec3 *at = &positions[i * 31];
        sources[i] = WITH(near_light, position, ((gtl_point){4 * at->x, 3 * at->y, 5 * at->z}));
    }
    gtl_gather_def def = {
        .base = &one, .sources = sources, .source_count = GATHERED, .radius = RADIUS};
    TIME_EACH(gather_eight_cycles, gtl_light_rig_gather(&gte, &rig, &def));
    def.source_count = 1;
    TIME_EACH(gather_one_cycles, gtl_light_rig_gather(&gte, &rig, &def));
    def.base = &three;
    TIME_EACH(gather_full_rig_cycles, gtl_light_rig_gather(&gte, &rig, &def));
    def.base = &one, def.source_count = GATHERED, def.centre.x = 50000;
    TIME_EACH(gather_eight_out_of_range_cycles, gtl_light_rig_gather(&gte, &rig, &def));
}

static void time_worst_cases(void) {
    const gtl_light *light = &one.lights[0];
    const gtl_light_rig together = {{*light, *light, *light}, {0, 0, 0}};
    for (int i = 0; i < BENCH_REPEATS; i++) {
        positions[i] = (gtl_vec3){0, 0, 0, 0};
        normals[i] =
            gtl_normalize(light->to_light.x, light->to_light.y, light->to_light.z - GTL_ONE);
    }
    const gtl_surface_def point = point_light(&near_light);
    timings.white_highlight_worst_cycles = time_batch(white, &plain);
    timings.three_highlights_worst_cycles = time_batch(WITH(white, rig, &together), &plain);
    timings.point_light_worst_cycles = time_batch(point, &plain);
    timings.point_light_matte_worst_cycles =
        time_batch(WITH(point, specular, GTL_SPECULAR_NONE), &plain);
}

int main(void) {
    gtl_gte_init(&gte);
    gtl_highlight_table_init(&table, SHININESS);
    gtl_highlight_table_init(&wide_table, WIDE_SHININESS);
    make_sphere();
    time_rigs();
    time_sources();
    time_gathering();
    time_worst_cases();
    guest_finish(&timings, sizeof timings);
}
