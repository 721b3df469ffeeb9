#include "draw/small.h"

#include "draw/small_run.h"
#include "light/rig_registers.h"

__attribute__((noinline)) unsigned gtl_locate_small(gtl_gte *gte, const gtl_view *view,
                                                    const gtl_cluster *cluster) {
    return locate_bounds(gte, view, &cluster->bounds, with_stretch_margin(GTL_ONE));
}

// Plain colours out of the fog take so little that a call would double it.
ALWAYS_INLINE bool set_up_run(gtl_gte *gte, face_run *run, const gtl_cluster *cluster,
                              const gtl_material *material, unsigned place, bool is_plain) {
    if (!is_plain) {
        const gtl_small_stage *stage = gtl_stages.small_styles;
        return stage && stage->set_up_run(gte, run, cluster, material, place);
    }
    return choose_small_stages(run, cluster,
                               take_style(run, cluster, 0, gtl_color_word(material->color), 0));
}

bool gtl_draw_small(gtl_gte *gte, const gtl_view *view, const gtl_geometry *geometry,
                    const gtl_draw_options *options, const gtl_cluster *cluster) {
    const gtl_material *material =
        &(options->materials ? options->materials : geometry->materials)[cluster->material];
    if (!needs_only_a_rig(cluster, material)) {
        return false;
    }
    const bool is_plain = !((material->flags & GTL_MATERIAL_TEXTURED) | view->fog_ramp.range);
    vertex_cache cache;
    face_run run;
    uint32_t own[5];
    const uint32_t *directions = view->world.lights;
    if (__builtin_expect(options->rig || view->has_sources, false)) {
        const gtl_fold_stage *stage = gtl_stages.point_lights;
        if (!view->has_sources) {
            gtl_take_rig(gte, options->rig, own);
        } else if (!stage || !stage->load_small(gte, view, options, cluster, own)) {
            return false;
        }
        directions = own;
    } else {
        load_light_colors(gte, view->light_colors);
    }
    begin_run(gte, &run, &cache, view, geometry, options);
    gtl_draw_stats *stats = &view->list->stats;
    if (gtl_enter_object(gte, options->transform, directions, false)) {
        const unsigned place = gtl_locate_small(gte, view, cluster);
        if (__builtin_expect((place & SPHERE_OUT_OF_VIEW) != 0, false)) {
            stats->out_of_view += cluster->triangle_count;
            return true;
        }
        if (!(place & SPHERE_UNSAFE) && set_up_run(gte, &run, cluster, material, place, is_plain) &&
            draw_small_run(gte, &run, stats, cluster)) {
            return true;
        }
    }
    gtl_cull_object(gte, view, options->transform, 0);
    return false;
}
