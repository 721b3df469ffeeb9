#include "face/tolerance.h"

#include "face/edge_rule.h"

enum {
    // What the GPU sets up in a frame at 30 Hz, textured and in fog, and about what the CPU sends.
    FRAME_TRIANGLES = 2000,
    FEWEST_ADDED_PIECES = 192, // however full the frame is, so that a near face keeps its shape
};

void gtl_fit_tolerance(cutter *cut) {
    split_queue *queue = &cut->queue;
    // A quarter is spare, since a wrong guess means subdividing twice.
    int32_t allowed = (cut->pieces_left - queue->reserved) * 3 / 4;
    if (!cut->view->limits.tolerance) {
        const gtl_draw_stats *stats = &cut->view->list->stats;
        const int32_t sent = (int32_t)(stats->drawn + stats->pieces + 2 * queue->face_count);
        allowed = min_i32(allowed, max_i32(FRAME_TRIANGLES - sent, FEWEST_ADDED_PIECES));
    }
    // A face gains about a piece for each tolerance by which it strays.
    const uint32_t needed = queue->stray * TOLERANCE_STEPS / (uint32_t)max_i32(allowed, 1);
    if (needed > queue->tolerance) {
        queue->tolerance = needed < LARGEST_TOLERANCE ? needed : LARGEST_TOLERANCE;
    }
}
