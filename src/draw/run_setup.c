#include "draw/run_setup.h"

static inline void load_far_color(gtl_gte *gte, uint32_t color) {
    gtl_gte_write(gte, GTL_RFC, color << 4 & 0xFF0);
    gtl_gte_write(gte, GTL_GFC, color >> 4 & 0xFF0);
    gtl_gte_write(gte, GTL_BFC, color >> 12 & 0xFF0);
}

// The GPU dithers all but flat untextured polygons, which would show as patches before fog.
uint32_t gtl_enter_fog(gtl_gte *gte, const gtl_view *view, const gtl_material *material,
                       uint32_t style, unsigned place) {
    if (style & STYLE_TEXTURED && !(place & SPHERE_IN_FOG)) {
        return style;
    }
    style = fogged_style(style, material, &view->fog, &view->limits);
    load_far_color(gte, fades_to_black(style, material) ? 0 : gtl_color_word(view->fog.color));
    return style;
}
