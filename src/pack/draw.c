#include <gtelight/pack.h>

#include "mesh/draw.h"
#include "pack/arrays.h"

static inline void draw_meshes(gtl_gte *gte, mesh_draw *draw, const gtl_pack *pack,
                               const gtl_node *node, const gtl_transform *rigid) {
    const gtl_pack_header *header = pack->header;
    const gtl_pack_mesh *mesh = &pack_meshes(header)[node->first_mesh];
    for (const gtl_pack_mesh *end = mesh + node->mesh_count; mesh != end; mesh++) {
        gtl_draw_mesh(gte, draw, pack_clusters(header), mesh, rigid);
    }
}

gtl_status gtl_pack_draw_node(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                              int32_t node, const gtl_draw_options *options) {
    if ((uint32_t)node >= pack->node_count) {
        return GTL_NO_SUCH_NODE;
    }
    mesh_draw draw;
    gtl_draw_begin(gte, &draw, view, &pack->geometry, options);
    draw_meshes(gte, &draw, pack, &pack->nodes[node], NULL);
    return end_draw(&draw);
}

gtl_status gtl_pack_draw(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                         const gtl_draw_options *options) {
    mesh_draw draw;
    gtl_draw_begin(gte, &draw, view, &pack->geometry, options);
    for (const gtl_node *node = pack->nodes, *end = node + pack->node_count; node != end; node++) {
        if (node->mesh_count) {
            draw_meshes(gte, &draw, pack, node, &node->rest);
        }
    }
    return end_draw(&draw);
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
            gtl_frame_enter(gte, view, &to_world[i], &draw.own_frame);
            draw_meshes(gte, &draw, pack, node, NULL);
        }
    }
    return end_draw(&draw);
}

size_t gtl_pack_max_words(const gtl_view_def *def, const gtl_pack *pack,
                          const gtl_draw_options *options) {
    size_t words = 0;
    for (uint32_t i = 0; i < pack->node_count; i++) {
        for (uint32_t j = 0; j < pack->nodes[i].mesh_count; j++) {
            gtl_mesh mesh = gtl_pack_mesh_at(pack, pack->nodes[i].first_mesh + j);
            words += gtl_mesh_max_words(def, &mesh, options);
        }
    }
    return words;
}
