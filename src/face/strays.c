#include "face/strays.h"

#include "face/edge_rule.h"

// The rule's allowance for an edge is that for twice its nearer end, and `slack` times its span.
static int32_t strain(const vertex_cache *cache, uint32_t from, uint32_t to, int32_t slack) {
    return (screen_length(cache->screen[from], cache->screen[to]) - slack) *
           (int32_t)magnitude(cache->depth[from].z - cache->depth[to].z);
}

static uint16_t stray_of(const stray_search *search, const gtl_face *face, int32_t nearest,
                         int32_t span) {
    const int32_t slack = allowance_at(1, search->tolerance);
    const uint8_t *at = face->positions;
    int32_t worst = strain(search->cache, at[1], at[2], slack);
    for (int corner = 0; corner < (at[3] == at[2] ? 1 : 4); corner += 3) {
        worst = max_i32(worst, strain(search->cache, at[corner], at[1], slack));
        worst = max_i32(worst, strain(search->cache, at[corner], at[2], slack));
    }
    if (worst < allowance_at(2 * nearest, search->tolerance)) {
        return 0;
    }
    return (uint16_t)min_i32(worst / (2 * (2 * nearest + span) + 1) + 1, MOST_STRAY);
}

found_face *gtl_find_strays(const stray_search *search, found_face *found) {
    for (const gtl_face *face = search->faces; face != search->end; face++) {
        if (search->cache->depth[face->positions[1]].z > search->deepest) {
            continue;
        }
        unsigned shared = OUTSIDE_VIEW, unsure = 0;
        int32_t nearest = UINT16_MAX, farthest = 0;
        for (int i = 0; i < 4; i++) {
            const cached_depth corner = search->cache->depth[face->positions[i]];
            shared &= corner.outside;
            unsure |= corner.outside & OUTSIDE_UNSURE;
            nearest = min_i32(nearest, corner.z);
            farthest = max_i32(farthest, corner.z);
        }
        const int32_t span = farthest - nearest;
        const bool wanted = unsure || span > search->even_fog_span;
        if (shared ||
            (!wanted && (uint64_t)span * search->weight <= (uint64_t)nearest * (uint64_t)nearest)) {
            continue;
        }
        const uint16_t stray = stray_of(search, face, nearest, span);
        if (wanted || stray) {
            *found++ = (found_face){(uint8_t)(face - search->faces), (uint8_t)unsure, stray};
        }
    }
    return found;
}
