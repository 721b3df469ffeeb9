#include "light/highlight/half_vector.h"
#include "light/highlight/steps.h"
#include "light/rig_registers.h"

typedef gtl_point offset;

// The way from a vertex to a light.
typedef struct ray {
    offset way;       // of a length with 15 bits
    int32_t scale;    // takes that to 2^29
    int32_t facing;   // N.L, with 14 fraction bits
    uint32_t reached; // what range and cone leave of the light, of GTL_ONE
} ray;

static bool in_box(offset v, uint32_t box) {
    return (uint32_t)v.x + box < 2 * box && (uint32_t)v.y + box < 2 * box &&
           (uint32_t)v.z + box < 2 * box;
}

static offset scaled(offset v, uint32_t left, uint32_t right) {
    return (offset){shifted_left(v.x, left) >> right, shifted_left(v.y, left) >> right,
                    shifted_left(v.z, left) >> right};
}

// Rounds, since as few as 11 bits may be left.
static offset brought_near(offset v, uint32_t far_shift) {
    int32_t half = 1 << far_shift >> 1;
    return scaled((offset){v.x + half, v.y + half, v.z + half}, 0, far_shift);
}

// LLM's first and last rows have a vector's layout, so one command gives two dot products: MAC1 is
// v . v, and MAC3 is v . the other.
static void dot_with_itself_and(gtl_gte *gte, offset v, gtl_vec3_words other) {
    uint32_t xy = paired((uint32_t)v.x, (uint32_t)v.y);
    gtl_gte_write(gte, GTL_VXY0, xy);
    gtl_gte_write(gte, GTL_VZ0, (uint32_t)v.z);
    gtl_gte_write(gte, GTL_LLM, xy);
    gtl_gte_write(gte, GTL_LLM + 1, (uint32_t)v.z);
    gtl_gte_write(gte, GTL_LLM + 3, other.xy);
    gtl_gte_write(gte, GTL_LLM + 4, other.z);
    gtl_gte_execute(gte, GTL_MULTIPLY(LLM, V0, NONE));
}

// Of GTL_ONE.
static uint32_t cone_factor(gtl_gte *gte, const gtl_prepared_light *light, offset way,
                            inverse_root root) {
    dot_with_itself_and(gte, way, (gtl_vec3_words){light->axis_xy, light->axis_z_cos_outer});
    int32_t along = shifted_left((int32_t)gtl_gte_read(gte, GTL_MAC3), root.shift);
    int32_t cosine = (int32_t)((int64_t)along * (root.scale << 3) >> 32);
    int32_t inside = cosine - high_half(light->axis_z_cos_outer);
    if (inside <= 0) {
        return 0;
    }
    uint32_t t = multiply_high((uint32_t)inside << 15, light->cone_slope);
    return t < GTL_ONE ? t * t >> 12 : GTL_ONE;
}

// Returns false where the light leaves the vertex dark.
static bool cast_ray(gtl_gte *gte, const gtl_prepared_light *light, gtl_vec3 position,
                     const gtl_vec3 *normal, ray *out) {
    offset way = offset_to(&light->origin, position);
    uint32_t range_scale = light->near_scale;
    if (!in_box(way, light->box)) {
        if (!light->origin.far_shift) {
            return false;
        }
        way = brought_near(way, light->origin.far_shift);
        range_scale = light->far_scale;
    }
    dot_with_itself_and(gte, way, gtl_vec3_to_words(normal));
    uint32_t square = gtl_gte_read(gte, GTL_MAC1), toward = gtl_gte_read(gte, GTL_MAC3);
    int32_t left = 0x4000 - (int32_t)multiply_high(square << light->square_shift, range_scale);
    if ((int32_t)toward <= 0 || left <= 0) {
        return false;
    }
    inverse_root root = inverse_root_of(gte, square);
    out->way = scaled(way, root.shift, 0);
    out->scale = root.scale;
    out->facing = (int32_t)((toward << root.shift >> 12) * (uint32_t)root.scale >> 15);
    out->reached = (uint32_t)(left * left) >> 16;
    if (light->flags & LIGHT_SPOT) {
        out->reached = out->reached * cone_factor(gte, light, way, root) >> 12;
    }
    return out->reached;
}

// Leaves N - H in IR, with 13 fraction bits, given L + V with 17. Returns false instead where N.H
// is surely below the table's cosine, since |L + V| is at least half its own square.
static bool load_blinn_chord(gtl_gte *gte, const gtl_surface *surface,
                             const gtl_prepared_light *light, offset sum, gtl_vec3 position,
                             const gtl_vec3 *normal) {
    dot_with_itself_and(gte, scaled(sum, 0, 4), gtl_vec3_to_words(normal));
    if (!(gtl_gte_read(gte, GTL_MAC1) >> SHORT_SUM_BITS)) {
        if ((int32_t)gtl_gte_read(gte, GTL_MAC3) <= -SUM_SLACK ||
            !gtl_precise_half_vector(gte, surface, light, &position, &sum)) {
            return false;
        }
        dot_with_itself_and(gte, scaled(sum, 0, 4), gtl_vec3_to_words(normal));
    }
    uint32_t square = gtl_gte_read(gte, GTL_MAC1);
    int32_t toward = (int32_t)gtl_gte_read(gte, GTL_MAC3);
    if (toward <= 0 || toward <= (int32_t)((square >> 12) * surface->table->cosine)) {
        return false;
    }
    inverse_root root = inverse_root_of(gte, square);
    sum = scaled(sum, root.shift, 5);
    load_mac(gte, 0, 0, 0);
    add_scaled(gte, sum.x, sum.y, sum.z, root.scale >> 3);
    add_scaled(gte, normal->x, normal->y, normal->z, -2 * GTL_ONE);
    return true;
}

static uint32_t highlight_power(gtl_gte *gte, const gtl_surface *surface,
                                const gtl_prepared_light *light, const ray *lit, gtl_vec3 position,
                                const gtl_vec3 *normal) {
    offset eye = offset_to(&surface->eye, position);
    if (!in_box(eye, NEAR)) {
        eye = brought_near(eye, surface->eye.far_shift);
    }
    load_ir(gte, eye.x, eye.y, eye.z);
    uint32_t square = ir_squared(gte);
    if (!square) {
        return 0;
    }
    inverse_root root = inverse_root_of(gte, square);
    eye = scaled(eye, root.shift, 0);
    load_mac(gte, 0, 0, 0);
    add_scaled(gte, lit->way.x, lit->way.y, lit->way.z, lit->scale);
    add_scaled(gte, eye.x, eye.y, eye.z, root.scale);
    offset sum = read_mac(gte);
    if (surface->flags & SURFACE_PHONG) {
        // V - R is (L + V) - 2 (N.L) N.
        load_mac(gte, sum.x >> 4, sum.y >> 4, sum.z >> 4);
        add_scaled(gte, normal->x, normal->y, normal->z, -lit->facing);
    } else if (!load_blinn_chord(gte, surface, light, sum, position, normal)) {
        return 0;
    }
    uint32_t place = ir_squared(gte) >> (surface->table->shift + 2);
    return gated_power(surface->table, place, lit->facing) * lit->reached >> 12;
}

void gtl_light_pass(gtl_gte *gte, const gtl_surface *surface, const gtl_surface_batch *batch,
                    const gtl_prepared_light *light) {
    // The light's colour is LCM's first column.
    const uint32_t colors[8] = {[3] = light->red_green & 0xFFFF,
                                [4] = light->red_green & 0xFFFF0000,
                                [6] = light->blue_highlight_blue & 0xFFFF};
    load_light_colors(gte, colors);
    for (size_t i = 0; i < batch->count; i++) {
        const gtl_vec3 *normal = &batch->normals[i];
        const gtl_vec3 position = batch->positions[batch->anchored ? (uint16_t)normal->pad : i];
        ray lit;
        if (!cast_ray(gte, light, position, normal, &lit)) {
            continue;
        }
        if (light->flags & LIGHT_DIFFUSE) {
            gtl_gte_write(gte, GTL_IR1, (uint32_t)lit.facing * lit.reached >> 14);
            gtl_gte_write(gte, GTL_RGBC,
                          gtl_color_word(batch->tints ? batch->tints[i] : batch->tint));
            gtl_gte_execute(gte, GTL_CC);
            add_mac_to_color(gte, &batch->colors[i]);
        }
        if (light->flags & LIGHT_SPECULAR) {
            add_highlight(gte, batch, i, light->highlight_red_green,
                          high_half(light->blue_highlight_blue),
                          highlight_power(gte, surface, light, &lit, position, normal));
        }
    }
}
