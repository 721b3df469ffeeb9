#include "library/random_stage.h"

static bool one_in(random_state *random, int chances) {
    return random_between(random, 1, chances) == 1;
}

static int32_t within(random_state *random, int32_t reach) {
    return random_between(random, -reach, reach);
}

static void vary_geometry(stage *set, random_state *random, int size) {
    gtl_cluster *cluster = &set->cluster;
    cluster->position_count = random_between(random, 4, GTL_CLUSTER_MAX_POSITIONS);
    cluster->shade_count = random_between(random, 1, GTL_CLUSTER_MAX_SHADES);
    cluster->smooth_face_count = random_between(random, 0, 20);
    cluster->flat_face_count = random_between(random, 0, 20);
    cluster->flags = random_word(random) & 7;
    cluster->nudge_reach = one_in(random, 2) ? size : 0;
    for (int i = 0; i < cluster->position_count; i++) {
        set->positions[i] =
            (gtl_vec3){within(random, size), within(random, size), within(random, size), 0};
    }
    for (int i = 0; i < cluster->shade_count; i++) {
        set->normals[i] = gtl_normalize(within(random, 99), within(random, 99), within(random, 99));
        set->tints[i] = gtl_color_from_word(random_word(random));
    }
    cluster->triangle_count = 0;
    for (int i = 0; i < cluster->smooth_face_count + cluster->flat_face_count; i++) {
        gtl_face *face = &set->faces[i];
        for (int corner = 0; corner < 4; corner++) {
            face->positions[corner] = random_between(random, 0, cluster->position_count - 1);
            face->shades[corner] = random_between(random, 0, cluster->shade_count - 1);
            set->uvs[i].corners[corner] =
                (gtl_uv){random_word(random) & 127, random_word(random) & 127};
        }
        if (one_in(random, 4)) {
            face->positions[3] = face->positions[2];
        }
        cluster->triangle_count += face->positions[3] == face->positions[2] ? 1 : 2;
        set->nudges[i] = (int16_t)within(random, size);
    }
    set->material.flags = random_word(random) & 7;
    set->material.window = one_in(random, 3) ? 0xE2000210 : 0;
    set->material.uv_offset = (gtl_uv){random_word(random) & 127, random_word(random) & 127};
}

static void vary_placement(stage *set, random_state *random, int size) {
    gtl_mat3 *matrix = &set->transform.matrix;
    *matrix = gtl_mat3_rotation(within(random, 4096), within(random, 4096), within(random, 4096));
    if (one_in(random, 4)) {
        for (int i = 0; i < 9; i++) {
            matrix->m[i / 3][i % 3] = (int16_t)within(random, one_in(random, 9) ? 32767 : 4096);
        }
    }
    int32_t depth =
        one_in(random, 3) ? within(random, 2 * size) : random_between(random, 0, 9 * size);
    int32_t aside = one_in(random, 50) ? 1 << 28 : size + (depth > 0 ? depth / 2 : 0);
    set->transform.translation = (gtl_point){within(random, aside), within(random, aside), depth};
    set->options.bias = (int16_t)(one_in(random, 3) ? within(random, 200) : 0);
}

static void vary_view(stage *set, random_state *random, int size) {
    gtl_view_def *def = &set->def;
    def->camera.focal_length = random_between(random, 32, one_in(random, 6) ? 4096 : 400);
    def->far_depth = one_in(random, 2) ? 0 : random_between(random, 2, 65535);
    def->near_depth = one_in(random, 3) ? random_between(random, 0, def->far_depth / 2) : 0;
    def->first_slot = random_between(random, 0, STAGE_SLOTS / 2);
    def->slot_count = random_between(random, 1, STAGE_SLOTS / 2);
    if (one_in(random, 4)) {
        def->viewport = (gtl_rect){within(random, 100), within(random, 100),
                                   random_between(random, 1, 640), random_between(random, 1, 480)};
    }
    if (one_in(random, 2)) {
        def->fog.near_depth = random_between(random, 0, 4 * size);
        def->fog.far_depth = def->fog.near_depth + random_between(random, 1, 8 * size);
        def->fog.color = gtl_color_from_word(random_word(random));
    }
    set->packet_words = one_in(random, 5) ? random_between(random, 0, 200) : STAGE_WORDS;
}

stage *random_stage(random_state *random) {
    stage *set = new_stage();
    int size = 32767 >> random_between(random, 0, 7);
    vary_geometry(set, random, size);
    vary_placement(set, random, size);
    vary_view(set, random, size);
    return set;
}
