// The loop that SDK samples and most games use, as the yardstick: for each face RTPT and NCLIP,
// then, if it survives, RTPS for a quad's fourth corner, its depth, its lighting and a packet. It
// moves words with LWC2 and SWC2 as the SDKs' macros do, has a loop for each kind of packet, and
// checks only that the slot exists.
#ifndef BENCH_CONSOLE_USUAL_LOOP_H
#define BENCH_CONSOLE_USUAL_LOOP_H

#include <gtelight/gtelight.h>

typedef enum usual_faces {
    USUAL_TRIANGLES,
    USUAL_QUADS, // wherever the pack has one, and triangles for the rest
} usual_faces;

// Turns the pack's faces into plain indexed ones, ahead of the timing.
void usual_loop_prepare(const gtl_pack *pack, usual_faces faces);

// Returns the number of triangles drawn. `place`, unless it is null, stands in for the transform of
// every node.
uint32_t usual_loop_draw(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                         const gtl_transform *place, gtl_draw_list *list);

#endif
