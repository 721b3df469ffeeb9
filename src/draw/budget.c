#include "draw/budget.h"

#include "draw/draw.h"
#include "draw/limits.h"
#include "face/style.h"

enum { MOST_CLIPPED_PIECES = 6 }; // five planes make a triangle an octagon

static void add_pass(packet_budget *budget, const gtl_piece_limits *limits,
                     const gtl_cluster *cluster, const gtl_material *material, unsigned style) {
    uint32_t triangle_words = polygon_words(style | STYLE_SMOOTH, 3);
    // A folded two-sided face can show one front and one back.
    uint32_t smooth_words = material->flags & GTL_MATERIAL_TWO_SIDED
                                ? 2 * triangle_words
                                : polygon_words(style | STYLE_SMOOTH, 4);
    budget->whole_words += cluster->smooth_face_count * smooth_words +
                           cluster->flat_face_count * most_face_words(style);
    budget->pieces += cluster->flags & GTL_CLUSTER_SPLITS && limits->max_levels
                          ? limits->max_pieces
                          : cluster->triangle_count * 2u * MOST_CLIPPED_PIECES;
    budget->pieces = budget->pieces < limits->max_pieces ? budget->pieces : limits->max_pieces;
    budget->piece_words =
        triangle_words > budget->piece_words ? triangle_words : budget->piece_words;
}

void gtl_budget_add(packet_budget *budget, const gtl_view_def *def, const gtl_mesh *mesh,
                    const gtl_draw_options *options) {
    const gtl_material *materials = materials_of(mesh->geometry, options);
    gtl_piece_limits limits = piece_limits_or_defaults(&def->limits);
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const gtl_cluster *cluster = &mesh->clusters[i];
        const gtl_material *material = &materials[cluster->material];
        unsigned style = clear_style(cluster, material);
        style = def->fog.far_depth ? fogged_style(style, material, &def->fog, &limits) : style;
        add_pass(budget, &limits, cluster, material, style);
        if (style & STYLE_TEXTURED && shine_of(mesh->geometry, material)) {
            add_pass(budget, &limits, cluster, material, overlay_style(style, material));
        }
    }
}

size_t gtl_budget_words(const packet_budget *budget) {
    return budget->whole_words + budget->pieces * budget->piece_words;
}

size_t gtl_mesh_max_words(const gtl_view_def *def, const gtl_mesh *mesh,
                          const gtl_draw_options *options) {
    packet_budget budget = {0, 0, 0};
    gtl_budget_add(&budget, def, mesh, options);
    return gtl_budget_words(&budget);
}
