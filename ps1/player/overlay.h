// Text over the scene. Add it to a list first, so that it is in front and always has room.
#ifndef PS1_PLAYER_OVERLAY_H
#define PS1_PLAYER_OVERLAY_H

#include "ps1/screen.h"

// What one frame cost.
typedef struct frame_record {
    gtl_status status;
    gtl_draw_stats stats;
    uint32_t scene_time; // microseconds that the CPU spent on the scene's packets
    ps1_frame_time time;
} frame_record;

void overlay_figures(gtl_draw_list *list, const frame_record *frame, bool walking, bool pal);

// One line at the foot of the screen.
void overlay_message(gtl_draw_list *list, const char *message);

#endif
