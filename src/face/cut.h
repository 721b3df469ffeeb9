// Faces that the plain loop cannot draw: those to be clipped or subdivided.
//
// No crack opens, because every decision about an edge, and every point made on it, follows from
// its two ends and the draw's one tolerance: the face on its other side, in whatever cluster, comes
// to the same. So faces to be subdivided wait in a queue until the draw's end, when the tolerance
// that the work allows is known.
#ifndef SRC_FACE_CUT_H
#define SRC_FACE_CUT_H

#include "face/piece.h"
#include "face/strays.h"

// The most faces that are searched for cutting at once, which bounds the stack.
enum { CUT_FACES = 128 };

typedef struct face_set {
    uint32_t bits[CUT_FACES / 32];
} face_set;

// It grows down from the end of the packet buffer, and the list's `end` with it.
typedef struct split_queue {
    uint32_t *start; // the buffer's true end; null until the draw needs the other fields
    uint32_t levels; // the view's `max_levels`, or 0 if the queue overflowed
    uint32_t face_count;
    uint32_t stray;                        // pixels, summed over the faces
    int32_t reserved;                      // the pieces that they take undivided
    uint32_t drawn_before, counted_before; // the list's, when the queue began

    // Its tolerance is the draw's, in TOLERANCE_STEPS, and only rises. The rest is for the cluster
    // being drawn, whose weight is 0 if it needs no search.
    stray_search search;
} split_queue;

// What the cutting in one draw call shares.
typedef struct cutter {
    const gtl_view *view;
    uint32_t stretch;     // the frame's
    uint32_t final_count; // what counted_triangles would come to, if none looked away
    int32_t pieces_left;  // of the view's `max_pieces`; below zero, by those that it left out
    split_queue queue;

    // Queues those of the faces that have an edge to halve, adds them to the set, and sees that the
    // plain loop puts them off. Set along with the queue's start.
    void (*queue_faces)(gtl_gte *gte, struct cutter *cut, const face_run *run,
                        const gtl_cluster *cluster, face_set *queued);
} cutter;

static inline void begin_cutting(cutter *cut, const gtl_view *view) {
    cut->view = view;
    cut->pieces_left = (int32_t)view->limits.max_pieces;
    cut->queue.start = NULL;
}

static inline uint32_t counted_triangles(const gtl_draw_stats *stats) {
    return stats->drawn + stats->out_of_view + stats->no_room;
}

// For a face's positions as a word.
static inline bool has_unsure_corner(const vertex_cache *cache, uint32_t word) {
    const cached_depth *depth = cache->depth;
    return (depth[word & 0xFF].outside | depth[word >> 8 & 0xFF].outside |
            depth[word >> 16 & 0xFF].outside | depth[word >> 24].outside) &
           OUTSIDE_UNSURE;
}

// Those of the list's `lost_pieces` for which the buffer is not to blame.
static inline uint32_t pieces_past_limit(const cutter *cut) {
    return (uint32_t)max_i32(-cut->pieces_left, 0);
}

// Whether the cluster, which has GTL_CLUSTER_SPLITS, is near enough or in the fog to need
// subdividing. If so, it must be drawn as one with marked positions.
bool gtl_may_subdivide(gtl_gte *gte, cutter *cut, const gtl_cluster *cluster);

typedef struct gtl_split_stage {
    bool (*may_subdivide)(gtl_gte *gte, cutter *cut, const gtl_cluster *cluster);

    // Ends a draw whose queue has a start. Overwrites the cache.
    void (*subdivide_queue)(gtl_gte *gte, cutter *cut, const face_run *run);
} gtl_split_stage;

typedef struct gtl_clip_stage {
    // Draws or queues all the faces of a cluster with marked positions, and counts all but those
    // out of view.
    void (*draw_marked_faces)(gtl_gte *gte, cutter *cut, face_run *run, const gtl_cluster *cluster);

    clip_function *clip_triangle;
} gtl_clip_stage;

#endif
