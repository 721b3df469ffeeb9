#include <gtelight/gte_math.h>

#include "freestanding.h"
#include "math/transform_words.h"

ALWAYS_INLINE void store_column(gtl_mat3 *matrix, int index, column values) {
    matrix->m[0][index] = (int16_t)values.x;
    matrix->m[1][index] = (int16_t)values.y;
    matrix->m[2][index] = (int16_t)values.z;
}

void gtl_gte_mat3_multiply(gtl_gte *gte, const gtl_mat3 *outer, const gtl_mat3 *inner,
                           gtl_mat3 *product) {
    const matrix_words left = words_of_mat3(outer);
    column a, b, c;
    load_matrix_words(gte, GTL_RT, left);
    load_columns(gte, words_of_mat3(inner));
    multiply_columns(gte, RT, a, b, c);
    store_column(product, 0, a);
    store_column(product, 1, b);
    store_column(product, 2, c);
}

void gtl_gte_transform_multiply(gtl_gte *gte, const gtl_transform *outer,
                                const gtl_transform *inner, gtl_transform *product) {
    load_transform(gte, outer);
    column a = transform_point(gte, column_of(&inner->translation)), b, c;
    product->translation = (gtl_point){(int32_t)a.x, (int32_t)a.y, (int32_t)a.z};
    load_columns(gte, words_of(inner));
    multiply_columns(gte, RT, a, b, c);
    store_words(product, from_columns(a, b, c));
}
