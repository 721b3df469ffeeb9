// The specular term, slowly and exactly, for filling tables and palettes.
#ifndef SRC_LIGHT_HIGHLIGHT_POWER_H
#define SRC_LIGHT_HIGHLIGHT_POWER_H

#include <gtelight/highlight.h>

#include "math/fixed.h"

// Both times GTL_ONE.
static inline uint32_t exponent_for(int32_t shininess) {
    return (uint32_t)clamp_i32(shininess, GTL_MIN_SHININESS * GTL_ONE, GTL_MAX_SHININESS * GTL_ONE);
}

// cosine^shininess, of GTL_ONE, for a squared chord with 24 fraction bits.
uint32_t gtl_power_at(uint32_t chord_squared, uint32_t shininess);

#endif
