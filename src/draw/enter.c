// The console has cop2/enter.inc.
#include "draw/enter.h"

#include "vertex/frame.h"

// Of the pyramid with these packed slopes, at a depth below 2^28.
static inline uint32_t half_width(uint32_t slopes, uint32_t depth) {
    return multiply_high(slopes << 16, depth << 4);
}

static inline uint32_t half_height(uint32_t slopes, uint32_t depth) {
    return multiply_high(slopes & 0xFFFF0000u, depth << 4);
}

// Sets a half's sign bit if that element is much over 1.
ALWAYS_INLINE uint32_t large_elements(uint32_t pair) {
    enum { LARGEST = GTL_ONE + 8 };
    const uint32_t raised = pair + LARGEST * 0x10001u;
    return raised | (2 * LARGEST * 0x10001u - raised);
}

ALWAYS_INLINE bool stretches_under_threefold(const gtl_transform *transform) {
    const matrix_words m = words_of(transform);
    return !((large_elements(m.m00_m01) | large_elements(m.m02_m10) | large_elements(m.m11_m12) |
              large_elements(m.m20_m21) | large_elements(m.m22 & 0xFFFF)) &
             0x80008000u);
}

// One less for a negative value.
ALWAYS_INLINE uint32_t about_magnitude(uint32_t value) {
    return value >> 31 ? ~value : value;
}

// It tests a box that holds the object unless its matrix is large, so most calls never read that.
bool gtl_cull_object(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                     uint32_t reach) {
    load_transform(gte, &view->world.to_view);
    const column pivot = transform_point(gte, column_of(&to_world->translation));
    load_translation(gte, pivot);
    const uint32_t radius = 3 * reach + reach / 32 + 4, farthest = pivot.z + radius;
    const uint32_t slopes = view->outer_slopes;
    if (__builtin_expect(farthest <= (uint32_t)view->draw_distance + 2 * radius &&
                             about_magnitude(pivot.x) <= half_width(slopes, farthest) + radius &&
                             about_magnitude(pivot.y) <= half_height(slopes, farthest) + radius,
                         true)) {
        return false;
    }
    return !(reach >> 24) && view->world.rigid && stretches_under_threefold(to_world);
}

// Each of these is from 0 to 15 if a value is within about 8 of what a rotation has.
ALWAYS_INLINE uint32_t error_of(uint32_t value, uint32_t expected) {
    return value - expected + 8;
}

// With the matrix in RT and its columns in a, b and c. It is a rotation if its first two rows are
// of unit length and at right angles, and the third is their cross product.
ALWAYS_INLINE bool is_surely_rigid(gtl_gte *gte, matrix_words matrix, column a, column b,
                                   column c) {
    gtl_gte_write(gte, GTL_VXY0, matrix.m00_m01);
    gtl_gte_write(gte, GTL_VZ0, c.x);
    gtl_gte_write(gte, GTL_VXY1, paired(a.y, b.y));
    gtl_gte_write(gte, GTL_VZ1, c.y);
    gtl_gte_start(gte, GTL_MULTIPLY(RT, V0, NONE) | GTL_SF);
    uint32_t errors = error_of(gtl_gte_result(gte, GTL_MAC1), GTL_ONE) |
                      error_of(gtl_gte_result(gte, GTL_MAC2), 0);
    gtl_gte_start(gte, GTL_MULTIPLY(RT, V1, NONE) | GTL_SF);
    errors |= error_of(gtl_gte_result(gte, GTL_MAC2), GTL_ONE);

    // OP crosses RT's diagonal, made here the first row, with IR.
    gtl_gte_write(gte, GTL_RT + 2, b.x);
    gtl_gte_write(gte, GTL_RT + 4, c.x);
    gtl_gte_write(gte, GTL_IR1, a.y);
    gtl_gte_write(gte, GTL_IR2, b.y);
    gtl_gte_write(gte, GTL_IR3, c.y);
    gtl_gte_start(gte, GTL_OP | GTL_SF);
    const column across = read_sums(gte);
    gtl_gte_write(gte, GTL_RT + 2, matrix.m11_m12);
    gtl_gte_write(gte, GTL_RT + 4, matrix.m22);
    return (errors | error_of(across.x, a.z) | error_of(across.y, b.z) | error_of(across.z, c.z)) <
           16;
}

bool gtl_enter_object(gtl_gte *gte, const gtl_transform *to_world, const uint32_t directions[5],
                      bool is_promised) {
    matrix_words matrix = words_of(directions);
    load_matrix_words(gte, GTL_LLM, matrix);
    load_columns(gte, words_of(to_world));
    matrix = turned_lights(gte);
    load_matrix_words(gte, GTL_LLM, matrix);
    column a, b, c;
    multiply_columns(gte, RT, a, b, c);
    matrix = from_columns(a, b, c);
    load_matrix_words(gte, GTL_RT, matrix);
    return is_promised || is_surely_rigid(gte, matrix, a, b, c);
}
