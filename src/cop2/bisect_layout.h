// What bisect.S shares with the C. The structs' own headers assert the offsets.
#ifndef SRC_COP2_BISECT_LAYOUT_H
#define SRC_COP2_BISECT_LAYOUT_H

#define FRACTION_BITS 4 // of a piece's coordinates

// A face's lines are its GTL_SPLIT_ bits and these two, for the edges that are made inside it. An
// edge may be halved if both its ends lie on one line.
#define LINE_WITHIN 0x100
#define LINE_WITHIN_FOG 0x200
#define LINES_FOR_PERSPECTIVE 0x11F // the others are halved only for fog
#define LINES_OF_CORNER_0 0x369
#define LINES_OF_CORNER_1 0x3B3
#define LINES_OF_CORNER_2 0x3DC
#define LINES_OF_CORNER_3 0x306
#define LINES_SHIFT 8 // in a vertex's marks

// Above the lines in a queued face's traits.
#define TRAIT_SMOOTH_SHIFT 15
#define TRAIT_NUDGE_SHIFT 16

#endif
