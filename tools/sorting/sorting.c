#include "sorting/sorting.h"

#include <stdlib.h>
#include <sys/param.h>

#include "sorting/solver.h"

static const float MARGIN_SLOTS = 2;

// Shares of a face's exposure: what a nudge of its mesh's radius must mend to be worth having,
// and what a floor may spoil by sitting back.
static const float PULL = 0.01f;
static const float FLOOR_PULL = 0.005f;

// A cluster draws faster without nudges, so they must mend this share of its exposure.
static const float LEAST_GAIN = 0.001f;

static const float FLOOR_COSINE = 0.998f; // within 3.6 degrees of level
static const float FLOOR_BREADTH = 0.6f;  // metres: area over diameter, 0.71 for a square metre

static bool is_floor(const rest_scene *rest, const rest_triangle *triangle, float units_per_metre) {
    const rest_face *face = &rest->faces[triangle->face];
    float upward = face->back == BACK_DRAWN ? fabsf(triangle->normal.y) : -triangle->normal.y;
    return upward > FLOOR_COSINE && face->area > 2 * face->radius * FLOOR_BREADTH * units_per_metre;
}

static face_wish *wishes_of(const rest_scene *rest, const float *exposure, float units_per_metre) {
    face_wish *wishes = ALLOCATE(face_wish, arrlen(exposure));
    for (ptrdiff_t i = 0; i < arrlen(rest->triangles); i++) {
        const rest_face *face = &rest->faces[rest->triangles[i].face];
        face_wish *wish = &wishes[face->stored];
        wish->size = face->radius;
        if (is_floor(rest, &rest->triangles[i], units_per_metre)) {
            wish->nudge = MIN(ceilf(face->radius), INT16_MAX);
            wish->pull = exposure[face->stored] * FLOOR_PULL / face->radius;
        } else if (wish->nudge == 0) {
            wish->pull = exposure[face->stored] * PULL / face->mesh_radius;
        }
    }
    return wishes;
}

// For each stored face, the weight of rules that would break if its whole cluster lost its nudges.
static float *gains_of(const pack_builder *pack, const order_rule *rules, const float *nudges) {
    uint32_t *owners = ALLOCATE(uint32_t, arrlen(pack->faces));
    for (uint32_t i = 0; i < arrlenu(pack->clusters); i++) {
        for (uint32_t j = 0; j < cluster_face_count(&pack->clusters[i]); j++) {
            owners[pack->clusters[i].first_face + j] = i;
        }
    }
    float *gains = ALLOCATE(float, arrlen(pack->faces));
    for (ptrdiff_t i = 0; i < arrlen(rules); i++) {
        order_rule rule = rules[i];
        float front = nudges[rule.front], back = nudges[rule.back];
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

static void store_nudges(pack_builder *pack, gtl_cluster *cluster, const float *nudges) {
    const float *own = &nudges[cluster->first_face];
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
static uint32_t sorting_reach(const rest_scene *rest, const float *nudges) {
    float reach = 0;
    for (ptrdiff_t i = 0; i < arrlen(rest->faces); i++) {
        reach = MAX(reach, rest->faces[i].radius * 4 / 3 + fabsf(nudges[rest->faces[i].stored]));
    }
    return (uint32_t)reach + 2;
}

void choose_nudges(const scene *world, pack_builder *pack) {
    rest_scene rest = rest_scene_from_pack(world, pack);
    float slot_depth = 2 * rest.radius / (float)pack->scene.slot_count;
    rule_set set = gather_rules(&rest, arrlenu(pack->faces), MARGIN_SLOTS * slot_depth + 1);
    face_wish *wishes =
        wishes_of(&rest, set.exposure, (float)pack->scene.units / (float)pack->scene.metres);
    float *nudges = solve_nudges(set.rules, wishes, (uint32_t)arrlen(pack->faces));
    float *gains = gains_of(pack, set.rules, nudges);
    for (ptrdiff_t i = 0; i < arrlen(pack->clusters); i++) {
        gtl_cluster *cluster = &pack->clusters[i];
        float surplus = 0;
        bool has_floor = false;
        for (uint32_t j = 0; j < cluster_face_count(cluster); j++) {
            uint32_t face = cluster->first_face + j;
            surplus += gains[face] - LEAST_GAIN * set.exposure[face];
            has_floor |= wishes[face].nudge > 0;
        }
        if (surplus > 0 || has_floor) {
            store_nudges(pack, cluster, nudges);
        }
    }
    pack->scene.sorting_reach = sorting_reach(&rest, nudges);
    rest_scene_free(&rest);
    free(gains);
    free(nudges);
    free(wishes);
    rule_set_free(&set);
}
