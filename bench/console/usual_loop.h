// The loop that SDK samples and most games use, as the yardstick: for each triangle RTPT, NCLIP,
// AVSZ3, then lighting if it survives, and a packet. It moves words with LWC2 and SWC2 as the SDKs'
// macros do, has a loop for each kind of packet, and checks only that the slot exists.
#ifndef BENCH_CONSOLE_USUAL_LOOP_H
#define BENCH_CONSOLE_USUAL_LOOP_H

#include <gtelight/gtelight.h>

// Turns the pack's faces into plain indexed triangles, ahead of the timing.
void usual_loop_prepare(const gtl_pack *pack);

// Returns the number of triangles drawn.
uint32_t usual_loop_draw(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                         gtl_draw_list *list);

#endif
