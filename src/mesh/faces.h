// The pass that culls a cluster's faces and turns the rest into packets.
#ifndef SRC_MESH_FACES_H
#define SRC_MESH_FACES_H

#include "mesh/polygon.h"
#include "mesh/vertex_cache.h"

// Added to twice a triangle's area, one of these leaves the sign bit clear if it is to be drawn.
#define WINDING_CLOCKWISE 0xFFFFFFFFu
#define WINDING_ANTICLOCKWISE 0x80000000u

// What a cluster's faces are drawn with. The assembly reads it: see mesh/layout.h.
typedef struct face_run {
    vertex_cache *cache;
    gtl_draw_list *list;
    uint32_t *slots; // the view's first
    int32_t slot_count;
    int32_t slot_at_eye;   // from that first, with the draw's bias
    int32_t slot_scale[2]; // as the view's
    uint32_t winding;
    const gtl_face *faces; // the geometry's
    const gtl_face_uvs *uvs;

    // Null if no position is marked outside. Else the end of a list of the faces that need more
    // than the plain loop does; and beside it, the triangles that the loop found out of view.
    const gtl_face **put_off;
    uint32_t out_of_view;

    uint32_t style;      // of the flat faces; the smooth ones add STYLE_SMOOTH
    uint32_t face_bytes; // what most_face_words gives for it
    polygon_texture texture;
} face_run;

// Two flat triangles drawn apart take more than any quad.
static inline uint32_t most_face_words(unsigned flat_style) {
    return 2 * polygon_words(flat_style, 3);
}

// Counts in the list what it draws or has no room for. `nudges` are the cluster's, or null.
void gtl_faces_draw_plain(gtl_gte *gte, face_run *run, const gtl_cluster *cluster,
                          const int16_t *nudges);

// One face that was put off. Counts in `dropped` each triangle that cannot be drawn.
void gtl_faces_draw_hard(gtl_gte *gte, const face_run *run, const gtl_cluster *cluster,
                         const int16_t *nudges, const gtl_face *face, gtl_draw_stats *dropped);

#if GTL_CONSOLE
bool gtl_cop2_draw_faces(face_run *run, const gtl_cluster *cluster, const int16_t *nudges);

#define ASSERT_OFFSET(type, field, offset)                                                         \
    GTL_STATIC_ASSERT(offsetof(type, field) == (offset), "mesh/layout.h")
ASSERT_OFFSET(face_run, cache, RUN_CACHE);
ASSERT_OFFSET(face_run, list, RUN_LIST);
ASSERT_OFFSET(face_run, slots, RUN_SLOTS);
ASSERT_OFFSET(face_run, slot_count, RUN_SLOT_COUNT);
ASSERT_OFFSET(face_run, slot_at_eye, RUN_SLOT_AT_EYE);
ASSERT_OFFSET(face_run, slot_scale, RUN_TRIANGLE_SCALE);
ASSERT_OFFSET(face_run, winding, RUN_WINDING);
ASSERT_OFFSET(face_run, faces, RUN_FACES);
ASSERT_OFFSET(face_run, uvs, RUN_UVS);
ASSERT_OFFSET(face_run, put_off, RUN_PUT_OFF);
ASSERT_OFFSET(face_run, out_of_view, RUN_OUT_OF_VIEW);
ASSERT_OFFSET(face_run, style, RUN_STYLE);
ASSERT_OFFSET(face_run, face_bytes, RUN_FACE_BYTES);
ASSERT_OFFSET(face_run, texture, RUN_PALETTE);
ASSERT_OFFSET(gtl_cluster, smooth_face_count, CLUSTER_SMOOTH_COUNT);
ASSERT_OFFSET(gtl_cluster, first_face, CLUSTER_FIRST_FACE);
ASSERT_OFFSET(gtl_cluster, first_uvs, CLUSTER_FIRST_UVS);
ASSERT_OFFSET(gtl_draw_list, next, LIST_NEXT);
ASSERT_OFFSET(gtl_draw_list, end, LIST_END);
ASSERT_OFFSET(gtl_draw_list, stats.drawn, LIST_DRAWN);
#endif

// The assembly checks for room only once, so the C takes over near the buffer's end.
static inline void draw_plain_faces(gtl_gte *gte, face_run *run, const gtl_cluster *cluster,
                                    const int16_t *nudges) {
#if GTL_CONSOLE
    if (gtl_cop2_draw_faces(run, cluster, nudges)) {
        return;
    }
#endif
    gtl_faces_draw_plain(gte, run, cluster, nudges);
}

#endif
