#include "face/tolerance.h"

#include "face/edge_rule.h"

enum {
    // What the GPU sets up in a frame at 30 Hz, textured and in fog, and about what the CPU sends.
    FRAME_TRIANGLES = 2000,
    FEWEST_ADDED_PIECES = 192, // however full the frame is, so that a near face keeps its shape
};

static int32_t largest_part(gtl_point vector) {
    return max_i32((int32_t)magnitude(vector.x),
                   max_i32((int32_t)magnitude(vector.y), (int32_t)magnitude(vector.z)));
}

// Such a face comes into view at about twice its plane's distance from the eye. From there it needs
// as many pieces again, for its width on the screen, each time that the depth grows by a quarter.
uint16_t gtl_stray_of_large_face(const gtl_view *view, const gtl_point corners[4]) {
    enum { LEAST_STRAY = 16, MOST_STEPS = 16 };
    int32_t nearest = corners[3].z, farthest = nearest, width = INT32_MAX;
    for (int i = 0; i < 3; i++) {
        const gtl_point *at = &corners[i], *next = &corners[i < 2 ? i + 1 : 0];
        nearest = min_i32(nearest, at->z);
        farthest = max_i32(farthest, at->z);
        width = min_i32(
            width, largest_part((gtl_point){next->x - at->x, next->y - at->y, next->z - at->z}));
    }
    farthest = clamp_i32(farthest, 1, view->draw_distance);
    const int32_t most = view->viewport.width;
    int32_t pixels = min_i32(width, GTL_MAX_DEPTH / 2) * view->focal_length / farthest;
    gtl_point normal = triangle_normal(&corners[0], &corners[1], &corners[2]);
    normal = shrunk(normal.x, normal.y, normal.z);
    // These depths are times the normal's length.
    const int64_t length = largest_part(normal), side = 2 * along_normal(&corners[0], normal);
    int64_t depth = side < 0 ? -side : side;
    depth = depth > nearest * length ? depth : nearest * length;
    int32_t total = 0;
    for (int step = 0; depth < farthest * length && step < MOST_STEPS; step++) {
        pixels = min_i32(pixels, most);
        total += pixels;
        pixels += pixels / 4;
        depth += depth >> 2;
    }
    return (uint16_t)(LEAST_STRAY + total / 4);
}

void gtl_fit_tolerance(cutter *cut) {
    split_queue *queue = &cut->queue;
    int32_t allowed = spare_pieces(cut);
    if (!cut->view->limits.tolerance) {
        const gtl_draw_stats *stats = &cut->view->list->stats;
        const int32_t sent = (int32_t)(stats->drawn + stats->pieces + 2 * queue->face_count);
        allowed = min_i32(allowed, max_i32(FRAME_TRIANGLES - sent, FEWEST_ADDED_PIECES));
    }
    // A face gains about a piece for each tolerance by which it strays.
    const uint32_t needed = queue->stray * TOLERANCE_STEPS / (uint32_t)max_i32(allowed, 1);
    if (needed > queue->search.tolerance) {
        queue->search.tolerance = needed < LARGEST_TOLERANCE ? needed : LARGEST_TOLERANCE;
    }
}
