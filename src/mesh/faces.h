// The pass that culls a cluster's faces and turns the rest into packets.
#ifndef SRC_MESH_FACES_H
#define SRC_MESH_FACES_H

#include "mesh/polygon.h"
#include "mesh/vertex_cache.h"

// Added to twice a triangle's area, one of these leaves the sign bit clear if it is to be drawn.
#define WINDING_CLOCKWISE 0xFFFFFFFFu
#define WINDING_ANTICLOCKWISE 0x80000000u

// Faces of one style, with their vertices in the cache. The assembly reads it: see mesh/layout.h.
typedef struct face_run {
    vertex_cache *cache;
    gtl_draw_list *list;
    uint32_t *slots; // the view's first
    int32_t slot_count;
    int32_t slot_at_eye;   // from that first, with the draw's bias
    int32_t slot_scale[2]; // as the view's
    uint32_t winding;
    const gtl_face_uvs *uvs; // of the first face, if the style is textured
    const int16_t *nudges;   // likewise, or null

    // Null if no position is marked outside. Else the end of a list of the faces that need more
    // than the plain loop does; and beside it, the triangles that the loop found out of view.
    const gtl_face **put_off;
    uint32_t out_of_view;

    polygon_texture texture;
} face_run;

// Counts in the list what it draws or has no room for. There is at least one face.
void gtl_faces_draw_plain(gtl_gte *gte, face_run *run, const gtl_face *faces, uint32_t count,
                          unsigned style);

// One face that was put off. Counts in `dropped` each triangle that cannot be drawn.
void gtl_faces_draw_hard(gtl_gte *gte, const face_run *run, const gtl_face *faces,
                         const gtl_face *face, unsigned style, gtl_draw_stats *dropped);

#if GTL_CONSOLE
void gtl_cop2_draw_faces(face_run *run, const gtl_face *faces, const gtl_face *end, unsigned style);

GTL_STATIC_ASSERT(offsetof(face_run, list) == RUN_LIST && offsetof(face_run, slots) == RUN_SLOTS &&
                      offsetof(face_run, slot_count) == RUN_SLOT_COUNT &&
                      offsetof(face_run, slot_at_eye) == RUN_SLOT_AT_EYE &&
                      offsetof(face_run, slot_scale) == RUN_TRIANGLE_SCALE &&
                      offsetof(face_run, winding) == RUN_WINDING &&
                      offsetof(face_run, uvs) == RUN_UVS &&
                      offsetof(face_run, nudges) == RUN_NUDGES &&
                      offsetof(face_run, put_off) == RUN_PUT_OFF &&
                      offsetof(face_run, out_of_view) == RUN_OUT_OF_VIEW &&
                      offsetof(face_run, texture) == RUN_PALETTE &&
                      offsetof(gtl_draw_list, next) == LIST_NEXT &&
                      offsetof(gtl_draw_list, stats.drawn) == LIST_DRAWN,
                  "mesh/layout.h");
#endif

// The assembly does not check for room, so it runs only where every face would fit at its largest.
static inline void draw_plain_faces(gtl_gte *gte, face_run *run, const gtl_face *faces,
                                    uint32_t count, unsigned style) {
#if GTL_CONSOLE
    if (run->list->end - run->list->next >= (ptrdiff_t)(count * polygon_words(style, 4))) {
        gtl_cop2_draw_faces(run, faces, faces + count, style);
        return;
    }
#endif
    gtl_faces_draw_plain(gte, run, faces, count, style);
}

#endif
