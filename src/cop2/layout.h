// Byte offsets that the assembly needs. The structs' own headers assert them.
#ifndef SRC_COP2_LAYOUT_H
#define SRC_COP2_LAYOUT_H

// vertex_cache, from a position's or a shade's index times 4.
#define CACHE_SCREEN 0
#define CACHE_DEPTH 336
#define CACHE_FOG 338
#define CACHE_OUTSIDE 339
#define CACHE_COLOR 672

#define FULL_FOG_WEIGHT 128

// Why a position cannot simply be drawn.
#define OUTSIDE_LEFT 0x01
#define OUTSIDE_RIGHT 0x02
#define OUTSIDE_TOP 0x04
#define OUTSIDE_BOTTOM 0x08
#define OUTSIDE_FAR 0x10
#define OUTSIDE_BEHIND 0x20
#define OUTSIDE_VIEW 0x3F   // a face whose corners share one of these is out of view
#define OUTSIDE_UNSURE 0x40 // too near or far off for the GTE or the GPU: its faces are put off
#define OUTSIDE_SPLIT 0x80  // a face that has it as corner 1 may need subdividing, and is put off

// How a face is drawn. Smooth or fogged, it has a colour at each corner.
#define STYLE_SMOOTH 0x01
#define STYLE_SHORTCUT                                                                             \
    0x02 // for the assembly: smooth shades go by position, flat ones are lit late
#define STYLE_FOGGED 0x04
#define STYLE_TEXTURED 0x08
#define STYLE_WINDOWED 0x10
#define STYLE_ADDED 0x20 // a second pass adds what the GPU cannot put on a texture

// The assembly has no loops for these.
#define STYLE_MASKED 0x40 // that pass goes through the mask palette
#define STYLE_BLENDED 0x80
#define STYLE_OVERLAY 0x100 // blended, in the mode that the face beneath has set

// face_run.
#define RUN_CACHE 0
#define RUN_LIST 4
#define RUN_SLOTS 8
#define RUN_SLOT_COUNT 12
#define RUN_SLOT_AT_EYE 16
#define RUN_TRIANGLE_SCALE 20
#define RUN_QUAD_SCALE 24
#define RUN_WINDING 28
#define RUN_POSITIONS 32
#define RUN_NORMALS 36
#define RUN_FACES 40
#define RUN_UVS 44
#define RUN_NUDGES 48
#define RUN_PUT_OFF 56
#define RUN_OUT_OF_VIEW 60
#define RUN_PASSES 64
#define RUN_STYLE 68
#define RUN_FACE_BYTES 72
#define RUN_PALETTE 76
#define RUN_PAGE 80
#define RUN_WINDOW 84

// The vertex passes that the assembly runs itself, with the tint in RGBC.
#define PASSES_DONE 0
#define PASSES_FUSED 1
#define PASSES_PROJECT 2 // and each flat face that shows is lit as it is drawn
#define PASSES_PROJECT_AND_LIGHT 3

// gtl_cluster.
#define CLUSTER_COUNTS 8
#define CLUSTER_KIND 12
#define CLUSTER_NUDGED 0x20 // the flag
#define CLUSTER_INHERITED 18
#define CLUSTER_FIRST_POSITION 20
#define CLUSTER_FIRST_NORMAL 24
#define CLUSTER_FIRST_FACE 32
#define CLUSTER_FIRST_UVS 36
#define CLUSTER_FIRST_NUDGE 40
#define CLUSTER_SIZE 56

// gtl_view.
#define VIEW_SCREEN 0
#define VIEW_DEPTHS 16
#define VIEW_FOG 28

// gtl_draw_list.
#define LIST_NEXT 12
#define LIST_END 16
#define LIST_DRAWN 24

#endif
