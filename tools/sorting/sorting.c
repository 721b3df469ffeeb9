#include "sorting/sorting.h"

#include <stdlib.h>
#include <sys/param.h>

#include "sorting/solver.h"

static const float MARGIN_SLOTS = 2;

// Shares of a face's exposure: what a depth bias of its mesh's radius must mend to be worth having,
// and what a floor may spoil by sitting back.
static const float PULL = 0.01f;
static const float FLOOR_PULL = 0.005f;

// A cluster draws faster without depth biases, so they must mend this share of its exposure.
static const float LEAST_GAIN = 0.001f;

static const float FLOOR_COSINE = 0.998f; // within 3.6 degrees of level
static const float RAMP_COSINE = 0.7f;
static const float BREADTH = 0.6f; // metres: area over diameter, 0.71 for a square metre

// A wall that covers more than this share of its exposure has room behind it for a character.
static const float OUTER_WALL_COVERING = 0.02f;

// A face is divided from this radius in metres, if it spoils this share of its exposure.
static const float LARGE_IN_LEVEL = 1.5f, LARGE_IN_MODEL = 4, SPOILED = 0.004f;

typedef struct sorter {
    rest_scene rest;
    rule_set set;
    const bool *in_level;
    float metre;
} sorter;

// So that it does not cover what another pack puts before it.
static bool sits_back(const sorter *work, const rest_triangle *triangle) {
    const rest_face *face = &work->rest.faces[triangle->face];
    float upward = face->back == BACK_DRAWN ? fabsf(triangle->normal.y) : -triangle->normal.y;
    bool outer =
        face->back == BACK_CULLED && !face->see_through &&
        work->set.covering[face->stored] < OUTER_WALL_COVERING * work->set.exposure[face->stored];
    return face->area > 2 * face->radius * BREADTH * work->metre &&
           (work->in_level[face->stored] ? upward > RAMP_COSINE || outer : upward > FLOOR_COSINE);
}

static face_wish *wishes_of(const sorter *work) {
    const rest_scene *rest = &work->rest;
    const float *exposure = work->set.exposure;
    face_wish *wishes = ALLOCATE(face_wish, arrlen(exposure));
    for (ptrdiff_t i = 0; i < arrlen(rest->triangles); i++) {
        const rest_face *face = &rest->faces[rest->triangles[i].face];
        face_wish *wish = &wishes[face->stored];
        wish->size = face->radius;
        if (sits_back(work, &rest->triangles[i])) {
            wish->bias = MIN(ceilf(face->radius), INT16_MAX);
            wish->pull = exposure[face->stored] * FLOOR_PULL / face->radius;
        } else if (wish->bias == 0) {
            wish->pull = exposure[face->stored] * PULL / face->mesh_radius;
        }
    }
    return wishes;
}

// For each stored face, the weight of rules that would break if its whole cluster lost its depth
// biases.
static float *gains_of(const pack_builder *pack, const order_rule *rules, const float *biases) {
    uint32_t *owners = ALLOCATE(uint32_t, arrlen(pack->faces));
    for (uint32_t i = 0; i < arrlenu(pack->clusters); i++) {
        for (uint32_t j = 0; j < cluster_face_count(&pack->clusters[i]); j++) {
            owners[pack->clusters[i].first_face + j] = i;
        }
    }
    float *gains = ALLOCATE(float, arrlen(pack->faces));
    for (ptrdiff_t i = 0; i < arrlen(rules); i++) {
        order_rule rule = rules[i];
        float front = biases[rule.front], back = biases[rule.back];
        int kept = back - front >= rule.need;
        if (owners[rule.front] == owners[rule.back]) {
            gains[rule.front] += rule.weight * (float)(kept - (0 >= rule.need));
        } else {
            gains[rule.front] += rule.weight * (float)(kept - (back >= rule.need));
            gains[rule.back] += rule.weight * (float)(kept - (-front >= rule.need));
        }
    }
    free(owners);
    return gains;
}

static void store_biases(pack_builder *pack, gtl_cluster *cluster, const float *biases) {
    const float *own = &biases[cluster->first_face];
    for (uint32_t i = 0; i < cluster_face_count(cluster); i++) {
        cluster->flags |= (int16_t)own[i] ? GTL_CLUSTER_NUDGED : 0;
    }
    if (cluster->flags & GTL_CLUSTER_NUDGED) {
        cluster->first_nudge = (uint32_t)arrlen(pack->nudges);
        for (uint32_t i = 0; i < cluster_face_count(cluster); i++) {
            arrput(pack->nudges, (int16_t)own[i]);
        }
    }
}

// Half a quad may sort by its own middle, which lies up to 4/3 of the radius from a corner.
static uint32_t sorting_reach(const rest_scene *rest, const float *biases) {
    float reach = 0;
    for (ptrdiff_t i = 0; i < arrlen(rest->faces); i++) {
        reach = MAX(reach, rest->faces[i].radius * 4 / 3 + fabsf(biases[rest->faces[i].stored]));
    }
    return (uint32_t)reach + 2;
}

// A broken rule is blamed on the larger of its faces.
static sorting_outcome outcome_of(const sorter *work, const face_wish *wishes,
                                  const float *biases) {
    size_t count = arrlenu(work->set.exposure);
    float *blame = ALLOCATE(float, count), total = FLT_MIN;
    for (ptrdiff_t i = 0; i < arrlen(work->set.rules); i++) {
        order_rule rule = work->set.rules[i];
        if (biases[rule.back] - biases[rule.front] < rule.need) {
            blame[wishes[rule.front].size > wishes[rule.back].size ? rule.front : rule.back] +=
                rule.weight;
        }
    }
    sorting_outcome outcome = {.divide = ALLOCATE(bool, count)};
    for (size_t i = 0; i < count; i++) {
        float large = (work->in_level[i] ? LARGE_IN_LEVEL : LARGE_IN_MODEL) * work->metre;
        outcome.divide[i] = wishes[i].size >= large && blame[i] > SPOILED * work->set.exposure[i];
        outcome.error += blame[i];
        outcome.curable += outcome.divide[i] ? blame[i] : 0;
        total += work->set.exposure[i];
    }
    outcome.error /= total;
    outcome.curable /= total;
    free(blame);
    return outcome;
}

sorting_outcome choose_depth_biases(const scene *world, const bool *in_level, pack_builder *pack) {
    sorter work = {.rest = rest_scene_from_pack(world, pack),
                   .in_level = in_level,
                   .metre = (float)pack->scene.units / (float)pack->scene.metres};
    float slot_depth = 2 * work.rest.radius / (float)pack->scene.slot_count;
    work.set = gather_rules(&work.rest, arrlenu(pack->faces), MARGIN_SLOTS * slot_depth + 1);
    face_wish *wishes = wishes_of(&work);
    float *biases = solve_depth_biases(work.set.rules, wishes, (uint32_t)arrlen(pack->faces));
    float *gains = gains_of(pack, work.set.rules, biases);
    for (ptrdiff_t i = 0; i < arrlen(pack->clusters); i++) {
        gtl_cluster *cluster = &pack->clusters[i];
        float surplus = 0;
        bool any_sits_back = false;
        for (uint32_t j = 0; j < cluster_face_count(cluster); j++) {
            uint32_t face = cluster->first_face + j;
            surplus += gains[face] - LEAST_GAIN * work.set.exposure[face];
            any_sits_back |= wishes[face].bias > 0;
        }
        if (surplus > 0 || any_sits_back) {
            store_biases(pack, cluster, biases);
        }
    }
    pack->scene.sorting_reach = sorting_reach(&work.rest, biases);
    sorting_outcome outcome = outcome_of(&work, wishes, biases);
    free(gains);
    free(biases);
    free(wishes);
    rule_set_free(&work.set);
    rest_scene_free(&work.rest);
    return outcome;
}
