#include <gtelight/math.h>
#include <gtelight/pack.h>

#include "draw/budget.h"
#include "draw/draw.h"

static inline void draw_meshes(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                               const gtl_node *node, const gtl_transform *rigid) {
    const gtl_pack_mesh *mesh = &pack->sections.meshes[node->first_mesh];
    for (const gtl_pack_mesh *end = mesh + node->mesh_count; mesh != end; mesh++) {
        gtl_draw_mesh(gte, draw, pack->sections.clusters, mesh, rigid);
    }
}

// From the pack's space, in which its meshes are stored, to the node's own.
__attribute__((noinline)) static void
draw_out_of_place(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack, const gtl_node *node) {
    const gtl_transform inverse = {gtl_mat3_transpose(&node->rest.matrix),
                                   gtl_transform_undo(&node->rest, (gtl_point){0, 0, 0})};
    draw_meshes(gte, draw, pack, node, &inverse);
}

static void draw_about_pivot(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                             const gtl_node *node) {
    if (node->in_place) {
        draw_out_of_place(gte, draw, pack, node);
    } else {
        draw_meshes(gte, draw, pack, node, NULL);
    }
}

gtl_status gtl_pack_draw_node(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                              int32_t node, const gtl_draw_options *options) {
    if ((uint32_t)node >= pack->node_count) {
        return GTL_NO_SUCH_NODE;
    }
    mesh_draw draw;
    gtl_draw_begin(gte, &draw, view, &pack->geometry, options);
    draw_about_pivot(gte, &draw, pack, &pack->nodes[node]);
    return end_draw(gte, &draw);
}

gtl_status gtl_pack_draw(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                         const gtl_draw_options *options) {
    mesh_draw draw;
    gtl_draw_begin(gte, &draw, view, &pack->geometry, options);
    for (const gtl_node *node = pack->nodes, *end = node + pack->node_count; node != end; node++) {
        if (node->mesh_count) {
            draw_meshes(gte, &draw, pack, node, node->in_place ? NULL : &node->rest);
        }
    }
    return end_draw(gte, &draw);
}

gtl_status gtl_pack_draw_posed(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                               const gtl_transform *pose, gtl_transform *to_world,
                               const gtl_draw_options *options) {
    const gtl_transform *root = options ? options->transform : NULL;
    mesh_draw draw;
    gtl_draw_begin(gte, &draw, view, &pack->geometry, options);
    draw.frame = &draw.own_frame;
    for (uint32_t i = 0; i < pack->node_count; i++) {
        const gtl_node *node = &pack->nodes[i];
        if (node->parent != GTL_NO_NODE) {
            gtl_compose(gte, &to_world[node->parent], &pose[i], &to_world[i]);
        } else if (root) {
            gtl_compose(gte, root, &pose[i], &to_world[i]);
        } else {
            to_world[i] = pose[i];
        }
        if (node->mesh_count) {
            draw.to_world = &to_world[i];
            gtl_frame_enter(gte, view, &to_world[i], &draw.own_frame);
            draw_about_pivot(gte, &draw, pack, node);
        }
    }
    return end_draw(gte, &draw);
}

size_t gtl_pack_max_words(const gtl_view_def *def, const gtl_pack *pack,
                          const gtl_draw_options *options) {
    packet_budget budget = {0, 0, 0};
    for (uint32_t i = 0; i < pack->node_count; i++) {
        for (uint32_t j = 0; j < pack->nodes[i].mesh_count; j++) {
            gtl_mesh mesh = gtl_pack_mesh_at(pack, pack->nodes[i].first_mesh + j);
            gtl_budget_add(&budget, def, &mesh, options);
        }
    }
    return gtl_budget_words(&budget);
}
