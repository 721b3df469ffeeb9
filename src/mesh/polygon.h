// One polygon's packets.
#ifndef SRC_MESH_POLYGON_H
#define SRC_MESH_POLYGON_H

#include <gtelight/mesh.h>

// How a run of faces is drawn.
typedef struct polygon_style {
    uint32_t command; // the GP0 command byte of a triangle
    uint32_t palette, page;
    uint32_t window;
    bool fogged;
} polygon_style;

typedef struct polygon_corner {
    uint32_t screen;
    uint32_t color;
    uint16_t uv;
    uint16_t fog; // 0 to FULL_FOG_WEIGHT
} polygon_corner;

// `smooth` faces have a shade at each corner. `fog_on` is the view's; `in_fog` the cluster's.
polygon_style gtl_polygon_style(const gtl_material *material, bool textured, bool smooth,
                                bool fog_on, bool in_fog);

// Of all its passes, tags included.
uint32_t gtl_polygon_words(const polygon_style *style, uint32_t corner_count);

// For 3 or 4 corners, whose packets must fit. With fog, FC must hold its colour.
void gtl_polygon_add(gtl_gte *gte, gtl_draw_list *list, uint32_t *slot, const polygon_style *style,
                     polygon_corner *corners, uint32_t corner_count);

#endif
