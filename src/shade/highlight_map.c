#include "shade/highlight_map.h"

#include "face/faces.h"
#include "light/highlight/map.h"
#include "vertex/frame.h"

enum {
    GATE_SLOPE = 32,
    COARSE_SPREAD = 96,            // of a ball of 80 triangles
    FAR_SIDE = -GTL_ONE / 2,       // a cosine below which no face reaches back to a highlight
    OPPOSITE = -GTL_ONE * 63 / 64, // a cosine below which a direction has no sure place
};

ALWAYS_INLINE gtl_point turned(gtl_gte *gte, gtl_point v) {
    load_v0(gte, (uint32_t)v.x, (uint32_t)v.y, (uint32_t)v.z);
    return on_axes(gte);
}

// Loads LLM, and turns the aim's directions onto those axes. For backs it then turns normals over,
// unless it has other vectors to turn. The last axis is the centre. The texture is round, so any
// two at right angles to it will do.
static void load_map_axes(gtl_gte *gte, map_aim *aim) {
    const gtl_point c = aim->centre;
    const int32_t sign = c.z < 0 ? -1 : 1, lean = -GTL_ONE * GTL_ONE / (sign * GTL_ONE + c.z);
    const int32_t x_lean = product(c.x, lean), both = product(x_lean, c.y);
    load_axes(gte, (gtl_point){GTL_ONE + sign * product(x_lean, c.x), sign * both, -sign * c.x},
              (gtl_point){both, sign * GTL_ONE + product(product(c.y, lean), c.y), -c.y}, c);
    aim->to_light = turned(gte, aim->to_light);
    aim->to_eye = turned(gte, aim->to_eye);
    if (aim->backs && !aim->varies) {
        gtl_frame_turn_lights_over(gte);
    }
}

// Of GTL_ONE.
ALWAYS_INLINE int32_t falloff(const gtl_light_source *source, gtl_point way, uint32_t distance) {
    int32_t root = GTL_ONE;
    if (source->range) {
        if (distance >= source->range) {
            return 0;
        }
        const uint32_t spare = source->range >> 20 ? 11 : 0;
        const int32_t share = (int32_t)((distance >> spare << 12) / (source->range >> spare));
        root -= product(share, share);
    }
    if (source->type == GTL_LAMP_SPOT) {
        const gtl_vec3 axis = source->to_light;
        const int32_t inside = clamp_i32(
            dot((gtl_point){8 * way.x, 8 * way.y, 8 * way.z}, (gtl_point){axis.x, axis.y, axis.z}) -
                source->cos_outer,
            0, UINT16_MAX);
        root = product(
            root,
            min_i32(inside * GTL_ONE / max_i32(source->cos_inner - source->cos_outer, 1), GTL_ONE));
    }
    return product(root, root);
}

// Where `v` lies about `target`, once the shortest turn has brought that to the last axis.
ALWAYS_INLINE gtl_point about(gtl_point v, gtl_point target) {
    const int32_t cosine = dot(v, target);
    const int32_t share = clamp_i32(cosine - GTL_ONE + v.z - target.z, -4 * GTL_ONE, 4 * GTL_ONE) *
                          GTL_ONE / max_i32(GTL_ONE + target.z, GTL_ONE / 16);
    return (gtl_point){v.x - target.x - product(share, target.x),
                       v.y - target.y - product(share, target.y), cosine};
}

// Phong's angle follows from the normal's part across the half vector: the sine of half of it is
// the length of that part, once it is shortened at right angles to the plane of the light and the
// eye, by the cosine between either and the half vector. This is linear in the normal, as the GPU's
// interpolation is. `apart` is the way to the light less that to the eye.
ALWAYS_INLINE gtl_point for_phong(gtl_point normal, gtl_point apart, int32_t cosine) {
    const int32_t along = clamp_i32(product(normal.x, apart.x) + product(normal.y, apart.y),
                                    -2 * GTL_ONE, 2 * GTL_ONE) *
                          (GTL_ONE / 4) / (GTL_ONE + clamp_i32(cosine, 0, GTL_ONE));
    return (gtl_point){product(normal.x, cosine) + product(along, apart.x),
                       product(normal.y, cosine) + product(along, apart.y), normal.z};
}

static inline uint32_t dimmed(uint32_t tint, int32_t strength) {
    const uint32_t share = (uint32_t)strength >> 4;
    return ((tint & 0xFF00FF) * share >> 8 & 0xFF00FF) | ((tint & 0xFF00) * share >> 8 & 0xFF00);
}

// `v` is the normal about the map's centre, or what for_phong makes of that. `strength` is of
// GTL_ONE.
ALWAYS_INLINE map_corner place_on_map(gtl_gte *gte, const map_aim *aim, gtl_point v,
                                      int32_t strength) {
    const bool phong = aim->all->phong;
    int32_t factor = (aim->all->map->scale & 0xFF) * 16;
    if (phong) {
        // A normal between a coarse face's corners falls short of unit length, by about this.
        const int32_t spread = min_i32(aim->all->highlight->spread, COARSE_SPREAD);
        factor += factor * spread * spread * 3 >> 19;
    } else {
        const inverse_root root = inverse_root_of(
            gte, 2u * GTL_ONE * (uint32_t)(GTL_ONE + clamp_i32(v.z, OPPOSITE, GTL_ONE)));
        factor = factor * root.scale >> (17 - root.shift);
    }
    const int32_t radius = (int32_t)aim->light->radius;
    uint32_t color = v.z < OPPOSITE || strength <= 0 ? 0
                     : strength < GTL_ONE            ? dimmed(aim->light->tint, strength)
                                                     : aim->light->tint;
    int32_t across = (product(v.x, factor) + 8) >> 4, down = (product(v.y, factor) + 8) >> 4;
    color |= across > radius ? CORNER_RIGHT : across < -radius ? CORNER_LEFT : 0;
    color |= down > radius ? CORNER_BELOW : down < -radius ? CORNER_ABOVE : 0;
    const int32_t farther =
        (int32_t)(magnitude(across) > magnitude(down) ? magnitude(across) : magnitude(down));
    if (farther > MAP_RIM) { // it keeps its bearing
        across = clamp_i32(across, -INT16_MAX, INT16_MAX) * MAP_RIM / farther;
        down = clamp_i32(down, -INT16_MAX, INT16_MAX) * MAP_RIM / farther;
    }
    color |= v.z < (farther > MAP_RIM || phong ? 0 : FAR_SIDE) ? CORNER_OFF_THE_MAP : 0;
    return (map_corner){color, (uint32_t)(MAP_CENTRE + across) | (uint32_t)(MAP_CENTRE + down)
                                                                     << 8};
}

static inline gtl_point difference(gtl_point a, gtl_point b) {
    return (gtl_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline int32_t gate(gtl_point normal, gtl_point to_light) {
    return min_i32(GATE_SLOPE * dot(normal, to_light), GTL_ONE);
}

ALWAYS_INLINE gtl_point unit_of(direction way) {
    return (gtl_point){unit_element(way.x), unit_element(way.y), unit_element(way.z)};
}

ALWAYS_INLINE gtl_point normal_on_axes(gtl_gte *gte, uint32_t x_and_y, uint32_t z) {
    gtl_gte_write(gte, GTL_VXY0, x_and_y);
    gtl_gte_write(gte, GTL_VZ0, z);
    return on_axes(gte);
}

ALWAYS_INLINE map_corner corner_at_position(gtl_gte *gte, const map_aim *aim, uint32_t shade) {
    const aliased_word *normal_words = (const aliased_word *)&aim->normals[shade];
    const uint32_t x_and_y = normal_words[0], z_and_pad = normal_words[1];
    const gtl_vec3_words at =
        gtl_vec3_to_words(&aim->positions[aim->anchored ? z_and_pad >> 16 : shade]);
    const int32_t x = low_half(whole_word(at.xy)), y = high_half(whole_word(at.xy)),
                  z = low_half(at.z);
    const gtl_light_source *source = aim->light->source;
    const map_lights *all = aim->all;
    gtl_point to_light, to_eye;
    int32_t strength = GTL_ONE;
    if (source) {
        const direction way = direction_of(gte, source->position.x - x, source->position.y - y,
                                           source->position.z - z);
        strength = falloff(source, unit_of(way), way.length);
        to_light = turned(gte, unit_of(way));
    } else {
        to_light = aim->to_light;
    }
    gtl_point normal = normal_on_axes(gte, x_and_y, z_and_pad);
    normal = aim->backs ? negated(normal) : normal;
    strength = product(strength, max_i32(gate(normal, to_light), 0));
    to_eye = all->local_viewer ? turned(gte, unit_of(direction_of(gte, all->eye.x - x,
                                                                  all->eye.y - y, all->eye.z - z)))
                               : aim->to_eye;
    const direction half =
        direction_of(gte, to_light.x + to_eye.x, to_light.y + to_eye.y, to_light.z + to_eye.z);
    normal = about(normal, unit_of(half));
    if (all->phong) {
        normal = for_phong(normal, about(difference(to_light, to_eye), unit_of(half)),
                           (int32_t)half.length / 2);
    }
    return place_on_map(gte, aim, normal, half.length ? strength : 0);
}

// In one piece, so that it cannot evict itself from the console's instruction cache.
RARE void place_shades_by_position(gtl_gte *gte, const map_aim *restrict aim,
                                   gtl_color *restrict colors, uint16_t *restrict texels,
                                   uint32_t count) {
    for (uint32_t shade = 0; shade != count; shade++) {
        if (colors[shade].code) {
            const map_corner placed = corner_at_position(gte, aim, shade);
            colors[shade] = gtl_color_from_word(placed.color);
            texels[shade] = (uint16_t)placed.uv;
        }
    }
}

// For a light and an eye that are far off.
ALWAYS_INLINE map_corner place_shade(gtl_gte *gte, const map_aim *aim, uint32_t shade) {
    const gtl_vec3_words words = gtl_vec3_to_words(&aim->normals[shade]);
    const gtl_point normal = normal_on_axes(gte, words.xy, words.z);
    return place_on_map(
        gte, aim,
        aim->all->phong ? for_phong(normal, difference(aim->to_light, aim->to_eye), aim->to_eye.z)
                        : normal,
        gate(normal, aim->to_light));
}

// place_on_map, for the commonest highlight: Blinn-Phong's, from a light and an eye that are far
// off. Returns the first shade that lies off the map, or `end`.
RARE uint32_t place_near_shades(gtl_gte *gte, const map_aim *aim, aliased_word *colors,
                                uint16_t *restrict texels, uint32_t shade, uint32_t end) {
    const aliased_word *normals = (const aliased_word *)aim->normals;
    const uint32_t scale = aim->all->map->scale & 0xFF, tint = aim->light->tint;
    const int32_t radius = (int32_t)aim->light->radius;
    for (; shade != end; shade++) {
        const uint32_t aimed = colors[shade];
        if (!(aimed >> 24)) {
            continue;
        }
        const uint32_t x_and_y = normals[2 * shade], z = normals[2 * shade + 1];
        gtl_gte_write(gte, GTL_VXY0, x_and_y);
        gtl_gte_write(gte, GTL_VZ0, z);
        gtl_gte_start(gte, GTL_MULTIPLY(LLM, V0, NONE) | GTL_SF);
        const uint32_t gated = aimed >> 8 & 0xFF;
        uint32_t color = gated == UINT8_MAX ? tint : dimmed(tint, (int32_t)gated << 4);
        const int32_t step =
            min_i32(((int32_t)gtl_gte_result(gte, GTL_IR3) + GTL_ONE + 16) >> 5, 255);
        if (step < ROOT_FIRST_STEP) {
            break;
        }
        gtl_gte_write(gte, GTL_IR0,
                      scale * (gtl_inverse_roots[step - ROOT_FIRST_STEP] >> 16) >> 11);
        gtl_gte_start(gte, GTL_GPF | GTL_SF);
        const int32_t across = ((int32_t)gtl_gte_result(gte, GTL_IR1) + 8) >> 4,
                      down = ((int32_t)gtl_gte_result(gte, GTL_IR2) + 8) >> 4;
        const uint32_t u = (uint32_t)(MAP_CENTRE + across), v = (uint32_t)(MAP_CENTRE + down);
        if ((u | v) >= GTL_HIGHLIGHT_TEXELS) {
            break;
        }
        color |= (uint32_t)((across < -radius) | (across > radius) << 1 | (down < -radius) << 2 |
                            (down > radius) << 3)
                 << 24;
        colors[shade] = color;
        texels[shade] = (uint16_t)(u | v << 8);
    }
    return shade;
}

void gtl_place_shades(gtl_gte *gte, map_aim *aim, gtl_color *colors, uint16_t *texels,
                      uint32_t count) {
    load_map_axes(gte, aim);
    if (aim->varies) {
        place_shades_by_position(gte, aim, colors, texels, count);
        return;
    }
    const bool is_common = !aim->all->phong;
    for (uint32_t shade = 0; shade < count; shade++) {
        shade = is_common
                    ? place_near_shades(gte, aim, (aliased_word *)colors, texels, shade, count)
                    : shade;
        if (shade < count && colors[shade].code) {
            const map_corner placed = place_shade(gte, aim, shade);
            colors[shade] = gtl_color_from_word(placed.color);
            texels[shade] = (uint16_t)placed.uv;
        }
    }
}
