// Keeps the largest free rectangles, and puts each shape in the shallowest that holds it.
#include "texture/vram_space.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

static bool contains(vram_rect outer, vram_rect inner) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

bool vram_overlap(vram_rect a, vram_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

bool vram_holds(vram_rect rect) {
    return rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0 &&
           rect.width <= VRAM_WIDTH - rect.x && rect.height <= VRAM_HEIGHT - rect.y;
}

static void add_free(vram_space *space, vram_rect rect) {
    if (rect.width <= 0 || rect.height <= 0) {
        return;
    }
    for (ptrdiff_t i = arrlen(space->free_rects) - 1; i >= 0; i--) {
        if (contains(space->free_rects[i], rect)) {
            return;
        }
        if (contains(rect, space->free_rects[i])) {
            arrdelswap(space->free_rects, i);
        }
    }
    arrput(space->free_rects, rect);
}

vram_space vram_space_create(const vram_rect *areas, size_t count) {
    vram_space space = {0};
    for (size_t i = 0; i < count; i++) {
        add_free(&space, areas[i]);
    }
    return space;
}

void vram_space_free(vram_space *space) {
    arrfree(space->free_rects);
}

void vram_space_occupy(vram_space *space, vram_rect used) {
    vram_rect *cut = NULL;
    for (ptrdiff_t i = arrlen(space->free_rects) - 1; i >= 0; i--) {
        if (vram_overlap(space->free_rects[i], used)) {
            arrput(cut, space->free_rects[i]);
            arrdelswap(space->free_rects, i);
        }
    }
    int right = used.x + used.width, bottom = used.y + used.height;
    for (ptrdiff_t i = 0; i < arrlen(cut); i++) {
        vram_rect was = cut[i];
        add_free(space, (vram_rect){was.x, was.y, used.x - was.x, was.height});
        add_free(space, (vram_rect){right, was.y, was.x + was.width - right, was.height});
        add_free(space, (vram_rect){was.x, was.y, was.width, used.y - was.y});
        add_free(space, (vram_rect){was.x, bottom, was.width, was.y + was.height - bottom});
    }
    arrfree(cut);
}

static int first_position(int from, int size, int alignment, int page_step, int reach) {
    int position = roundup(from, alignment);
    return position % page_step + size <= reach ? position : roundup(position, page_step);
}

bool vram_space_take(vram_space *space, vram_shape shape, vram_rect *out) {
    int best_rank = INT_MAX;
    for (ptrdiff_t i = 0; i < arrlen(space->free_rects); i++) {
        vram_rect room = space->free_rects[i];
        vram_rect spot = {
            first_position(room.x, shape.width, shape.align_x, PAGE_STEP_X, shape.reach),
            first_position(room.y, shape.height, shape.align_y, PAGE_STEP_Y, PAGE_STEP_Y),
            shape.width,
            shape.height,
        };
        int rank = (room.height * VRAM_WIDTH + spot.x) * VRAM_HEIGHT + spot.y;
        if (rank < best_rank && contains(room, spot)) {
            best_rank = rank;
            *out = spot;
        }
    }
    if (best_rank == INT_MAX) {
        return false;
    }
    vram_space_occupy(space, *out);
    return true;
}
