// Drawing a pack's nodes under transforms of their own.
#include <gtelight/gte_math.h>
#include <gtelight/math.h>

#include "pack/meshes.h"

// From the pack's space, in which its meshes are stored, to the node's own.
RARE void draw_out_of_place(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                            const gtl_node *node, unsigned place) {
    const gtl_transform inverse = {gtl_mat3_transpose(&node->rest.matrix),
                                   gtl_transform_undo(&node->rest, (gtl_point){0, 0, 0})};
    gtl_draw_enter_node(gte, draw, &inverse);
    draw_meshes(gte, draw, pack, node, place);
    draw->lighting.rigid = NULL;
}

static void draw_about_pivot(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                             const gtl_node *node, unsigned place) {
    if (node->in_place) {
        draw_out_of_place(gte, draw, pack, node, place);
    } else {
        draw_meshes(gte, draw, pack, node, place);
    }
}

static unsigned locate_node(gtl_gte *gte, const gtl_view *view, const gtl_node *node,
                            const gtl_transform *to_world) {
    const unsigned place =
        gtl_locate_object(gte, view, to_world, reach_of(node->extent.centre, node->extent.radius));
    if (place & SPHERE_OUT_OF_VIEW) {
        count_out_of_view(view, node->extent.triangle_count);
    }
    return place;
}

gtl_status gtl_pack_draw_node(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                              int32_t node, const gtl_draw_options *options) {
    if ((uint32_t)node >= pack->node_count) {
        return GTL_NO_SUCH_NODE;
    }
    const gtl_node *drawn = &pack->nodes[node];
    const gtl_transform *to_world = options ? options->transform : NULL;
    unsigned place = to_world ? locate_node(gte, view, drawn, to_world) : SPHERE_MIXED;
    if (place & SPHERE_OUT_OF_VIEW) {
        return GTL_OK;
    }
    mesh_draw draw;
    begin_draw(gte, &draw, view, &pack->geometry, options, drawn->extent.triangle_count);
    place |=
        to_world ? enter_object(gte, &draw, to_world, false) : gtl_draw_enter_world(gte, &draw);
    begin_object(&draw, &drawn->extent);
    draw_about_pivot(gte, &draw, pack, drawn, place);
    return end_draw(gte, &draw);
}

static void pose_nodes(gtl_gte *gte, const gtl_pack *pack, const gtl_transform *root,
                       const gtl_transform *pose, gtl_transform *to_world) {
    for (uint32_t i = 0; i < pack->node_count; i++) {
        const int32_t parent = pack->nodes[i].parent;
        const gtl_transform *outer = parent == GTL_NO_NODE ? root : &to_world[parent];
        if (outer) {
            gtl_gte_transform_multiply(gte, outer, &pose[i], &to_world[i]);
        } else {
            to_world[i] = pose[i];
        }
    }
}

// An object is lit where the first of its nodes with a mesh has carried it. A part that the pose
// has taken out of those bounds starts them anew.
RARE void follow_object(gtl_gte *gte, mesh_draw *draw, const gtl_pack_object *object,
                        const gtl_node *node, bool is_first) {
    draw_lighting *lighting = &draw->lighting;
    if (!is_first) {
        const gtl_point at = gtl_point_in_world(gte, lighting->to_world, &node->extent.centre);
        if (magnitude(subtract_i32(at.x, lighting->centre.x)) <= lighting->radius &&
            magnitude(subtract_i32(at.y, lighting->centre.y)) <= lighting->radius &&
            magnitude(subtract_i32(at.z, lighting->centre.z)) <= lighting->radius) {
            return;
        }
    }
    const gtl_pack_extent carried = {gtl_transform_undo(&node->rest, object->extent.centre),
                                     object->extent.radius, 0};
    begin_object(draw, is_first ? &carried : &node->extent);
    gtl_place_object(gte, lighting);
}

gtl_status gtl_pack_draw_posed(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                               const gtl_transform *pose, gtl_transform *to_world,
                               const gtl_draw_options *options) {
    pose_nodes(gte, pack, options ? options->transform : NULL, pose, to_world);
    mesh_draw draw;
    begin_draw(gte, &draw, view, &pack->geometry, options, pack->triangle_count);
    const gtl_pack_object *object = pack->sections.objects;
    for (const gtl_pack_object *end = object + pack->counts.objects; object != end; object++) {
        bool is_first = true;
        for (uint32_t i = object->first_node; i < object->first_node + object->node_count; i++) {
            const gtl_node *node = &pack->nodes[i];
            if (!node->mesh_count) {
                continue;
            }
            unsigned place = locate_node(gte, view, node, &to_world[i]);
            // The first places the object's light even from out of view, or that would jump.
            const bool places_light =
                view->has_sources && (is_first || !(place & SPHERE_OUT_OF_VIEW));
            if (places_light || !(place & SPHERE_OUT_OF_VIEW)) {
                place |= enter_object(gte, &draw, &to_world[i], false);
            }
            if (places_light) {
                follow_object(gte, &draw, object, node, is_first);
            }
            if (!(place & SPHERE_OUT_OF_VIEW)) {
                draw_about_pivot(gte, &draw, pack, node, place);
            }
            is_first = false;
        }
    }
    return end_draw(gte, &draw);
}
