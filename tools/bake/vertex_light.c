// Falloff and N.L are exact at the vertex. Shadows, occlusion and spots' cones are averaged over
// the faces round it, which softens them to the mesh's spacing, and never come from the vertex
// itself, which often lies on or inside another surface.
#include "bake/vertex_light.h"

#include <stdlib.h>

#include "base/unique.h"

enum { SAMPLE_RAYS = 8 };

// How far toward the opposite edge, and how far along it. Nearest first.
static const vec2s PLACES[] = {
    {{0.06f, 0.5f}}, {{0.2f, 0.15f}}, {{0.2f, 0.85f}}, {{0.35f, 0.5f}},
    {{0.55f, 0.2f}}, {{0.55f, 0.8f}}, {{0.9f, 0.5f}},
};

// One face's corner at a vertex.
typedef struct wedge {
    uint32_t corner; // 3 * face + which
    sample_point samples[COUNT_OF(PLACES)];
    float weights[COUNT_OF(PLACES)];
    int sample_count;
    bool buried; // all over
} wedge;

typedef struct lighting {
    const baker *oven;
    face_set *set;
    grouping vertices; // of corners
    bool *buried;      // for each corner: all its vertex's faces are
} lighting;

static scene_vertex *vertex_at(const lighting *work, size_t corner) {
    return &work->set->faces[corner / 3].corners[corner % 3];
}

static float angle_at(const bake_face *face, uint32_t corner) {
    vec3s at = face->corners[corner % 3].position;
    vec3s along = glms_vec3_sub(face->corners[(corner + 1) % 3].position, at);
    vec3s back = glms_vec3_sub(face->corners[(corner + 2) % 3].position, at);
    return atan2f(2 * face_area(face), glms_vec3_dot(along, back));
}

// Samples that are buried, or walled off from the nearest that is not, are left out.
static wedge wedge_at(const lighting *work, uint32_t corner, int pattern) {
    const bake_face *face = &work->set->faces[corner / 3];
    wedge part = {.corner = corner, .buried = true};
    float angle = angle_at(face, corner);
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        vec3s shares;
        shares.raw[corner % 3] = 1 - PLACES[i].x;
        shares.raw[(corner + 1) % 3] = PLACES[i].x * PLACES[i].y;
        shares.raw[(corner + 2) % 3] = PLACES[i].x * (1 - PLACES[i].y);
        sample_point point =
            sample_point_at(work->oven, face, shares, SAMPLE_RAYS, pattern + (int)i);
        if (part.buried && !point.buried) {
            part.buried = false;
            part.sample_count = 0;
        }
        if (point.buried == part.buried &&
            (!part.sample_count ||
             ray_connects(work->oven->rays, part.samples[0].from, point.from))) {
            part.samples[part.sample_count] = point;
            part.weights[part.sample_count++] = angle * (1 - PLACES[i].x);
        }
    }
    return part;
}

// On a curve, the surface itself lies between two faces, so only a plane is ever parted.
static bool share_a_room(const lighting *work, const wedge *a, const wedge *b) {
    vec3s normal = a->samples[0].normal;
    if (glms_vec3_distance(normal, b->samples[0].normal) > 0.005f) {
        return true;
    }
    for (int i = 0; i < a->sample_count; i++) {
        for (int j = 0; j < b->sample_count; j++) {
            vec3s from = a->samples[i].from, to = b->samples[j].from;
            vec3s rise = glms_vec3_scale(normal, 0.02f * glms_vec3_distance(from, to));
            if (ray_connects(work->oven->rays, glms_vec3_add(from, rise),
                             glms_vec3_add(to, rise))) {
                return true;
            }
        }
    }
    return false;
}

// Moves to the front the wedges that no wall parts from the first, and returns their number.
static size_t gather_room(const lighting *work, wedge *wedges, size_t count) {
    size_t end = 1;
    for (size_t i = 0; i < end; i++) {
        for (size_t j = end; j < count; j++) {
            if (share_a_room(work, &wedges[i], &wedges[j])) {
                wedge joined = wedges[j];
                wedges[j] = wedges[end];
                wedges[end++] = joined;
            }
        }
    }
    return end;
}

static float cone_at(const scene_light *light, vec3s position) {
    scene_light cone = *light;
    cone.color = glms_vec3_one();
    cone.range = 0;
    return light->type == LIGHT_SPOT ? scene_light_at(&cone, position).color.x : 1;
}

// Of ambient light, if `light` is null. Faces that are turned from a light have no say, or a smooth
// surface would shadow itself along its facets.
static float share_received(const baker *oven, const wedge *wedges, size_t count,
                            const scene_light *light) {
    float received = 0, total = 0;
    for (const wedge *part = wedges; part < wedges + count; part++) {
        for (int i = 0; i < part->sample_count; i++) {
            const sample_point *point = &part->samples[i];
            float share = light ? cone_at(light, point->from) : point->openness;
            exposure state = light && share > 0 ? sample_exposure(oven, point, light) : EXPOSED;
            total += state == FACES_AWAY ? 0 : part->weights[i];
            received += state == EXPOSED ? part->weights[i] * share : 0;
        }
    }
    return total > 0 ? received / total : 0;
}

static vec3s light_of_room(const lighting *work, const wedge *wedges, size_t count) {
    const scene *world = work->oven->world;
    const scene_vertex *vertex = vertex_at(work, wedges[0].corner);
    vec3s sum = glms_vec3_scale(world->ambient, share_received(work->oven, wedges, count, NULL));
    for (ptrdiff_t i = 0; i < arrlen(world->lights); i++) {
        scene_light bare = world->lights[i];
        bare.type = bare.type == LIGHT_SPOT ? LIGHT_POINT : bare.type;
        vec3s light = direct_light(&bare, vertex->position, vertex->normal);
        if (!glms_vec3_eq(light, 0)) {
            float share = share_received(work->oven, wedges, count, &world->lights[i]);
            sum = glms_vec3_muladds(light, share, sum);
        }
    }
    return glms_vec3_clamp(sum, 0, BRIGHTEST_BAKED);
}

static void light_vertex(void *context, size_t vertex) {
    const lighting *work = context;
    wedge *seen = NULL, *buried = NULL;
    const uint32_t *corners = &work->vertices.items[work->vertices.first[vertex]];
    for (uint32_t i = 0; i < work->vertices.first[vertex + 1] - work->vertices.first[vertex]; i++) {
        if (face_is_lit(work->oven, &work->set->faces[corners[i] / 3])) {
            wedge part = wedge_at(work, corners[i], (int)(i % 64 * COUNT_OF(PLACES)));
            wedge **list = part.buried ? &buried : &seen;
            arrput(*list, part);
        }
    }
    vec3s light = buried && !seen ? light_of_room(work, buried, arrlenu(buried)) : glms_vec3_zero();
    for (size_t first = 0, count; first < arrlenu(seen); first += count) {
        count = gather_room(work, seen + first, arrlenu(seen) - first);
        light = light_of_room(work, seen + first, count);
        for (size_t i = first; i < first + count; i++) {
            vertex_at(work, seen[i].corner)->baked = light;
        }
    }
    for (ptrdiff_t i = 0; i < arrlen(buried); i++) {
        vertex_at(work, buried[i].corner)->baked = light;
        work->buried[buried[i].corner] = !seen;
    }
    arrfree(seen);
    arrfree(buried);
}

// A sliver of a buried vertex's faces may still show, so it takes its neighbours' light.
static void light_buried_vertex(const lighting *work, size_t vertex) {
    const uint32_t *first = &work->vertices.items[work->vertices.first[vertex]];
    const uint32_t *end = &work->vertices.items[work->vertices.first[vertex + 1]];
    vec3s sum = glms_vec3_zero();
    float count = 0;
    for (const uint32_t *corner = first; corner < end; corner++) {
        for (uint32_t k = 0; k < 3 && work->buried[*corner]; k++) {
            uint32_t neighbour = *corner - *corner % 3 + k;
            if (!work->buried[neighbour]) {
                sum = glms_vec3_add(sum, vertex_at(work, neighbour)->baked);
                count++;
            }
        }
    }
    for (const uint32_t *corner = first; corner < end && count > 0; corner++) {
        if (work->buried[*corner]) {
            vertex_at(work, *corner)->baked = glms_vec3_divs(sum, count);
        }
    }
}

void light_corners(const baker *oven, face_set *set, workers *team) {
    size_t count = 3 * arrlenu(set->faces), vertex_count;
    lighting work = {.oven = oven, .set = set, .buried = ALLOCATE(bool, count)};
    vec3s(*keys)[2] = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i][0] = vertex_at(&work, i)->position;
        keys[i][1] = vertex_at(&work, i)->normal;
    }
    uint32_t *vertices = unique_ids(keys, count, sizeof *keys, &vertex_count);
    work.vertices = group_by(vertices, count, vertex_count);
    free(vertices);
    free(keys);
    workers_run(team, vertex_count, light_vertex, &work, 1);
    for (size_t i = 0; i < vertex_count; i++) {
        light_buried_vertex(&work, i);
    }
    grouping_free(&work.vertices);
    free(work.buried);
}
