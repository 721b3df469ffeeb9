// What lets one example run on the console (console.c) and on a PC (pc.c).
#ifndef EXAMPLES_PLATFORM_PLATFORM_H
#define EXAMPLES_PLATFORM_PLATFORM_H

#include <gtelight/gtelight.h>

enum {
    PLATFORM_WIDTH = 320,
    PLATFORM_HEIGHT = 240,
    PLATFORM_SLOTS = 1024,
    PLATFORM_PACKET_WORDS = 20000,
};

// Each example defines these. The list is empty, and is drawn over the background afterwards.
extern const gtl_color example_background;
void example_start(void);
void example_draw(gtl_gte *gte, gtl_draw_list *list, int32_t frame);

// Waits for the last frame to be drawn. The pixels are free again when it returns.
void platform_upload(gtl_upload upload);

// Stops with the status's message, unless it is GTL_OK.
void platform_check(gtl_status status);

#endif
