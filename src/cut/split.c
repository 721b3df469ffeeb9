#include "cut/piece.h"
#include "cut/split_rule.h"

// In this file a set of GTL_SPLIT_ bits names the edges that are to be halved.
enum {
    TOP = GTL_SPLIT_0_1,
    RIGHT = GTL_SPLIT_1_3,
    BOTTOM = GTL_SPLIT_3_2,
    LEFT = GTL_SPLIT_2_0,
    ACROSS = GTL_SPLIT_1_2,
};

static inline uint32_t depth_of(const cut_vertex *vertex) {
    return (uint32_t)clamp_i32(vertex->z >> FRACTION_BITS, 1, 2 * GTL_MAX_DEPTH);
}

// `edge` if the one between these two is to be halved, or 0.
__attribute__((noinline)) static unsigned test(const cutter *cut, const cut_vertex *a,
                                               const cut_vertex *b, unsigned edge) {
    const gtl_view *view = cut->view;
    uint32_t marks_a = a->marks, marks_b = b->marks;
    if (!edge ||
        (marks_a > marks_b ? marks_a : marks_b) >> LEVEL_SHIFT >= view->limits.max_levels) {
        return 0;
    }
    uint32_t length = UNKNOWN_LENGTH;
    if (!((marks_a | marks_b) & OUTSIDE_UNSURE)) {
        length = screen_length(gtl_xy_from_word(a->out.screen), gtl_xy_from_word(b->out.screen));
    }
    uint32_t at_a = depth_of(a), at_b = depth_of(b);
    return must_split(view, at_a < at_b ? at_a : at_b, at_a < at_b ? at_b : at_a, length) ? edge
                                                                                          : 0;
}

static inline uint32_t mean_of_fields(uint32_t a, uint32_t b, uint32_t low_bits) {
    return (a & b) + (((a ^ b) & ~low_bits) >> 1);
}

__attribute__((noinline)) static void halve(const cutter *cut, const cut_vertex *a,
                                            const cut_vertex *b, cut_vertex *middle) {
    middle->x = (a->x + b->x) >> 1;
    middle->y = (a->y + b->y) >> 1;
    middle->z = (a->z + b->z) >> 1;
    middle->shade = mean_of_fields(a->shade, b->shade, 0x01010101);
    middle->uv = mean_of_fields(a->uv, b->uv, 0x00010001);
    gtl_cut_project(cut, middle);
    middle->marks |= (((a->marks > b->marks ? a->marks : b->marks) >> LEVEL_SHIFT) + 1)
                     << LEVEL_SHIFT;
    if (!(middle->marks & OUTSIDE_UNSURE)) {
        finish_vertex(cut, middle);
    }
}

static inline bool may_split(const cutter *cut) {
    return cut->pieces_left > cut->reserve;
}

// Roughly, and only to choose among edges.
static inline uint32_t size_of(const cut_vertex *a, const cut_vertex *b) {
    return magnitude(a->x - b->x) + magnitude(a->y - b->y) + magnitude(a->z - b->z);
}

// TOP is a to b, ACROSS b to c, and LEFT c to a.
static void split_triangle(cutter *cut, const cut_vertex *a, const cut_vertex *b,
                           const cut_vertex *c, unsigned edges) {
    if (a->marks & b->marks & c->marks & OUTSIDE_VIEW) {
        return;
    }
    if (!edges || !may_split(cut)) {
        if ((a->marks | b->marks | c->marks) & OUTSIDE_UNSURE) {
            gtl_cut_clip(cut, a, b, c);
        } else {
            gtl_cut_emit(cut, a, b, c, NULL);
        }
        return;
    }
    // Turns the longest edge that splits to the top, which keeps the pieces from growing thin.
    uint32_t top = edges & TOP ? size_of(a, b) + 1 : 0,
             across = edges & ACROSS ? size_of(b, c) + 1 : 0;
    uint32_t left = edges & LEFT ? size_of(c, a) + 1 : 0;
    const cut_vertex *first = a;
    if (across > top && across >= left) {
        a = b, b = c, c = first;
        edges = (left ? ACROSS : 0) | (top ? LEFT : 0);
    } else if (left > top) {
        a = c, c = b, b = first;
        edges = (top ? ACROSS : 0) | (across ? LEFT : 0);
    }
    cut_vertex middle;
    halve(cut, a, b, &middle);
    unsigned inner = test(cut, &middle, c, 1);
    split_triangle(cut, a, &middle, c,
                   test(cut, a, &middle, TOP) | (inner ? ACROSS : 0) | (edges & LEFT));
    split_triangle(cut, &middle, b, c,
                   test(cut, &middle, b, TOP) | (edges & ACROSS) | (inner ? LEFT : 0));
}

// Its diagonal has not been tested.
static void split_quad(cutter *cut, const cut_vertex *a, const cut_vertex *b, const cut_vertex *c,
                       const cut_vertex *d, unsigned edges) {
    if (a->marks & b->marks & c->marks & d->marks & OUTSIDE_VIEW) {
        return;
    }
    if ((edges & (LEFT | RIGHT)) == (LEFT | RIGHT) && may_split(cut)) {
        cut_vertex left, right;
        halve(cut, a, c, &left);
        halve(cut, b, d, &right);
        unsigned inner = test(cut, &left, &right, 1);
        split_quad(cut, a, b, &left, &right,
                   (edges & TOP) | test(cut, b, &right, RIGHT) | (inner ? BOTTOM : 0) |
                       test(cut, a, &left, LEFT));
        split_quad(cut, &left, &right, c, d,
                   (inner ? TOP : 0) | test(cut, &right, d, RIGHT) | (edges & BOTTOM) |
                       test(cut, &left, c, LEFT));
        return;
    }
    if ((edges & (TOP | BOTTOM)) == (TOP | BOTTOM) && may_split(cut)) {
        cut_vertex top, bottom;
        halve(cut, a, b, &top);
        halve(cut, c, d, &bottom);
        unsigned inner = test(cut, &top, &bottom, 1);
        split_quad(cut, a, &top, c, &bottom,
                   test(cut, a, &top, TOP) | (inner ? RIGHT : 0) | test(cut, c, &bottom, BOTTOM) |
                       (edges & LEFT));
        split_quad(cut, &top, b, &bottom, d,
                   test(cut, &top, b, TOP) | (edges & RIGHT) | test(cut, &bottom, d, BOTTOM) |
                       (inner ? LEFT : 0));
        return;
    }
    edges |= test(cut, b, c, ACROSS);
    if (!edges && !((a->marks | b->marks | c->marks | d->marks) & OUTSIDE_UNSURE)) {
        gtl_cut_emit(cut, a, b, c, d);
        return;
    }
    split_triangle(cut, a, b, c, edges & (TOP | ACROSS | LEFT));
    split_triangle(cut, d, c, b,
                   (edges & BOTTOM ? TOP : 0) | (edges & ACROSS) | (edges & RIGHT ? LEFT : 0));
}

void gtl_cut_split(cutter *cut, const cut_vertex *a, const cut_vertex *b, const cut_vertex *c,
                   const cut_vertex *d, unsigned allowed) {
    if (!allowed) {
        gtl_cut_clip(cut, a, b, c);
        if (d) {
            gtl_cut_clip(cut, d, c, b);
        }
        return;
    }
    unsigned edges = test(cut, a, b, allowed & TOP) | test(cut, c, a, allowed & LEFT);
    if (d) {
        split_quad(cut, a, b, c, d,
                   edges | test(cut, b, d, allowed & RIGHT) | test(cut, d, c, allowed & BOTTOM));
    } else {
        split_triangle(cut, a, b, c, edges | test(cut, b, c, allowed & ACROSS));
    }
}
