// Deciding how faces are divided.
#ifndef SRC_FACE_PLAN_H
#define SRC_FACE_PLAN_H

#include "face/cut.h"
#include "face/split_rule.h"

// A `division` for each edge, in two bits at these shifts; in the order of the GTL_SPLIT_ bits.
enum { TOP = 0, RIGHT = 2, BOTTOM = 4, LEFT = 6, ACROSS = 8 };

static inline division planned(uint32_t plan, int edge) {
    return (division)(plan >> edge & 3);
}

// Zero if it stays whole. `levels` is how many more halvings are allowed.
uint32_t gtl_plan_face(const cutter *cut, const face_run *run, const gtl_cluster *cluster,
                       uint32_t index, uint32_t levels);

#endif
