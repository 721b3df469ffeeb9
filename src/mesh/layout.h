// Byte offsets that the assembly needs. The structs' own headers assert them.
#ifndef SRC_MESH_LAYOUT_H
#define SRC_MESH_LAYOUT_H

// vertex_cache, from a position's or a shade's index times 4.
#define CACHE_SCREEN 0
#define CACHE_DEPTH 336
#define CACHE_FOG 338
#define CACHE_OUTSIDE 339
#define CACHE_COLOR 672

// Why a position cannot simply be drawn.
#define OUTSIDE_LEFT 0x01
#define OUTSIDE_RIGHT 0x02
#define OUTSIDE_TOP 0x04
#define OUTSIDE_BOTTOM 0x08
#define OUTSIDE_FAR 0x10
#define OUTSIDE_BEHIND 0x20
#define OUTSIDE_VIEW 0x3F  // a face whose corners share one of these is out of view
#define OUTSIDE_NEAR 0x40  // the divider saturated
#define OUTSIDE_RANGE 0x80 // it is far off the screen, or a coordinate saturated
#define OUTSIDE_HARD 0xC0  // a face with such a corner is put off

// How a face is drawn. Smooth or fogged, it has a colour at each corner.
#define STYLE_SMOOTH 0x01
#define STYLE_PER_POSITION 0x02
#define STYLE_FOGGED 0x04
#define STYLE_TEXTURED 0x08
#define STYLE_WINDOWED 0x10

// face_run.
#define RUN_CACHE 0
#define RUN_LIST 4
#define RUN_SLOTS 8
#define RUN_SLOT_COUNT 12
#define RUN_SLOT_AT_EYE 16
#define RUN_TRIANGLE_SCALE 20
#define RUN_QUAD_SCALE 24
#define RUN_WINDING 28
#define RUN_FACES 32
#define RUN_UVS 36
#define RUN_PUT_OFF 40
#define RUN_OUT_OF_VIEW 44
#define RUN_STYLE 48
#define RUN_FACE_BYTES 52
#define RUN_PALETTE 56
#define RUN_PAGE 60
#define RUN_WINDOW 64

// gtl_cluster.
#define CLUSTER_SMOOTH_COUNT 10
#define CLUSTER_FLAT_COUNT 11
#define CLUSTER_FIRST_FACE 32
#define CLUSTER_FIRST_UVS 36

// gtl_draw_list.
#define LIST_NEXT 12
#define LIST_END 16
#define LIST_DRAWN 24

#endif
