// The three kinds of texel that the GPU has: hole, half transparent and solid.
#ifndef TOOLS_TEXTURE_ALPHA_H
#define TOOLS_TEXTURE_ALPHA_H

#include <sys/param.h>

#include "scene/scene.h"

enum { ALPHA_HOLE = 0, ALPHA_HALF = 128, ALPHA_SOLID = 255 };

// Where a blended alpha passes from one to the next. Half covers more than its share, so that faint
// glass is still seen.
enum { FAINTEST_HALF = 32, FAINTEST_SOLID = 208 };

typedef struct alpha_rule {
    int hole_below, half_below;
} alpha_rule;

static inline alpha_rule alpha_rule_for(alpha_mode mode, float cutoff, float material_alpha) {
    if (mode == ALPHA_BLEND) {
        return (alpha_rule){FAINTEST_HALF, (int)(FAINTEST_SOLID / fmaxf(material_alpha, 0.5f))};
    }
    return (alpha_rule){mode == ALPHA_CUTOUT ? (int)ceilf(glm_clamp(cutoff, 0, 2) * 255) : 0, 0};
}

// With one of the three alphas. A hole has no colour.
static inline rgba alpha_snapped(rgba color, alpha_rule rule) {
    if (color.a < rule.hole_below) {
        return (rgba){0};
    }
    color.a = color.a < rule.half_below ? ALPHA_HALF : ALPHA_SOLID;
    return color;
}

// The largest in any channel.
static inline int color_difference(rgba a, rgba b) {
    int red = abs(a.r - b.r), green = abs(a.g - b.g), blue = abs(a.b - b.b), alpha = abs(a.a - b.a);
    return MAX(MAX(red, green), MAX(blue, alpha));
}

#endif
