#include <gtelight/math.h>
#include <gtelight/pack.h>

#include "freestanding.h"

static gtl_draw_options options_or_defaults(const gtl_draw_options *options) {
    static const gtl_draw_options defaults;
    return options ? *options : defaults;
}

static gtl_status first_failure(gtl_status earlier, gtl_status later) {
    return earlier != GTL_OK ? earlier : later;
}

gtl_status gtl_pack_draw_node(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                              int32_t node, const gtl_draw_options *options) {
    if ((uint32_t)node >= pack->node_count) {
        return GTL_NO_SUCH_NODE;
    }
    gtl_status status = GTL_OK;
    for (uint32_t i = 0; i < pack->nodes[node].mesh_count; i++) {
        gtl_mesh mesh = gtl_pack_mesh_at(pack, pack->nodes[node].first_mesh + i);
        status = first_failure(status, gtl_mesh_draw(gte, view, &mesh, options));
    }
    return status;
}

gtl_status gtl_pack_draw(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                         const gtl_draw_options *options) {
    gtl_draw_options placed = options_or_defaults(options);
    const gtl_transform *root = placed.transform;
    gtl_status status = GTL_OK;
    for (int32_t i = 0; i < (int32_t)pack->node_count; i++) {
        const gtl_node *node = &pack->nodes[i];
        if (node->mesh_count) {
            gtl_transform to_world;
            placed.transform = &node->rest;
            if (root) {
                to_world = gtl_transform_multiply(root, &node->rest);
                placed.transform = &to_world;
            }
            status = first_failure(status, gtl_pack_draw_node(gte, view, pack, i, &placed));
        }
    }
    return status;
}

gtl_status gtl_pack_draw_posed(gtl_gte *gte, const gtl_view *view, const gtl_pack *pack,
                               const gtl_transform *pose, gtl_transform *to_world,
                               const gtl_draw_options *options) {
    gtl_draw_options placed = options_or_defaults(options);
    const gtl_transform *root = placed.transform;
    gtl_status status = GTL_OK;
    for (int32_t i = 0; i < (int32_t)pack->node_count; i++) {
        int32_t parent = pack->nodes[i].parent;
        if (parent != GTL_NO_NODE) {
            to_world[i] = gtl_transform_multiply(&to_world[parent], &pose[i]);
        } else {
            to_world[i] = root ? gtl_transform_multiply(root, &pose[i]) : pose[i];
        }
        placed.transform = &to_world[i];
        status = first_failure(status, gtl_pack_draw_node(gte, view, pack, i, &placed));
    }
    return status;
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
