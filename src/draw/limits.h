#ifndef SRC_DRAW_LIMITS_H
#define SRC_DRAW_LIMITS_H

#include <gtelight/view.h>

enum { MOST_LEVELS = 12 }; // which bounds the stack that subdivision takes

static inline gtl_piece_limits piece_limits_or_defaults(const gtl_piece_limits *given) {
    gtl_piece_limits limits = *given;
    limits.tolerance = limits.tolerance ? limits.tolerance : 2;
    limits.max_levels = limits.max_levels ? limits.max_levels : 8;
    limits.max_levels = limits.max_levels < MOST_LEVELS ? limits.max_levels : MOST_LEVELS;
    limits.max_levels = limits.no_subdivision ? 0 : limits.max_levels;
    limits.max_pieces = limits.max_pieces ? limits.max_pieces : 2048;
    limits.max_pieces = limits.max_pieces < 1u << 24 ? limits.max_pieces : 1u << 24;
    return limits;
}

#endif
