#include "compile/highlight_viewer.h"

#include <stdlib.h>

#include "base/unique.h"
#include "compile/lights.h"

// By how much a highlight may vary across a node's planes, on average, and still be drawn even.
static const float EVEN_SWING = 0.4f;

// A curved mesh's highlight only shifts, which is put right where that is cheap: on this few
// triangles, and if the shift changes it by this much.
enum { FEW_TRIANGLES = 400 };
static const float SHIFT_SWING = 0.08f;

static const float ON_AXIS_COSINE = 0.995f;

typedef struct plane_key {
    int32_t normal[3], offset;
} plane_key;

typedef struct flat_face {
    float area, distance;
    float peak, slope; // of its highlight
} flat_face;

static plane_key plane_of(const lit_triangle *face, vec4s sphere) {
    enum { STEPS = 50 };
    const float offset =
        glms_vec3_dot(face->front, glms_vec3_sub(face->positions[0], glms_vec3(sphere))) / sphere.w;
    const vec3s normal = glms_vec3_scale(face->front, STEPS);
    return (plane_key){
        {(int32_t)lrintf(normal.x), (int32_t)lrintf(normal.y), (int32_t)lrintf(normal.z)},
        (int32_t)lrintf(offset * STEPS)};
}

// How much the highlight varies across each face's whole plane, times the face's area, summed.
// The half vector turns half as far as the way to the eye does.
static double total_swing(const flat_face *faces, const plane_key *planes) {
    size_t plane_count;
    uint32_t *ids = unique_ids(planes, arrlenu(planes), sizeof *planes, &plane_count);
    double *areas = ALLOCATE(double, plane_count), swing = 0;
    for (ptrdiff_t i = 0; i < arrlen(faces); i++) {
        areas[ids[i]] += faces[i].area;
    }
    for (ptrdiff_t i = 0; i < arrlen(faces); i++) {
        const double turn = sqrt(areas[ids[i]]) / faces[i].distance / 2;
        swing += faces[i].area * faces[i].peak * fmin(1, faces[i].slope * turn);
    }
    free(areas);
    free(ids);
    return swing;
}

// Whether the node is so large, near or flat that one way to the eye will not serve all of it.
static bool needs_anchors(const scene *world, const merged_mesh *mesh, const highlight_plan *plan,
                          const material_survey *surveys) {
    const vec4s sphere = merged_mesh_sphere(mesh);
    flat_face *faces = NULL;
    plane_key *planes = NULL;
    double area = 0, curved_slope = 0; // the second is times area
    for (ptrdiff_t i = 0; i < arrlen(mesh->triangles); i++) {
        const merged_triangle *triangle = &mesh->triangles[i];
        const float peak = surveys[triangle->material].peak;
        if (plan->materials[triangle->material].way == HIGHLIGHT_NONE || peak < COLOR_STEP) {
            continue;
        }
        const lit_triangle face = lit_triangle_of(world, mesh, triangle, glms_mat4_identity());
        const float slope = slope_of(face.material);
        area += area_of(&face);
        if (normal_span(&face) > FLAT_SPAN) {
            curved_slope += area_of(&face) * peak * slope;
        } else if (area_of(&face) > 0) {
            const vec3s middle = mix_corners(face.positions, glms_vec3_broadcast(1.0f / 3));
            const float distance = glms_vec3_distance(middle, world->camera.eye);
            arrput(planes, plane_of(&face, sphere));
            arrput(faces, ((flat_face){area_of(&face), distance, peak, slope}));
        }
    }
    const float distance = glms_vec3_distance(glms_vec3(sphere), world->camera.eye);
    const bool shifts = arrlen(mesh->triangles) <= FEW_TRIANGLES &&
                        curved_slope * sphere.w / 4 > SHIFT_SWING * distance * area;
    const bool needed = area > 0 && (distance < sphere.w || shifts ||
                                     total_swing(faces, planes) > EVEN_SWING * area);
    arrfree(planes);
    arrfree(faces);
    return needed;
}

static bool node_draws(const scene_node *node, const highlight_plan *plan, highlight_way way) {
    for (ptrdiff_t i = 0; i < arrlen(node->parts); i++) {
        if (plan->materials[node->parts[i].material].way == way) {
            return true;
        }
    }
    return false;
}

// Without anchors, a local viewer sees a highlight from the texture as from its node's centre. For
// a node on the camera's axis that changes nothing.
void choose_viewer(const scene *world, const mat4s *matrices, const material_survey *surveys,
                   highlight_plan *plan) {
    if (!plan->any || world->settings.distant_viewer) {
        return;
    }
    const vec3s eye = world->camera.eye,
                ahead = unit_or_zero(glms_vec3_sub(world->camera.target, eye));
    plan->local_viewer = has_per_vertex_point_or_spot(world);
    for (int i = 0; i < arrlen(world->nodes); i++) {
        const bool mapped = node_draws(&world->nodes[i], plan, HIGHLIGHT_TEXTURE);
        if (mapped || node_draws(&world->nodes[i], plan, HIGHLIGHT_VERTEX)) {
            merged_mesh mesh = mesh_of_node(world, i, matrices[i]);
            const vec3s way =
                unit_or_zero(glms_vec3_sub(glms_vec3(merged_mesh_sphere(&mesh)), eye));
            plan->anchored[i] = needs_anchors(world, &mesh, plan, surveys);
            plan->local_viewer |=
                plan->anchored[i] || (mapped && glms_vec3_dot(way, ahead) < ON_AXIS_COSINE);
            merged_mesh_free(&mesh);
        }
    }
}
