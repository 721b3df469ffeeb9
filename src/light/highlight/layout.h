// What C and assembly share of a prepared surface. passes.h checks the offsets.
//
// A highlight is looked up by the squared chord between two unit vectors, which is 2 - 2 cos.
// Unlike a dot product, that forgives the rounding of their lengths, which a power of 128 would
// magnify.
#ifndef SRC_LIGHT_HIGHLIGHT_LAYOUT_H
#define SRC_LIGHT_HIGHLIGHT_LAYOUT_H

// A surface's flags.
#define SURFACE_RIG_LIT 1    // some light of the rig is on
#define SURFACE_HIGHLIGHTS 2 // and has a highlight for a distant viewer
#define SURFACE_PHONG 4

// A light's flags, which repeat SURFACE_PHONG.
#define LIGHT_DIFFUSE 1
#define LIGHT_SPECULAR 2
#define LIGHT_SPOT 8

// Offsets from a light or the eye that fit from -NEAR to NEAR - 1 keep every bit.
#define NEAR 0x4000

// The gate, of N.L with 14 fraction bits. It opens just after 0 and is full just before 1/32, so
// that rounding neither lights a back nor dims what should be whole.
#define GATE_START 16
#define GATE_SLOPE 9

// Sixteenths added to each light's colour before it is cut. Over a half, as the rig's is only cut.
#define ROUNDING 10

// Where |L + V|^2, with 26 fraction bits, has no more bits than this, a light's pass leaves H to
// gtl_precise_half_vector: |L + V| is below 1/8, or the light within 7 degrees of opposite the eye.
#define SHORT_SUM_BITS 20

// Rounding takes less than this from N.(L + V), with 25 fraction bits.
#define SUM_SLACK 0x10000

#define SURFACE_FLAGS 0
#define SURFACE_TABLE 8
#define SURFACE_DIRECTIONS 12
#define SURFACE_COLORS 32
#define SURFACE_EYE 64
#define SURFACE_CONES 80
#define SURFACE_FIRST_HIGHLIGHT 100
#define HIGHLIGHT_SIZE 12

#define TABLE_SHIFT 0
#define TABLE_STEP_COUNT 1
#define TABLE_COSINE 2
#define TABLE_STEPS 4

#define ORIGIN_MASK 12
#define ORIGIN_FAR_SHIFT 13
#define LIGHT_BOX 16
#define LIGHT_FLAGS 18
#define LIGHT_SQUARE_SHIFT 19
#define LIGHT_NEAR_SCALE 20
#define LIGHT_FAR_SCALE 24
#define LIGHT_COLORS 28
#define LIGHT_AXIS 40
#define LIGHT_CONE_SLOPE 48

#define BATCH_COUNT 0
#define BATCH_NORMALS 4
#define BATCH_POSITIONS 8
#define BATCH_TINTS 12
#define BATCH_BAKED 16
#define BATCH_COLORS 20
#define BATCH_HIGHLIGHTS 24
#define BATCH_TINT 28
#define BATCH_ANCHORED 36

#endif
