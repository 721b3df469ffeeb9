#include "face/plan.h"

#include "math/matrix_words.h"

static inline uint32_t stretched(uint32_t length, uint32_t stretch) {
    return multiply_high(stretch << 8, length << 12);
}

static inline uint32_t longest_in_view(const cutter *cut, const gtl_cluster *cluster) {
    uint32_t longest = cluster->longest_edge < 1u << 17 ? cluster->longest_edge : 1u << 17;
    return (uint32_t)min_i32((int32_t)stretched(longest, cut->stretch) + 2, UINT16_MAX);
}

static inline bool fog_may_bend(const gtl_view *view, uint32_t longest) {
    return view->fog_ramp.range && (int32_t)longest * 4 > view->fog_ramp.range;
}

bool gtl_mark_faces_to_split(const cutter *cut, const face_run *run, const gtl_cluster *cluster) {
    const gtl_view *view = cut->view;
    const uint32_t scale = view->split_scale, longest = longest_in_view(cut, cluster);
    const bool bends = fog_may_bend(view, longest);
    // No edge splits whose nearer end lies past longest / (2 * scale).
    const uint32_t farthest =
        bends || longest == UINT16_MAX ? UINT32_MAX : (longest << 11) / scale + longest + 2;

    cached_depth *depth = run->cache->depth;
    const gtl_face *face = face_of(run, cluster, 0);
    const gtl_face *end = face + cluster->smooth_face_count + cluster->flat_face_count;
    bool marked = false;
    for (; face != end; face++) {
        uint32_t word = whole_word(*(const aliased_word *)face->positions);
        cached_depth *second = &depth[word >> 8 & 0xFF];
        if (second->z > farthest) {
            continue;
        }
        const cached_depth *first = &depth[word & 0xFF], *third = &depth[word >> 16 & 0xFF],
                           *fourth = &depth[word >> 24];
        // Faces with an unsure corner are put off anyway.
        if (first->outside & second->outside & third->outside & fourth->outside & OUTSIDE_VIEW ||
            (first->outside | second->outside | third->outside | fourth->outside) &
                OUTSIDE_UNSURE) {
            continue;
        }
        int32_t a = first->z, b = second->z, c = third->z, d = fourth->z;
        int32_t nearer = min_i32(min_i32(a, b), min_i32(c, d)),
                farther = max_i32(max_i32(a, b), max_i32(c, d));
        bool may_split =
            (uint32_t)(farther - nearer) * longest > allowed_product(2 * (uint32_t)nearer, scale) ||
            (bends && crosses_fog_bend(&view->fog_ramp, nearer, farther));
        // A face that is put off costs several plans.
        if (may_split &&
            gtl_plan_face(cut, run, cluster, (uint32_t)(face - face_of(run, cluster, 0)), 1)) {
            second->outside |= OUTSIDE_SPLIT;
            marked = true;
        }
    }
    return marked;
}

// Never more than the true length, and at least three quarters of it.
static inline uint32_t rough_length(gtl_vec3_words a, gtl_vec3_words b) {
    uint32_t x = magnitude((int16_t)a.xy - (int16_t)b.xy);
    uint32_t y = magnitude(((int32_t)a.xy >> 16) - ((int32_t)b.xy >> 16));
    uint32_t z = magnitude((int16_t)a.z - (int16_t)b.z);
    uint32_t longest = (uint32_t)max_i32((int32_t)x, max_i32((int32_t)y, (int32_t)z));
    uint32_t diagonal = (x + y + z) * 9 / 16;
    return longest > diagonal ? longest : diagonal;
}

__attribute__((noinline)) static uint32_t length_in_view(const cutter *cut, const gtl_vec3 *a,
                                                         const gtl_vec3 *b) {
    uint32_t length =
        stretched(rough_length(gtl_vec3_to_words(a), gtl_vec3_to_words(b)), cut->stretch);
    return length < UINT16_MAX ? length : UINT16_MAX;
}

uint32_t gtl_plan_face(const cutter *cut, const face_run *run, const gtl_cluster *cluster,
                       uint32_t index, uint32_t levels) {
    const gtl_face *face = face_of(run, cluster, index);
    unsigned allowed = run->arrays.splits[cluster->first_splits + index];
    uint32_t word = *(const aliased_word *)face->positions;
    bool quad = word >> 24 != (word >> 16 & 0xFF);
    bool diagonal = quad && is_one_polygon(face, style_of(run, cluster, index));
    if (!allowed) {
        return 0;
    }
    allowed &= quad ? (diagonal ? ~(unsigned)GTL_SPLIT_1_2 : ~0u)
                    : ~(unsigned)(GTL_SPLIT_1_3 | GTL_SPLIT_3_2);

    const gtl_vec3 *positions = &run->arrays.positions[cluster->first_position];
    const cached_depth *depth = run->cache->depth;
    const gtl_view *view = cut->view;
    const uint32_t longest = longest_in_view(cut, cluster);
    const division most = levels > 2 ? QUARTERS_AND_MORE : (division)levels;
    const int32_t z0 = depth[word & 0xFF].z, z1 = depth[word >> 8 & 0xFF].z;
    const int32_t z2 = depth[word >> 16 & 0xFF].z, z3 = depth[word >> 24].z;
    const uint32_t nearest = (uint32_t)min_i32(min_i32(z0, z1), min_i32(z2, z3));
    // No edge with a span of depths up to this is divided.
    const uint32_t harmless =
        fog_may_bend(view, longest) ? 0 : allowed_product(2 * nearest, view->split_scale) / longest;
    uint32_t plan = 0;
    // Each edge's two corners, times 8, a byte each from the low end.
    uint32_t from = 0x10180800 /* 0, 1, 3, 2 */, to = 0x00101808 /* 1, 3, 2, 0 */;
    for (int edge = TOP; allowed && edge <= ACROSS; edge += 2, allowed >>= 1) {
        uint32_t a = word >> (from & 0xFF) & 0xFF, b = word >> (to & 0xFF) & 0xFF;
        from = from >> 8 | 8u << 24, to = to >> 8 | 16u << 24; // the fifth is 1, 2
        int32_t at_a = depth[a].z, at_b = depth[b].z;
        uint32_t span = magnitude(at_a - at_b);
        if (!(allowed & 1) || span <= harmless) {
            continue;
        }
        uint32_t nearer = (uint32_t)min_i32(at_a, at_b);
        division parts =
            crosses_fog_bend(&view->fog_ramp, (int32_t)nearer, (int32_t)(nearer + span))
                ? QUARTERS_AND_MORE
                : division_of(view, nearer, span,
                              span * length_in_view(cut, &positions[a], &positions[b]));
        plan |= (uint32_t)(parts < most ? parts : most) << edge;
    }
    // A quad's diagonal strays by what its edges do, and by each side's span times the other's
    // length.
    uint32_t across = magnitude(z1 - z0), down = magnitude(z2 - z0);
    if (diagonal && (across + down) / 2 > harmless) {
        const gtl_vec3 *corner = &positions[word & 0xFF];
        uint32_t twist = across * length_in_view(cut, corner, &positions[word >> 16 & 0xFF]) / 2 +
                         down * length_in_view(cut, corner, &positions[word >> 8 & 0xFF]) / 2;
        division parts = division_of(view, nearest, across + down, twist);
        plan |= (uint32_t)(parts < most ? parts : most) << ACROSS;
    }
    return plan;
}
