// Prepares a surface: all that need not be done for each vertex.
#include <gtelight/highlight.h>

#include "light/highlight/half_vector.h"
#include "light/inverse_root.h"
#include "light/reach.h"
#include "light/rig_registers.h"

// A table's `cosine`, below which it holds no highlight, has this scale.
enum { TABLE_COSINE_ONE = 1024 };

typedef struct rgb {
    uint32_t red, green, blue;
} rgb;

static rgb positive(const int16_t color[3]) {
    return (rgb){(uint32_t)max_i32(color[0], 0), (uint32_t)max_i32(color[1], 0),
                 (uint32_t)max_i32(color[2], 0)};
}

static bool is_lit(rgb color) {
    return color.red | color.green | color.blue;
}

// In sixteenths of a colour's step.
static rgb glint_color(rgb light, gtl_color specular) {
    return (rgb){light.red * specular.r >> 8, light.green * specular.g >> 8,
                 light.blue * specular.b >> 8};
}

static uint32_t length_squared(gtl_gte *gte, gtl_point v) {
    load_ir(gte, v.x, v.y, v.z);
    return ir_squared(gte);
}

static gtl_point widened(const gtl_vec3 *vector) {
    gtl_vec3_words words = gtl_vec3_to_words(vector);
    return (gtl_point){low_half(words.xy), high_half(words.xy), low_half(words.z)};
}

// Of L + V with 25 fraction bits. V is first made exactly as long as L: where the two nearly
// cancel, the rounding of their lengths would turn the sum.
static direction half_vector(gtl_gte *gte, gtl_point light, gtl_point eye, uint32_t eye_squared) {
    int32_t excess = saturate_i16((int32_t)(length_squared(gte, light) - eye_squared));
    gtl_point more = scaled_triple(gte, eye.x, eye.y, eye.z, excess);
    return direction_of(gte, (light.x + eye.x) * 0x2000 + more.x,
                        (light.y + eye.y) * 0x2000 + more.y, (light.z + eye.z) * 0x2000 + more.z);
}

// A row whose product with a normal reaches 128 wherever the normal is within the cone. That is
// the least that ORGB shows, so one read of it tests three cones.
ALWAYS_INLINE gtl_point cone_row(gtl_gte *gte, direction axis, int32_t cosine) {
    int32_t length = 129 * TABLE_COSINE_ONE / max_i32(cosine, 5) + 1;
    gtl_point row = scaled_triple(gte, axis.x >> 3, axis.y >> 3, axis.z >> 3, length);
    return (gtl_point){(row.x + 2) >> 2, (row.y + 2) >> 2, (row.z + 2) >> 2};
}

// Phong's highlight lies where sin^2 of the angle from H is below x = (2 - 2 cos) / |L + V|^2, and
// sqrt(1 - x) is at least 1 - x / 2 - x^2 / 2. Past x = 1, only the gate bounds it.
static gtl_point phong_cone_row(gtl_gte *gte, direction half, gtl_point light, int32_t cosine) {
    int32_t sum = (int32_t)(half.length >> 15), sum_squared = sum * sum >> 10;
    int32_t widest = 2 * (TABLE_COSINE_ONE - cosine);
    if (half.length >> 27 || widest >= sum_squared) {
        return (gtl_point){light.x * 7, light.y * 7, light.z * 7};
    }
    int32_t x = widest * TABLE_COSINE_ONE / sum_squared + 1;
    return cone_row(gte, half, TABLE_COSINE_ONE - 1 - (x + (x * x >> 10)) / 2);
}

typedef int16_t __attribute__((may_alias)) aliased_half;

static void prepare_glints(gtl_gte *gte, gtl_surface *surface, const gtl_surface_def *def) {
    const gtl_point eye = widened(&def->to_eye);
    const uint32_t eye_squared = length_squared(gte, eye);
    const int32_t cosine = min_i32(def->table->cosine, TABLE_COSINE_ONE);
    const gtl_light *next = def->rig->lights;
    aliased_half *cone = (aliased_half *)surface->cones;
    store_words(surface->cones, (matrix_words){0, 0, 0, 0, 0});
    for (int i = 0; i < 3 && eye_squared; i++, next++, cone += 3) {
        rgb color = positive(next->color);
        if (!is_lit(color)) {
            continue;
        }
        color = glint_color(color, def->specular_color);
        gtl_point light = widened(&next->to_light), row, target;
        direction half = half_vector(gte, light, eye, eye_squared);
        if (def->specular == GTL_SPECULAR_PHONG) {
            row = phong_cone_row(gte, half, light, cosine);
            target =
                (gtl_point){-2 * (light.x + eye.x), -2 * (light.y + eye.y), -2 * (light.z + eye.z)};
        } else if (half.length < SHORTEST_SUM(25)) {
            continue;
        } else {
            row = cone_row(gte, half, cosine);
            target = (gtl_point){unit_element(half.x), unit_element(half.y), unit_element(half.z)};
        }
        cone[0] = (int16_t)row.x, cone[1] = (int16_t)row.y, cone[2] = (int16_t)row.z;
        surface->glints[i] = (gtl_surface_glint){paired((uint32_t)target.x, (uint32_t)target.y),
                                                 paired((uint32_t)target.z, color.blue),
                                                 paired(color.red, color.green)};
        surface->flags |= SURFACE_GLINTS;
    }
}

// Halving brings a direction of any length within NEAR.
static void aim_origin(gtl_surface_origin *origin, gtl_vec3 toward) {
    int32_t x = toward.x, y = toward.y, z = toward.z;
    if ((uint32_t)((x + NEAR) | (y + NEAR) | (z + NEAR)) >= 2 * NEAR) {
        x >>= 1, y >>= 1, z >>= 1;
    }
    *origin = (gtl_surface_origin){{x, y, z}, 0, 1};
}

// Returns the largest of its coordinates. `far_shift` brings any vertex's offset within NEAR.
static uint32_t place_origin(gtl_gte *gte, gtl_surface_origin *origin, const gtl_point *at) {
    int32_t x = within_world(at->x), y = within_world(at->y), z = within_world(at->z);
    uint32_t largest = (uint32_t)max_i32(max_i32((int32_t)magnitude(x), (int32_t)magnitude(y)),
                                         (int32_t)magnitude(z));
    *origin = (gtl_surface_origin){{x, y, z}, ~0u, 18 - leading_zeros(gte, largest + 0x8000)};
    return largest;
}

// A scale takes a squared distance to its part of the squared range, with 14 fraction bits, in a
// product's high word. This one is for distances shifted right by `shift`, given that for a range
// which has been shifted left by `zeros` to fill a word, times 2^44.
static uint32_t range_scale(uint32_t filled_scale, int32_t zeros, int32_t shift) {
    int32_t down = 2 * (22 - zeros - shift);
    return down < 32 ? filled_scale >> down : 0;
}

static void prepare_range(gtl_gte *gte, gtl_surface_lamp *lamp, uint32_t range) {
    range = range > INT32_MAX ? INT32_MAX : range;
    int32_t zeros = (int32_t)leading_zeros(gte, range), shift = 0;
    uint32_t inverse = UINT32_MAX / (range << zeros >> 15);
    uint32_t filled_scale = inverse * inverse >> 4;
    if (range < NEAR) {
        shift = 18 - zeros;
        lamp->box = range;
        lamp->square_shift = (uint32_t)(-2 * shift);
        lamp->origin.far_shift = 0;
    } else {
        lamp->far_scale = range_scale(filled_scale, zeros, (int32_t)lamp->origin.far_shift);
    }
    lamp->near_scale = range_scale(filled_scale, zeros, shift);
}

static void prepare_cone(gtl_gte *gte, gtl_surface_lamp *lamp, const gtl_light_source *spot) {
    direction axis = direction_of(gte, spot->to_light.x, spot->to_light.y, spot->to_light.z);
    lamp->flags |= LAMP_SPOT;
    lamp->axis_xy = gtl_pair_word(saturate_i16((axis.x + 2) >> 2), saturate_i16((axis.y + 2) >> 2));
    lamp->axis_z_cos_outer = gtl_pair_word(saturate_i16((axis.z + 2) >> 2), spot->cos_outer);
    lamp->cone_slope = (1u << 29) / (uint32_t)max_i32(spot->cos_inner - spot->cos_outer, 1);
}

// All but its origin, as a light that does not fade. Returns whether it gives any light.
static bool prepare_lamp(gtl_surface_lamp *lamp, rgb diffuse, rgb glint, uint32_t surface_flags) {
    lamp->flags = (is_lit(diffuse) ? LAMP_DIFFUSE : 0) | (is_lit(glint) ? LAMP_SHINY : 0) |
                  (surface_flags & SURFACE_PHONG);
    lamp->box = NEAR;
    lamp->square_shift = lamp->near_scale = lamp->far_scale = lamp->range = 0;
    lamp->red_green = paired(diffuse.red, diffuse.green);
    lamp->blue_glint_blue = paired(diffuse.blue, glint.blue);
    lamp->glint_red_green = paired(glint.red, glint.green);
    return is_lit(diffuse) || is_lit(glint);
}

// Returns whether it can light any vertex.
static bool prepare_source(gtl_gte *gte, gtl_surface_lamp *lamp, const gtl_light_source *source,
                           gtl_color specular, uint32_t surface_flags) {
    rgb color = positive(source->color);
    if (!prepare_lamp(lamp, color, glint_color(color, specular), surface_flags)) {
        return false;
    }
    if (source->type == GTL_LAMP_DIRECTIONAL) {
        aim_origin(&lamp->origin, source->to_light);
        return true;
    }
    uint32_t largest = place_origin(gte, &lamp->origin, &source->position);
    lamp->range = source->range;
    if (source->range) {
        if (largest > 0x8000 && largest - 0x8000 >= source->range) {
            return false;
        }
        prepare_range(gte, lamp, source->range);
    }
    if (source->type == GTL_LAMP_SPOT) {
        prepare_cone(gte, lamp, source);
    }
    return true;
}

// For a local viewer, each light of the rig gives its highlight as a lamp.
static void prepare_rig_lamps(gtl_surface *surface, const gtl_surface_def *def) {
    for (int i = 0; i < 3; i++) {
        const gtl_light *light = &def->rig->lights[i];
        gtl_surface_lamp *lamp = &surface->lamps[GTL_SURFACE_MAX_SOURCES + i];
        rgb glint = glint_color(positive(light->color), def->specular_color);
        if (is_lit(glint)) {
            prepare_lamp(lamp, (rgb){0, 0, 0}, glint, surface->flags);
            aim_origin(&lamp->origin, light->to_light);
            surface->lamp_mask |= 1u << (GTL_SURFACE_MAX_SOURCES + i);
        }
    }
}

// The GTE's sum of ambient, baked and directional light must fit a word.
ALWAYS_INLINE void limit_ambient(uint32_t ambient[3]) {
    const int32_t most = 1 << 30;
    if (__builtin_expect((ambient[0] | ambient[1] | ambient[2]) >= (uint32_t)most, 0)) {
        for (int i = 0; i < 3; i++) {
            ambient[i] = (uint32_t)clamp_i32((int32_t)ambient[i], -most, most);
        }
    }
}

void gtl_surface_init(gtl_gte *gte, gtl_surface *surface, const gtl_surface_def *def) {
    static const gtl_light_rig darkness;
    rig_to_registers(def->rig ? def->rig : &darkness, surface->directions, surface->colors);
    limit_ambient(surface->colors);
    const uint32_t *lights = &surface->colors[3];
    const bool rig_lit = def->rig && lights[0] | lights[1] | lights[2] | lights[3] | lights[4];
    const bool shiny = def->specular != GTL_SPECULAR_NONE && def->table &&
                       gtl_color_word(def->specular_color) << 8 &&
                       def->table->step_count <= GTL_HIGHLIGHT_STEPS && def->table->shift <= 8;
    surface->flags =
        (rig_lit ? SURFACE_RIG_LIT : 0) | (def->specular == GTL_SPECULAR_PHONG ? SURFACE_PHONG : 0);
    surface->lamp_mask = 0;
    surface->table = def->table;
    if (shiny && def->local_viewer) {
        place_origin(gte, &surface->eye, &def->eye);
        if (rig_lit) {
            prepare_rig_lamps(surface, def);
        }
    } else if (shiny) {
        aim_origin(&surface->eye, def->to_eye);
        if (rig_lit) {
            prepare_glints(gte, surface, def);
        }
    }
    const gtl_color specular = shiny ? def->specular_color : gtl_color_from_word(0);
    for (size_t i = 0; i < def->source_count && i < GTL_SURFACE_MAX_SOURCES; i++) {
        if (prepare_source(gte, &surface->lamps[i], &def->sources[i], specular, surface->flags)) {
            surface->lamp_mask |= 1u << i;
        }
    }
}

uint32_t gtl_surface_sources_in_range(const gtl_surface *surface, gtl_point centre,
                                      uint32_t radius) {
    uint32_t sources = surface->lamp_mask & ((1u << GTL_SURFACE_MAX_SOURCES) - 1);
    for (uint32_t i = 0; sources >> i; i++) {
        const gtl_surface_lamp *lamp = &surface->lamps[i];
        if (sources >> i & 1 && !gtl_within_range(&lamp->origin.at, &centre, lamp->range, radius)) {
            sources ^= 1u << i;
        }
    }
    return sources;
}
