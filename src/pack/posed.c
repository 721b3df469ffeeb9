// Drawing a pack's nodes under transforms of their own.
#include <gtelight/gte_math.h>
#include <gtelight/math.h>

#include "draw/small.h"
#include "pack/meshes.h"

// From the pack's space, in which its meshes are stored, to the node's own.
RARE void draw_out_of_place(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                            const gtl_node *node, unsigned place) {
    const gtl_transform inverse = {gtl_mat3_transpose(&node->rest.matrix),
                                   gtl_transform_undo(&node->rest, (gtl_point){0, 0, 0})};
    enter_node(gte, draw, &inverse);
    draw_meshes(gte, draw, pack, node, place);
}

static void draw_about_pivot(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                             const gtl_node *node, unsigned place) {
    if (node->in_place) {
        draw_out_of_place(gte, draw, pack, node, place);
    } else {
        draw_meshes(gte, draw, pack, node, place);
    }
}

static bool cull_node(gtl_gte *gte, const gtl_view *view, const gtl_node *node,
                      const gtl_transform *to_world) {
    const bool culled =
        gtl_cull_object(gte, view, to_world, reach_of(node->extent.centre, node->extent.radius));
    if (culled) {
        count_out_of_view(view, node->extent.triangle_count);
    }
    return culled;
}

RARE gtl_status draw_node_in_full(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                                  const gtl_node *node, const gtl_draw_options *options) {
    mesh_draw draw;
    gtl_draw_begin(gte, &draw, view, &pack->geometry, options, node->extent.triangle_count);
    const unsigned place = enter_frame(gte, &draw, view, options);
    begin_object(&draw, &node->extent);
    draw_about_pivot(gte, &draw, pack, node, place | SPHERE_MIXED);
    return gtl_draw_end(gte, &draw);
}

gtl_status gtl_pack_draw_node(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                              int32_t node, const gtl_draw_options *options) {
    if ((uint32_t)node >= pack->node_count) {
        return GTL_NO_SUCH_NODE;
    }
    const gtl_node *drawn = &pack->nodes[node];
    const gtl_transform *to_world = transform_of(options);
    if (to_world && cull_node(gte, view, drawn, to_world)) {
        return GTL_OK;
    }
    const gtl_cluster *lone = to_world && !drawn->in_place ? lone_cluster_in(pack, drawn) : NULL;
    return lone && gtl_draw_small(gte, view, &pack->geometry, options, lone)
               ? GTL_OK
               : draw_node_in_full(gte, view, pack, drawn, options);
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
    pose_nodes(gte, pack, transform_of(options), pose, to_world);
    mesh_draw draw;
    gtl_draw_begin(gte, &draw, view, &pack->geometry, options, pack->triangle_count);
    const gtl_pack_object *object = pack->sections.objects;
    for (const gtl_pack_object *end = object + pack->counts.objects; object != end; object++) {
        bool is_first = true;
        for (uint32_t i = object->first_node; i < object->first_node + object->node_count; i++) {
            const gtl_node *node = &pack->nodes[i];
            if (!node->mesh_count) {
                continue;
            }
            // The first places the object's light even from out of view, or that would jump.
            const bool shows = !cull_node(gte, view, node, &to_world[i]);
            if (shows || (is_first && view->has_sources)) {
                const unsigned place = gtl_draw_enter_own_frame(gte, &draw, &to_world[i]);
                if (view->has_sources) {
                    follow_object(gte, &draw, object, node, is_first);
                }
                if (shows) {
                    draw_about_pivot(gte, &draw, pack, node, place | SPHERE_MIXED);
                }
            }
            is_first = false;
        }
    }
    return gtl_draw_end(gte, &draw);
}
