// A matrix as the GTE's five registers hold it. The console loads a word from RAM as fast as half
// of one, and keeps these in its own registers.
#ifndef SRC_MATH_MATRIX_WORDS_H
#define SRC_MATH_MATRIX_WORDS_H

#include <gtelight/gte.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// Keeps a function's code and stack frame out of its caller's, which the commoner cases then find
// in the console's 4 KB instruction cache.
#define RARE static __attribute__((noinline))

// For what runs once a frame or less, which is compiled for size.
#define COLD __attribute__((cold))

typedef struct matrix_words {
    uint32_t m00_m01, m02_m10, m11_m12, m20_m21, m22;
} matrix_words;

typedef struct column {
    uint32_t x, y, z; // in the low halves
} column;

typedef uint32_t __attribute__((may_alias)) aliased_word;

static inline void copy_words(void *to, const void *from, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        ((volatile aliased_word *)to)[i] = ((const aliased_word *)from)[i]; // volatile: no memcpy
    }
}

// For five words, or the matrix at the head of a transform, which is aligned to 4.
ALWAYS_INLINE matrix_words words_of(const void *matrix) {
    const aliased_word *words = matrix;
    return (matrix_words){words[0], words[1], words[2], words[3], words[4]};
}

// A gtl_mat3 on its own is aligned only to 2.
ALWAYS_INLINE matrix_words words_of_mat3(const gtl_mat3 *matrix) {
    typedef struct __attribute__((packed, may_alias)) {
        uint32_t words[4];
    } unaligned;
    const unaligned *head = (const unaligned *)matrix;
    return (matrix_words){head->words[0], head->words[1], head->words[2], head->words[3],
                          (uint16_t)matrix->m[2][2]};
}

ALWAYS_INLINE void store_words(void *matrix, matrix_words m) {
    aliased_word *words = matrix;
    words[0] = m.m00_m01;
    words[1] = m.m02_m10;
    words[2] = m.m11_m12;
    words[3] = m.m20_m21;
    words[4] = m.m22;
}

ALWAYS_INLINE bool is_identity(matrix_words m) {
    return !((m.m00_m01 ^ GTL_ONE) | m.m02_m10 | (m.m11_m12 ^ GTL_ONE) | m.m20_m21 |
             (m.m22 ^ GTL_ONE) << 16);
}

ALWAYS_INLINE uint32_t paired(uint32_t low, uint32_t high) {
    return (low & 0xFFFF) | high << 16;
}

#define load_matrix_words(gte, first, words)                                                       \
    do {                                                                                           \
        gtl_gte_write(gte, first, (words).m00_m01);                                                \
        gtl_gte_write(gte, (first) + 1, (words).m02_m10);                                          \
        gtl_gte_write(gte, (first) + 2, (words).m11_m12);                                          \
        gtl_gte_write(gte, (first) + 3, (words).m20_m21);                                          \
        gtl_gte_write(gte, (first) + 4, (words).m22);                                              \
    } while (0)

#define read_matrix_words(gte, first)                                                              \
    ((matrix_words){gtl_gte_read(gte, first), gtl_gte_read(gte, (first) + 1),                      \
                    gtl_gte_read(gte, (first) + 2), gtl_gte_read(gte, (first) + 3),                \
                    gtl_gte_read(gte, (first) + 4)})

// Into V0, V1 and V2.
ALWAYS_INLINE void load_columns(gtl_gte *gte, matrix_words m) {
    gtl_gte_write(gte, GTL_VXY0, paired(m.m00_m01, m.m02_m10 >> 16));
    gtl_gte_write(gte, GTL_VZ0, m.m20_m21);
    gtl_gte_write(gte, GTL_VXY1, m.m00_m01 >> 16 | m.m11_m12 << 16);
    gtl_gte_write(gte, GTL_VZ1, m.m20_m21 >> 16);
    gtl_gte_write(gte, GTL_VXY2, paired(m.m02_m10, m.m11_m12 >> 16));
    gtl_gte_write(gte, GTL_VZ2, m.m22);
}

// The far colour, as its three registers hold it.
ALWAYS_INLINE void load_far_words(gtl_gte *gte, column color) {
    gtl_gte_write(gte, GTL_RFC, color.x);
    gtl_gte_write(gte, GTL_GFC, color.y);
    gtl_gte_write(gte, GTL_BFC, color.z);
}

ALWAYS_INLINE column read_far_words(gtl_gte *gte) {
    return (column){gtl_gte_result(gte, GTL_RFC), gtl_gte_result(gte, GTL_GFC),
                    gtl_gte_result(gte, GTL_BFC)};
}

ALWAYS_INLINE column read_column(gtl_gte *gte) {
    column read;
    read.x = gtl_gte_result(gte, GTL_IR1);
    read.y = gtl_gte_result(gte, GTL_IR2);
    read.z = gtl_gte_result(gte, GTL_IR3);
    return read;
}

ALWAYS_INLINE matrix_words from_columns(column a, column b, column c) {
    return (matrix_words){paired(a.x, b.x), paired(c.x, a.y), paired(b.y, c.y), paired(a.z, b.z),
                          c.z};
}

// Sets a, b and c to the columns of RT, LLM or LCM times those in V0, V1 and V2.
#define multiply_columns(gte, matrix, a, b, c)                                                     \
    do {                                                                                           \
        gtl_gte_start(gte, GTL_MULTIPLY(matrix, V0, NONE) | GTL_SF);                               \
        (a) = read_column(gte);                                                                    \
        gtl_gte_start(gte, GTL_MULTIPLY(matrix, V1, NONE) | GTL_SF);                               \
        (b) = read_column(gte);                                                                    \
        gtl_gte_start(gte, GTL_MULTIPLY(matrix, V2, NONE) | GTL_SF);                               \
        (c) = read_column(gte);                                                                    \
    } while (0)

#endif
