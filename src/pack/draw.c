// Drawing a pack at rest.
#include "pack/meshes.h"

RARE unsigned locate_object(gtl_gte *gte, const mesh_draw *draw, const gtl_pack_extent *extent,
                            unsigned place) {
    return (place & (PLACE_SCALED | PLACE_MIRRORED)) |
           gtl_locate_sphere(gte, draw->run.view, &extent->centre,
                             stretched(extent->radius, draw->lighting.frame->stretch));
}

RARE void draw_in_own_space(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                            const gtl_node *node, unsigned place) {
    gtl_draw_enter_node(gte, draw, &node->rest);
    draw_meshes(gte, draw, pack, node, place);
    gtl_draw_enter_node(gte, draw, NULL);
}

ALWAYS_INLINE void draw_object(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                               const gtl_pack_object *object, unsigned place) {
    const gtl_node *node = &pack->nodes[object->first_node], *end = node + object->node_count;
    // A lone mesh is about to be located anyway.
    if (place & SPHERE_MIXED && (node + 1 != end || node->has_own_space || node->mesh_count > 1)) {
        place = locate_object(gte, draw, &object->extent, place);
        if (place & SPHERE_OUT_OF_VIEW) {
            count_out_of_view(draw->run.view, object->extent.triangle_count);
            return;
        }
    }
    begin_object(draw, &object->extent);
    do {
        if (node->has_own_space) {
            draw_in_own_space(gte, draw, pack, node, place);
        } else {
            draw_meshes(gte, draw, pack, node, place);
        }
    } while (++node != end);
}

RARE gtl_status draw_in_view(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                             const gtl_draw_options *options, unsigned place) {
    mesh_draw draw;
    begin_draw(gte, &draw, view, &pack->geometry, options, pack->triangle_count);
    place |= options && options->transform ? enter_object(gte, &draw, options->transform, false)
                                           : gtl_draw_enter_world(gte, &draw);
    const gtl_pack_object *object = pack->sections.objects;
    for (const gtl_pack_object *end = object + pack->counts.objects; object != end; object++) {
        draw_object(gte, &draw, pack, object, place);
    }
    return end_draw(gte, &draw);
}

gtl_status gtl_pack_draw(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                         const gtl_draw_options *options) {
    const gtl_transform *to_world = options ? options->transform : NULL;
    const unsigned place =
        to_world ? gtl_locate_object(gte, view, to_world, pack->reach) : SPHERE_MIXED;
    if (place & SPHERE_OUT_OF_VIEW) {
        count_out_of_view(view, pack->triangle_count);
        return GTL_OK;
    }
    return draw_in_view(gte, view, pack, options, place);
}
