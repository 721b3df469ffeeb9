#include "draw/enter.h"

#include "vertex/frame.h"

// If no element is much over 1, the matrix stretches by less than this.
enum { SMALL_STRETCH = 3, LARGEST_ELEMENT = GTL_ONE + 8 };

// Sets a half's sign bit if that element is too large.
ALWAYS_INLINE uint32_t large_elements(uint32_t pair) {
    const uint32_t raised = pair + LARGEST_ELEMENT * 0x10001u;
    return raised | (2 * LARGEST_ELEMENT * 0x10001u - raised);
}

// Leaves the view's RT loaded with the pivot in TR, and the matrix's columns in V0 to V2.
ALWAYS_INLINE unsigned locate_object(gtl_gte *gte, const gtl_view *view,
                                     const gtl_transform *to_world, uint32_t reach, bool is_rigid) {
    load_transform(gte, &view->world.to_view);
    const column pivot = transform_point(gte, column_of(&to_world->translation));
    const matrix_words matrix = words_of(to_world);
    const uint32_t large = large_elements(matrix.m00_m01) | large_elements(matrix.m02_m10) |
                           large_elements(matrix.m11_m12) | large_elements(matrix.m20_m21) |
                           large_elements(matrix.m22 & 0xFFFF);
    load_translation(gte, pivot);
    load_columns(gte, matrix);
    if ((!is_rigid && large & 0x80008000u) || !view->world.rigid || reach >> 27) {
        return SPHERE_MIXED;
    }
    return locate(view, pivot,
                  (int32_t)with_stretch_margin(is_rigid ? reach : SMALL_STRETCH * reach));
}

unsigned gtl_locate_object(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                           uint32_t reach) {
    return locate_object(gte, view, to_world, reach, false);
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

bool gtl_enter_frame(gtl_gte *gte, gtl_view_frame *frame, const uint32_t directions[5],
                     bool is_promised) {
    matrix_words matrix = words_of(directions);
    load_matrix_words(gte, GTL_LLM, matrix);
    store_words(frame->lights, turned_lights(gte));
    gtl_point *pivot = &frame->to_view.translation;
    pivot->x = (int32_t)gtl_gte_result(gte, GTL_TRX);
    pivot->y = (int32_t)gtl_gte_result(gte, GTL_TRY);
    pivot->z = (int32_t)gtl_gte_result(gte, GTL_TRZ);
    column a, b, c;
    multiply_columns(gte, RT, a, b, c);
    matrix = from_columns(a, b, c);
    store_words(&frame->to_view, matrix);
    load_matrix_words(gte, GTL_RT, matrix);
    frame->stretch = with_stretch_margin(GTL_ONE);
    frame->rigid = true;
    frame->mirrored = false;
    return is_promised || is_surely_rigid(gte, matrix, a, b, c);
}

unsigned gtl_locate_rigid_object(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world,
                                 uint32_t reach) {
    return locate_object(gte, view, to_world, reach, true);
}
