#include "mesh/draw.h"

size_t gtl_mesh_max_words(const gtl_view_def *def, const gtl_mesh *mesh,
                          const gtl_draw_options *options) {
    const gtl_material *materials = materials_of(mesh->geometry, options);
    size_t words = 0;
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const gtl_cluster *cluster = &mesh->clusters[i];
        const gtl_material *material = &materials[cluster->material];
        unsigned style = clear_style(cluster, material) | (def->fog.far_depth ? STYLE_FOGGED : 0);
        // A folded two-sided face can show one front and one back.
        uint32_t smooth_words = material->flags & GTL_MATERIAL_TWO_SIDED
                                    ? 2 * polygon_words(style | STYLE_SMOOTH, 3)
                                    : polygon_words(style | STYLE_SMOOTH, 4);
        words += cluster->smooth_face_count * smooth_words +
                 cluster->flat_face_count * most_face_words(style);
    }
    return words;
}
