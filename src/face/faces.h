// The pass that culls a cluster's faces and turns the rest into packets.
#ifndef SRC_FACE_FACES_H
#define SRC_FACE_FACES_H

#include "cop2/offsets.h"
#include "face/polygon.h"
#include "vertex/cache.h"
#include "vertex/depth.h"

// Added to twice a triangle's area, one of these leaves the sign bit clear if it is to be drawn.
#define WINDING_CLOCKWISE 0xFFFFFFFFu
#define WINDING_ANTICLOCKWISE 0x80000000u

// The geometry's, or those of a batch of pieces.
typedef struct face_arrays {
    const gtl_vec3 *positions, *normals;
    const gtl_face *faces;
    const gtl_face_uvs *uvs;
    uintptr_t nudges; // a number, since it may stand for a scaled copy of a few
    const uint8_t *splits;
} face_arrays;

// What a cluster's faces are drawn with. The assembly reads it: see cop2/layout.h.
typedef struct face_run {
    vertex_cache *cache;
    gtl_draw_list *list;
    uint32_t *slots; // the view's first
    int32_t slot_count;
    int32_t slot_at_eye;   // from that first, with the draw's bias
    int32_t slot_scale[2]; // as the view's
    uint32_t winding;

    face_arrays arrays;

    // Null if no position is marked outside. Else the end of a list of the faces that need more
    // than the plain loop does; and beside it, the triangles that the loop found out of view.
    const gtl_face **put_off;
    uint32_t out_of_view;

    uint32_t passes;
    uint32_t style;      // of the flat faces; the smooth ones add STYLE_SMOOTH
    uint32_t face_bytes; // what most_face_words gives for it
    polygon_texture texture;
} face_run;

// Keeps GCC from loading a word's bytes again, each of which would wait for RAM.
static inline uint32_t whole_word(uint32_t word) {
    __asm__("" : "+r"(word));
    return word;
}

// Two flat triangles drawn apart take more than any quad.
static inline uint32_t most_face_words(unsigned flat_style) {
    return 2 * polygon_words(flat_style, 3);
}

static inline const gtl_face *face_of(const face_run *run, const gtl_cluster *cluster,
                                      uint32_t index) {
    return &run->arrays.faces[cluster->first_face + index];
}

static inline unsigned style_of(const face_run *run, const gtl_cluster *cluster, uint32_t index) {
    return run->style | (index < cluster->smooth_face_count ? STYLE_SMOOTH : 0);
}

// Whether the face's two triangles, where both show, are one polygon.
static inline bool is_one_polygon(const gtl_face *face, unsigned style) {
    return style & STYLE_SMOOTH || face->shades[0] == face->shades[2];
}

static inline uint32_t twice_the_area(gtl_gte *gte, uint32_t a, uint32_t b, uint32_t c) {
    gtl_gte_write(gte, GTL_SXY0, a);
    gtl_gte_write(gte, GTL_SXY1, b);
    gtl_gte_write(gte, GTL_SXY2, c);
    gtl_gte_start(gte, GTL_NCLIP);
    return gtl_gte_result(gte, GTL_MAC0);
}

static inline bool is_shown(gtl_gte *gte, const face_run *run, uint32_t a, uint32_t b, uint32_t c) {
    return (int32_t)(twice_the_area(gte, a, b, c) + run->winding) >= 0;
}

static inline int16_t nudge_of(const face_run *run, const gtl_cluster *cluster, uint32_t index) {
    uintptr_t nudge = run->arrays.nudges + (cluster->first_nudge + index) * sizeof(int16_t);
    return (int16_t)(cluster->flags & GTL_CLUSTER_NUDGED ? *(const int16_t *)nudge : 0);
}

// For the summed depths of a triangle's three corners, or of the two on a quad's diagonal.
static inline uint32_t *slot_of(const face_run *run, const gtl_cluster *cluster, uint32_t index,
                                int32_t depth_sum, bool quad) {
    depth_sum += nudge_of(run, cluster, index) * (quad ? 2 : 3);
    int32_t slot = run->slot_at_eye + slots_to_depth(depth_sum, run->slot_scale[quad]);
    return &run->slots[clamp_i32(slot, 0, run->slot_count - 1)];
}

// Counts in the list what it draws or has no room for.
void gtl_faces_draw_plain(gtl_gte *gte, face_run *run, const gtl_cluster *cluster);

// The same for one face, none of whose corners is unsure.
void gtl_faces_draw_one(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                        uint32_t index);

#if GTL_CONSOLE
// The run's vertex passes and then gtl_faces_draw_plain, for clusters of one material and flags.
// Returns the first that it did not draw: `end`, one of another kind, or one that might not fit.
const gtl_cluster *gtl_cop2_draw_clusters(face_run *run, const gtl_cluster *cluster,
                                          const gtl_cluster *end);

ASSERT_OFFSET(face_run, cache, RUN_CACHE);
ASSERT_OFFSET(face_run, list, RUN_LIST);
ASSERT_OFFSET(face_run, slots, RUN_SLOTS);
ASSERT_OFFSET(face_run, slot_count, RUN_SLOT_COUNT);
ASSERT_OFFSET(face_run, slot_at_eye, RUN_SLOT_AT_EYE);
ASSERT_OFFSET(face_run, slot_scale, RUN_TRIANGLE_SCALE);
ASSERT_OFFSET(face_run, winding, RUN_WINDING);
ASSERT_OFFSET(face_run, arrays.positions, RUN_POSITIONS);
ASSERT_OFFSET(face_run, arrays.normals, RUN_NORMALS);
ASSERT_OFFSET(face_run, arrays.faces, RUN_FACES);
ASSERT_OFFSET(face_run, arrays.uvs, RUN_UVS);
ASSERT_OFFSET(face_run, arrays.nudges, RUN_NUDGES);
ASSERT_OFFSET(face_run, put_off, RUN_PUT_OFF);
ASSERT_OFFSET(face_run, out_of_view, RUN_OUT_OF_VIEW);
ASSERT_OFFSET(face_run, passes, RUN_PASSES);
ASSERT_OFFSET(face_run, style, RUN_STYLE);
ASSERT_OFFSET(face_run, face_bytes, RUN_FACE_BYTES);
ASSERT_OFFSET(face_run, texture, RUN_PALETTE);
ASSERT_OFFSET(gtl_cluster, position_count, CLUSTER_COUNTS);
ASSERT_OFFSET(gtl_cluster, material, CLUSTER_KIND);
ASSERT_OFFSET(gtl_cluster, inherited_count, CLUSTER_INHERITED);
GTL_STATIC_ASSERT(sizeof(gtl_cluster) == CLUSTER_SIZE && GTL_CLUSTER_NUDGED == CLUSTER_NUDGED,
                  "cop2/layout.h");
ASSERT_OFFSET(gtl_cluster, first_position, CLUSTER_FIRST_POSITION);
ASSERT_OFFSET(gtl_cluster, first_normal, CLUSTER_FIRST_NORMAL);
ASSERT_OFFSET(gtl_cluster, first_face, CLUSTER_FIRST_FACE);
ASSERT_OFFSET(gtl_cluster, first_uvs, CLUSTER_FIRST_UVS);
ASSERT_OFFSET(gtl_cluster, first_nudge, CLUSTER_FIRST_NUDGE);
ASSERT_OFFSET(gtl_draw_list, next, LIST_NEXT);
ASSERT_OFFSET(gtl_draw_list, end, LIST_END);
ASSERT_OFFSET(gtl_draw_list, stats.drawn, LIST_DRAWN);
#endif

// For a cluster whose vertices are in the cache. The C takes rare styles and the buffer's end.
static inline void draw_plain_faces(gtl_gte *gte, face_run *run, const gtl_cluster *cluster) {
#if GTL_CONSOLE
    run->passes = PASSES_DONE;
    if (run->style < STYLE_MASKED && gtl_cop2_draw_clusters(run, cluster, cluster + 1) != cluster) {
        return;
    }
#endif
    gtl_faces_draw_plain(gte, run, cluster);
}

#endif
