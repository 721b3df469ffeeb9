// Objects turn and cameras move, so nothing here depends on where a highlight lies in the scene's
// own picture. Near its peak, Blinn-Phong at the exponent n is exp(-n a^2 / 2) at the angle a.
#include "compile/highlight_plan.h"

#include <gtelight/highlight.h>
#include <stdlib.h>

#include "base/unique.h"
#include "compile/lights.h"
#include "compile/true_light.h"

// Brightnesses are from 0 to 1.
static const float COLOR_STEP = 1.0f / 32;

// Nearly every model's materials come with a dim highlight that nobody chose. Below the first of
// these peaks it is never seen, and above the second always.
static const float LEAST_PEAK = 2.0f / 32, SURE_PEAK = 1.0f / 3;

// By how much the vertices may miss a peak that falls between them, on average over the faces.
static const float VERTEX_ERROR = 1.0f / 12;

// By how much a highlight may be off because the GPU spreads its place evenly along an edge, and
// the angle in radians beyond which that no longer holds at all.
static const float MAP_ERROR = 1.0f / 12, WIDEST_EDGE = 1.5f;

// By how much a highlight may vary across a node's planes, on average, and still be drawn even.
static const float EVEN_SWING = 0.4f;

// A curved mesh's highlight only shifts, which is put right where that is cheap: on this few
// triangles, and if the shift changes it by this much.
enum { FEW_TRIANGLES = 400 };
static const float SHIFT_SWING = 0.08f;

// In radians: a face whose normals are this close is flat.
static const float FLAT_SPAN = 0.02f;

// A few odd faces, of this share of the area, do not widen the search for all the others.
static const float ODD_AREA = 0.05f;

static const float ON_AXIS_COSINE = 0.995f;

enum { SPAN_STEPS = 32 }; // to a half turn

typedef struct material_survey {
    float peak; // under the brightest light that reaches it
    bool unbaked;
    double area, smooth_area, brightness, missed; // the last two are times area
    double span_areas[SPAN_STEPS];                // by the widest angle between a face's normals
} material_survey;

// Blinn-Phong's, for the width that the console draws.
static float exponent_of(const scene_material *material) {
    return material->specular == SPECULAR_PHONG
               ? 4 * glm_clamp(material->shininess.phong, 1, GTL_MAX_SHININESS)
               : glm_clamp(material->shininess.blinn, 1, GTL_MAX_SHININESS);
}

// Its steepest, in peaks a radian.
static float slope_of(const scene_material *material) {
    return 0.6f * sqrtf(exponent_of(material));
}

static bool may_shine(const scene *world, const scene_material *material) {
    return !world->settings.no_highlights && !material->unlit &&
           material->specular != SPECULAR_NONE && material->highlight != HIGHLIGHT_NONE &&
           glms_vec3_max(material->specular_color) >= COLOR_STEP;
}

static float normal_span(const lit_triangle *face) {
    float least = 1;
    for (int i = 0; i < 3; i++) {
        least = fminf(least, glms_vec3_dot(face->normals[i], face->normals[(i + 1) % 3]));
    }
    return acosf(fmaxf(least, -1));
}

static float area_of(const lit_triangle *face) {
    return glms_vec3_norm(area_vector(face->positions[0], face->positions[1], face->positions[2])) /
           2;
}

// The share of a peak that is lost midway along an edge. Phong at a low exponent also has a rim.
static float missed_share(const scene_material *material, float span) {
    const bool rim = material->specular == SPECULAR_PHONG && material->shininess.phong < 2;
    return fminf(1, exponent_of(material) * span * span / 8 + (rim ? span / 2 : 0));
}

static void survey_face(material_survey *survey, const lit_triangle *face) {
    const float area = area_of(face), span = normal_span(face);
    survey->unbaked |= !face->baked;
    survey->area += area;
    survey->smooth_area += span > FLAT_SPAN ? area : 0;
    survey->brightness += area * glms_vec3_max(face->color);
    survey->missed += area * missed_share(face->material, span);
    survey->span_areas[(int)fminf(span / GLM_PIf * SPAN_STEPS, SPAN_STEPS - 1)] += area;
}

static float brightest_light(const scene *world, const material_survey *survey, vec3s color) {
    float most = 0;
    for (ptrdiff_t i = 0; i < arrlen(world->lights); i++) {
        if (survey->unbaked || world->lights[i].dynamic) {
            most = fmaxf(most, glms_vec3_max(glms_vec3_mul(color, world->lights[i].color)));
        }
    }
    return most;
}

// One for each material. Released with free().
static material_survey *survey_materials(const scene *world, const mat4s *matrices) {
    material_survey *surveys = ALLOCATE(material_survey, arrlen(world->materials));
    for (int i = 0; i < arrlen(world->nodes); i++) {
        merged_mesh mesh = mesh_of_node(world, i, matrices[i]);
        for (ptrdiff_t j = 0; j < arrlen(mesh.triangles); j++) {
            const merged_triangle *triangle = &mesh.triangles[j];
            if (may_shine(world, &world->materials[triangle->material])) {
                lit_triangle face = lit_triangle_of(world, &mesh, triangle, glms_mat4_identity());
                survey_face(&surveys[triangle->material], &face);
            }
        }
        merged_mesh_free(&mesh);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        surveys[i].peak = brightest_light(world, &surveys[i], world->materials[i].specular_color);
    }
    return surveys;
}

static bool is_asked_for(const scene_material *material) {
    return material->highlight_asked || material->highlight != HIGHLIGHT_AUTO;
}

// A dim highlight is seen if it is as bright as its surface, if it is wide enough to add a step to
// the mean of a ball, or if it lights whole faces of one plain colour.
static float least_seen_peak(const scene *world, const scene_material *material,
                             const material_survey *survey) {
    if (material->texture == SCENE_NONE && survey->smooth_area <= ODD_AREA * survey->area) {
        return LEAST_PEAK;
    }
    const float light =
        glms_vec3_max(world->ambient) + brightest_light(world, survey, GLMS_VEC3_ONE);
    const float surface = light * (float)(survey->brightness / survey->area);
    const float covered = 2 / (exponent_of(material) + 2);
    return glm_clamp(fminf(surface, COLOR_STEP / covered), LEAST_PEAK, SURE_PEAK);
}

static highlight_way way_for(const scene *world, const scene_material *material,
                             const material_survey *survey) {
    if (!(survey->area > 0) ||
        (!is_asked_for(material) && survey->peak < least_seen_peak(world, material, survey))) {
        return HIGHLIGHT_NONE;
    }
    if (material->highlight != HIGHLIGHT_AUTO) {
        return material->highlight;
    }
    // A game may bring lights of its own, so one that is asked for stays, where it takes no VRAM.
    if (survey->peak < COLOR_STEP) {
        return HIGHLIGHT_VERTEX;
    }
    const bool fine = survey->peak * survey->missed <= VERTEX_ERROR * survey->area;
    return fine && material->texture == SCENE_NONE ? HIGHLIGHT_VERTEX : HIGHLIGHT_TEXTURE;
}

// The middle of an equilateral face is 1 / sqrt(3) of an edge from its corners.
static float spread_of(const material_survey *survey) {
    int step = SPAN_STEPS - 1;
    for (double odd = 0;
         step > 0 && (odd += survey->span_areas[step]) <= ODD_AREA * survey->area;) {
        step--;
    }
    return (float)(step + 1) * GLM_PIf / SPAN_STEPS / sqrtf(3);
}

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
static void choose_viewer(const scene *world, const mat4s *matrices, const material_survey *surveys,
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

// Where the way to the eye or to a light differs at every vertex, a highlight can lie within a flat
// face.
static void move_to_texture(const scene *world, const material_survey *surveys,
                            highlight_plan *plan) {
    const bool lit_by_place = has_per_vertex_point_or_spot(world);
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        for (ptrdiff_t j = 0; j < arrlen(world->nodes[i].parts); j++) {
            const int index = world->nodes[i].parts[j].material;
            const material_survey *survey = &surveys[index];
            const bool flat = 2 * survey->smooth_area < survey->area;
            if (flat && (lit_by_place || plan->anchored[i]) && survey->peak >= COLOR_STEP &&
                world->materials[index].highlight == HIGHLIGHT_AUTO &&
                plan->materials[index].way == HIGHLIGHT_VERTEX) {
                plan->materials[index].way = HIGHLIGHT_TEXTURE;
            }
        }
    }
}

highlight_plan no_highlights_plan(const scene *world) {
    highlight_plan plan = {.materials = ALLOCATE(planned_highlight, arrlen(world->materials)),
                           .anchored = ALLOCATE(bool, arrlen(world->nodes))};
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        plan.materials[i].way = HIGHLIGHT_NONE;
    }
    return plan;
}

static planned_highlight plan_material(const scene *world, const scene_material *material,
                                       const material_survey *survey) {
    planned_highlight planned = {.way = way_for(world, material, survey)};
    if (planned.way == HIGHLIGHT_NONE) {
        return planned;
    }
    planned.spread = spread_of(survey);

    // Along an edge that spans the angle a, the half vector strays by about a^2 / 16.
    const float slope = slope_of(material) * fmaxf(survey->peak, COLOR_STEP);
    planned.widest_edge = fminf(WIDEST_EDGE, sqrtf(16 * MAP_ERROR / slope));

    // A folded light fades with distance, and its highlight would be seen to switch off.
    planned.faintest = is_asked_for(material) || world->settings.folds_lights
                           ? COLOR_STEP
                           : least_seen_peak(world, material, survey);
    return planned;
}

highlight_plan plan_highlights(const scene *world) {
    highlight_plan plan = no_highlights_plan(world);
    mat4s *matrices = scene_world_matrices(world);
    material_survey *surveys = survey_materials(world, matrices);
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        plan.materials[i] = plan_material(world, &world->materials[i], &surveys[i]);
        plan.any |= plan.materials[i].way != HIGHLIGHT_NONE;
    }
    choose_viewer(world, matrices, surveys, &plan);
    move_to_texture(world, surveys, &plan);
    free(surveys);
    free(matrices);
    return plan;
}

void highlight_plan_free(highlight_plan *plan) {
    free(plan->materials);
    free(plan->anchored);
}
