// Seeded GPU packets, linked into a DMA chain.
#ifndef TESTS_CONSOLE_PACKETS_H
#define TESTS_CONSOLE_PACKETS_H

#include <stdbool.h>

#include "support/random.h"

typedef struct packet_chain {
    uint32_t *words; // array; links are offsets from its start
    random_state random;
} packet_chain;

typedef enum packet_spread {
    SPREAD_SMALL, // up to 40 pixels across, over the drawing area's edges too
    SPREAD_TIES,  // vertices that share columns and rows
    SPREAD_THIN,  // long slivers
    SPREAD_LIMIT, // at and just over 1023 by 511
    SPREAD_WILD,  // any bits at all, under any drawing offset
} packet_spread;

// Fills VRAM with noise, in which some texels are transparent.
void packets_noise(packet_chain *chain);

// Each adds random settings and one command. Shapes go in VRAM's top half and take their textures
// from the bottom half, unless `textured` is false: then they go anywhere.
void packets_polygon(packet_chain *chain, packet_spread spread, bool textured);
void packets_rectangle(packet_chain *chain, packet_spread spread, bool textured);

// A fill, an upload or a copy.
void packets_transfer(packet_chain *chain);

// A line or polyline that lies outside the drawing area, or a command that does nothing.
void packets_unseen(packet_chain *chain);

void packets_end(packet_chain *chain);

#endif
