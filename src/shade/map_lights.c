// The lights whose highlights show on a mesh, and the normals near each one's.
#include <gtelight/math.h>

#include "light/highlight/map.h"
#include "light/rig_registers.h"
#include "shade/highlight_map.h"
#include "shade/mesh_space.h"
#include "shade/passes.h"
#include "vertex/frame.h"

gtl_point gtl_unit_toward(gtl_gte *gte, int32_t x, int32_t y, int32_t z, uint32_t *length) {
    const direction way = direction_of(gte, x, y, z);
    *length = way.length;
    return (gtl_point){unit_element(way.x), unit_element(way.y), unit_element(way.z)};
}

static int32_t sum_of_products(int32_t a, int32_t b, int32_t c, column v) {
    const int64_t sum =
        (int64_t)a * (int32_t)v.x + (int64_t)b * (int32_t)v.y + (int64_t)c * (int32_t)v.z;
    return clamp_i32((int32_t)(sum >> 12), -(1 << 29), 1 << 29);
}

// Where each position cannot have its own, the mesh's middle stands for them all.
static gtl_point find_eye(gtl_gte *gte, const face_run *run, bool local) {
    const matrix_words m = read_matrix_words(gte, GTL_RT);
    uint32_t length;
    if (!run->view->local_viewer) {
        return gtl_unit_toward(gte, -low_half(m.m20_m21), -high_half(m.m20_m21), -low_half(m.m22),
                               &length);
    }
    const gtl_sphere *bounds = run->lighting->bounds;
    const column from = transform_point(
        gte, local ? (column){0, 0, 0} : column_of(&(gtl_point){bounds->x, bounds->y, bounds->z}));
    const gtl_point eye = {
        -sum_of_products(low_half(m.m00_m01), high_half(m.m02_m10), low_half(m.m20_m21), from),
        -sum_of_products(high_half(m.m00_m01), low_half(m.m11_m12), high_half(m.m20_m21), from),
        -sum_of_products(low_half(m.m02_m10), high_half(m.m11_m12), low_half(m.m22), from)};
    return local ? eye : gtl_unit_toward(gte, eye.x, eye.y, eye.z, &length);
}

static uint32_t tint_channel(int32_t light, int32_t specular) {
    return (uint32_t)clamp_i32(light * specular * 33 >> 18, 0, UINT8_MAX);
}

static void add_light(map_lights *all, const int16_t color[3], gtl_point to_light,
                      const gtl_light_source *source) {
    const gtl_color specular = all->highlight->color;
    const uint32_t radius = radius_for_light(all->highlight, all->map, color);
    if (radius) {
        all->lights[all->count++] = (map_light){source, to_light,
                                                tint_channel(color[0], specular.r) |
                                                    tint_channel(color[1], specular.g) << 8 |
                                                    tint_channel(color[2], specular.b) << 16,
                                                radius};
    }
}

static inline gtl_point point_of(gtl_vec3 v) {
    return (gtl_point){v.x, v.y, v.z};
}

RARE void add_other_rig(map_lights *all, const draw_lighting *lighting) {
    gtl_light_rig rig = *lighting->run_rig;
    gtl_rig_in_mesh(lighting, &rig);
    for (int i = 0; i < 3; i++) {
        add_light(all, rig.lights[i].color, point_of(rig.lights[i].to_light), NULL);
    }
}

void gtl_find_map_lights(gtl_gte *gte, const face_run *run, const gtl_shine *highlight,
                         map_lights *out) {
    const draw_lighting *lighting = run->lighting;
    const gtl_view *view = run->view;
    out->highlight = highlight;
    out->map = view->other_specular ? &highlight->other_map : &highlight->map;
    out->phong = (highlight->specular == GTL_SPECULAR_PHONG) != view->other_specular;
    out->local_viewer = view->local_viewer && lighting->at_vertices;
    out->count = 0;
    if (lighting->run_rig == lighting->rig) {
        const matrix_words m = words_of(lighting->directions);
        const gtl_light *lights = lighting->rig->lights;
        add_light(out, lights[0].color,
                  (gtl_point){low_half(m.m00_m01), high_half(m.m00_m01), low_half(m.m02_m10)},
                  NULL);
        add_light(out, lights[1].color,
                  (gtl_point){high_half(m.m02_m10), low_half(m.m11_m12), high_half(m.m11_m12)},
                  NULL);
        add_light(out, lights[2].color,
                  (gtl_point){low_half(m.m20_m21), high_half(m.m20_m21), low_half(m.m22)}, NULL);
    } else if (!rig_is_dark(lighting->run_rig)) {
        add_other_rig(out, lighting);
    }
    if (lighting->at_vertices && view->has_sources) {
        uint32_t next = 0;
        const size_t count =
            gtl_take_vertex_sources(run, lighting->left_out_flags, &next, out->sources);
        for (const gtl_light_source *source = out->sources; source != out->sources + count;
             source++) {
            add_light(out, source->color, point_of(source->to_light),
                      source->type == GTL_LAMP_DIRECTIONAL ? NULL : source);
        }
    }
    if (out->count) {
        out->eye = find_eye(gte, run, out->local_viewer);
    }
}

enum { ANY_CHORD = 2 * GTL_ONE };

// The way from a cluster's middle to a point. Adds to `sweep` about the chord by which that way
// differs from any other of the cluster's.
static gtl_point way_to(gtl_gte *gte, const gtl_sphere *bounds, gtl_point point, uint32_t *distance,
                        uint32_t *sweep) {
    const gtl_point way = gtl_unit_toward(gte, point.x - bounds->x, point.y - bounds->y,
                                          point.z - bounds->z, distance);
    *sweep += *distance > bounds->radius ? bounds->radius * (GTL_ONE * 5u / 4) / *distance
                                         : 2 * ANY_CHORD;
    return way;
}

// The squared chord from the half vector within which some corner of every face that shows the
// highlight has its normal. `sum` is the length of the way to the light plus that to the eye.
static uint32_t reach_among_normals(const map_aim *aim, uint32_t sum, uint32_t sweep) {
    const map_lights *all = aim->all;
    const uint32_t radius = aim->light->radius, scale = all->map->scale & 0xFF;
    const uint32_t spread = all->highlight->spread ? all->highlight->spread : 128;
    uint32_t square =
        radius < scale ? 4 * GTL_ONE * radius * radius / (scale * scale) : 4 * GTL_ONE;
    if (all->phong) { // a normal turns the ray by `sum` times its own angle, or more
        square = square * (GTL_ONE * 5 / 4) / (sum * sum / GTL_ONE + 1);
    }
    square += spread * spread * 9 / 128;
    if (!sweep || square >= 4 * GTL_ONE) {
        return square;
    }
    const uint32_t chord = gtl_sqrt(square * GTL_ONE) + sweep * GTL_ONE / (sum + 1);
    return chord < ANY_CHORD ? chord * chord / GTL_ONE : 4 * GTL_ONE;
}

bool gtl_aim_at_cluster(gtl_gte *gte, face_run *run, const gtl_cluster *cluster, map_aim *aim) {
    const map_lights *all = aim->all;
    const gtl_light_source *source = aim->light->source;
    const gtl_sphere *bounds = &cluster->bounds;
    uint32_t sweep = 0, length;
    aim->to_light = aim->light->to_light;
    if (source) {
        aim->to_light = way_to(gte, bounds, source->position, &length, &sweep);
        if (source->range && length > bounds->radius && length - bounds->radius >= source->range) {
            return false;
        }
    }
    aim->to_eye = all->local_viewer ? way_to(gte, bounds, all->eye, &length, &sweep) : all->eye;
    const gtl_point l = aim->to_light, v = aim->to_eye;
    gtl_point half = gtl_unit_toward(gte, l.x + v.x, l.y + v.y, l.z + v.z, &length);
    aim->positions = &run->geometry->positions[cluster->first_position];
    aim->normals = &run->geometry->normals[cluster->first_normal];
    aim->anchored = cluster->flags & GTL_CLUSTER_ANCHORED;
    aim->backs = run->lighting->backs;
    aim->varies = source || all->local_viewer;
    aim->centre = half;
    if (sweep >= 2 * ANY_CHORD) {
        // With the light or the eye in its midst it is a floor or a wall, and they lie over it.
        aim->centre =
            gtl_unit_toward(gte, aim->normals->x, aim->normals->y, aim->normals->z, &(uint32_t){0});
        aim->centre = aim->backs ? negated(aim->centre) : aim->centre;
    } else if (!length && !aim->varies) {
        return false;
    }

    // A red light from `half`, over an ambient light below zero; and a green one.
    enum { GAIN = 7 };
    const uint32_t square =
        reach_among_normals(aim, length < ANY_CHORD ? length : ANY_CHORD, sweep);
    const int32_t cosine = GTL_ONE - (int32_t)(square < 4 * GTL_ONE ? square : 4 * GTL_ONE) / 2;
    const int32_t steep = aim->backs ? -4 : 4; // and 8 times that in LCM
    load_axes(gte, aim->backs ? negated(half) : half,
              (gtl_point){steep * l.x, steep * l.y, steep * l.z}, (gtl_point){0, 0, 0});
    gtl_gte_write(gte, GTL_LCM, GAIN * GTL_ONE);
    gtl_gte_write(gte, GTL_LCM + 1, 0);
    gtl_gte_write(gte, GTL_LCM + 2, INT16_MAX);
    gtl_gte_write(gte, GTL_GBK, 0);
    gtl_gte_write(gte, GTL_RBK, (uint32_t)(GAIN * (8 - cosine)));
    const uint32_t tint = run->tint;
    run->tint = UINT16_MAX;
    gtl_shade_rig(gte, run, cluster);
    run->tint = tint;
    return true;
}
