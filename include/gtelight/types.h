// The value types that every call shares.
//
// Axes: X right, Y down, Z forward. Directions, matrices and light strengths are fixed point with
// GTL_ONE = 1.0. Positions are in whole units, whose size is the caller's choice.
#ifndef GTELIGHT_TYPES_H
#define GTELIGHT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GTL_BEGIN_DECLS extern "C" {
#define GTL_END_DECLS }
#define GTL_WORD_ALIGNED alignas(4)
#define GTL_STATIC_ASSERT static_assert
#else
#define GTL_BEGIN_DECLS
#define GTL_END_DECLS
#define GTL_WORD_ALIGNED _Alignas(4)
#define GTL_STATIC_ASSERT _Static_assert
#endif

#define GTL_ONE 4096

// A position or a direction, laid out as the SDKs' SVECTOR.
typedef struct gtl_vec3 {
    GTL_WORD_ALIGNED int16_t x;
    int16_t y, z, pad;
} gtl_vec3;

// A position in the world, which may be larger than any one mesh.
typedef struct gtl_point {
    int32_t x, y, z;
} gtl_point;

// m[row][column]; it multiplies column vectors.
typedef struct gtl_mat3 {
    int16_t m[3][3];
} gtl_mat3;

// The matrix, then the translation. Laid out as the SDKs' MATRIX.
typedef struct gtl_transform {
    gtl_mat3 matrix;
    gtl_point translation;
} gtl_transform;

// Laid out as CVECTOR. The GTE passes `code` through, so it can hold a GPU command.
typedef struct gtl_color {
    GTL_WORD_ALIGNED uint8_t r;
    uint8_t g, b, code;
} gtl_color;

// A pixel position, laid out as a GPU vertex.
typedef struct gtl_xy {
    GTL_WORD_ALIGNED int16_t x;
    int16_t y;
} gtl_xy;

GTL_STATIC_ASSERT(sizeof(gtl_vec3) == 8, "two GTE registers");
GTL_STATIC_ASSERT(sizeof(gtl_transform) == 32, "eight GTE registers");
GTL_STATIC_ASSERT(sizeof(gtl_color) == 4 && sizeof(gtl_xy) == 4, "one GTE register each");

// Two 16-bit values as the GTE and the GPU pair them in a word.
static inline uint32_t gtl_pair_word(int16_t low, int16_t high) {
    return (uint32_t)(uint16_t)low | (uint32_t)(uint16_t)high << 16;
}

// Unions, because compilers for the console turn shifts of single bytes into as many loads.
static inline uint32_t gtl_color_word(gtl_color color) {
    union {
        gtl_color color;
        uint32_t word;
    } both = {color};
    return both.word;
}

static inline gtl_color gtl_color_from_word(uint32_t word) {
    union {
        uint32_t word;
        gtl_color color;
    } both = {word};
    return both.color;
}

// The high half of `z` is the pad, which the GTE ignores.
typedef struct gtl_vec3_words {
    uint32_t xy, z;
} gtl_vec3_words;

static inline gtl_vec3_words gtl_vec3_to_words(const gtl_vec3 *vector) {
    union {
        gtl_vec3 vector;
        gtl_vec3_words words;
    } both = {*vector};
    return both.words;
}

static inline uint32_t gtl_xy_word(gtl_xy xy) {
    union {
        gtl_xy xy;
        uint32_t word;
    } both = {xy};
    return both.word;
}

static inline gtl_xy gtl_xy_from_word(uint32_t word) {
    union {
        uint32_t word;
        gtl_xy xy;
    } both = {word};
    return both.xy;
}

#endif
