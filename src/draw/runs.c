#include "draw/runs.h"

#include <gtelight/detail/cluster_stages.h>

#include "draw/cluster.h"
#include "face/style.h"
#include "shade/choice.h"
#include "shade/passes.h"

// The GPU dithers all but flat untextured polygons, which would show as patches before fog.
RARE uint32_t enter_fog(gtl_gte *gte, const gtl_view *view, const gtl_material *material,
                        uint32_t style, unsigned place) {
    if (style & STYLE_TEXTURED && !(place & SPHERE_IN_FOG)) {
        return style;
    }
    style = fogged_style(style, material, &view->fog, &view->limits);
    load_far_color(gte, fades_to_black(style, material) ? 0 : gtl_color_word(view->fog.color));
    return style;
}

// Sets the run's style, texture and tint.
ALWAYS_INLINE uint32_t take_material(gtl_gte *gte, face_run *run, const gtl_cluster *cluster,
                                     const gtl_material *material, unsigned place) {
    uint32_t style = clear_style(cluster, material), tint = gtl_color_word(material->color);
    if (style) {
        run->texture = polygon_texture_of(material);
        tint = style & STYLE_TEXTURED ? tint_for_texture(tint) : tint;
    }
    if (run->view->fog_ramp.range) {
        style = enter_fog(gte, run->view, material, style, place);
    }
    style |= cluster->flags & GTL_CLUSTER_SHADE_PER_POSITION ? STYLE_SHORTCUT : 0;
    run->style = style;
    run->tint = tint;
    run->face_bytes = most_face_words(style) * sizeof(uint32_t);
    run->winding = place & PLACE_MIRRORED ? WINDING_ANTICLOCKWISE : WINDING_CLOCKWISE;
    return style;
}

ALWAYS_INLINE cluster_pass *take_lights(gtl_gte *gte, mesh_draw *draw, uint32_t flags,
                                        const gtl_material *material) {
    draw_lighting *lighting = &draw->lighting;
    lighting->highlight = NULL;
    lighting->overlay_colors = NULL;
    lighting->backs = false;
    if (material->flags & GTL_MATERIAL_UNLIT) {
        return gtl_shade_unlit;
    }
    if (flags & GTL_CLUSTER_BAKED || material->shine || draw->run.view->has_sources) {
        lighting->highlight = shine_of(draw->run.geometry, material);
        return gtl_choose_shading(gte, &draw->run, flags);
    }
    load_rig_registers(gte, lighting->directions, lighting->colors);
    return flags & GTL_CLUSTER_TINTED ? gtl_shade_rig_tinted : gtl_shade_rig;
}

// Lists the vertex passes, with the shortcuts that the compiler allows where the rig alone lights
// the run. Returns the style of the loops.
ALWAYS_INLINE uint32_t list_passes(face_run *run, uint32_t stages, cluster_pass *shade,
                                   uint32_t style) {
    const gtl_shade_stage stage =
        shade == gtl_shade_rig ? gtl_shade_stage_in(stages) : GTL_SHADE_UNDECIDED;
    cluster_pass **next = run->passes;
    if (stage == GTL_SHADE_RIG_FUSED) {
        *next++ = gtl_project_and_light;
    } else if (stage == GTL_SHADE_RIG_BY_FACE && !(style & (STYLE_WINDOWED | STYLE_FOGGED))) {
        *next++ = gtl_project_rigid;
        *next++ = gtl_shade_rig_by_face;
        style |= STYLE_SHORTCUT;
    } else {
        *next++ = gtl_project_rigid;
        *next++ = shade;
    }
    if (style & STYLE_FOGGED) {
        *next++ = gtl_weigh_fog;
    }
    *next = NULL;
    return style;
}

ALWAYS_INLINE void draw_run(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                            const gtl_cluster *end, unsigned place) {
    face_run *run = &draw->run;
    const gtl_material *material = &draw->materials[cluster->material];
    const uint32_t flags = cluster->flags;
    const bool both_sides = material->flags & GTL_MATERIAL_TWO_SIDED &&
                            (!(flags & GTL_CLUSTER_SOLID) || place & PLACE_EYE_WITHIN);
    cluster_pass *shade = draw->shade = take_lights(gte, draw, flags, material);
    const uint32_t style = take_material(gte, run, cluster, material, place);
    run->loops = loops_for(list_passes(run, cluster->stages, shade, style));
    if (!shade || !run->loops) {
        gtl_leave_out(draw, cluster, end);
    } else if (place & (SPHERE_UNSAFE | PLACE_SCALED) || flags & GTL_CLUSTER_SPLITS ||
               style & STYLE_WITHOUT_LOOP || (draw->lighting.highlight && style & STYLE_TEXTURED)) {
        gtl_draw_one_by_one(gte, draw, cluster, end, place, both_sides);
    } else if (both_sides) {
        gtl_draw_both_sides(gte, draw, cluster, end, place);
    } else {
        draw->whole_run = true;
        cluster = gtl_draw_run(gte, run, cluster, end);
        if (cluster != end) {
            draw->whole_run = false;
            gtl_draw_one_by_one(gte, draw, cluster, end, place, false);
        }
    }
}

void gtl_draw_clusters(gtl_gte *gte, mesh_draw *draw, const gtl_cluster *cluster,
                       const gtl_cluster *end, unsigned place) {
    while (cluster != end) {
        const gtl_cluster *next = end_of_run(cluster, end);
        draw_run(gte, draw, cluster, next, place);
        cluster = next;
    }
}
