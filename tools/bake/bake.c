#include "bake/bake.h"

#include <stdlib.h>

#include "bake/baked_node.h"
#include "bake/detail.h"
#include "bake/division.h"
#include "bake/emission.h"
#include "bake/sides.h"
#include "bake/vertex_light.h"

static const float DETAIL_SHARE = 0.4f;                          // of the time
static const float LARGEST_SIZE = 1e18f, SMALLEST_SIZE = 1e-12f; // areas must fit a float

static baked_scene borrowed_from(const scene *world) {
    baked_scene copy = {.world = scene_shading_copy(world)};
    copy.world.nodes = NULL;
    copy.world.meshes = NULL;
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        scene_node node = world->nodes[i];
        node.parts = node.is_static ? NULL : node.parts;
        arrput(copy.world.nodes, node);
    }
    ARRAY_APPEND(copy.world.meshes, world->meshes);
    return copy;
}

static bool meet_longest_edges(const scene *world, face_set *set, face_budget *budget,
                               report *log) {
    if (divide_long_edges(set, budget)) {
        return true;
    }
    if (!world->settings.max_triangles) {
        return report_error(log, "longest_edge needs over the limit of %d triangles",
                            MOST_TRIANGLES);
    }
    report_warning(log, "%s: within %d triangles, some edges stay longer than longest_edge",
                   scene_path(world), world->settings.max_triangles);
    return true;
}

// `world` has lost its static parts to `set`.
static bool bake_faces(scene *world, face_set *set, triangle_counter count,
                       const bake_options *options, report *log) {
    if (!(set->size >= SMALLEST_SIZE && set->size <= LARGEST_SIZE)) {
        return report_error(log, "to be baked, the static objects must span from %g to %g metres",
                            SMALLEST_SIZE, LARGEST_SIZE);
    }
    ray_scene *rays = ray_scene_open(world, set, log);
    if (!rays) {
        return false;
    }
    face_budget budget = face_budget_for(world, set, count);
    bool *drawn = choose_sides(world, set, rays, &budget);
    bool done = meet_longest_edges(world, set, &budget, log);
    if (done) {
        baker oven = {world, rays, drawn};
        workers team = {.options = options};
        add_detail(&oven, set, &budget, &team, DETAIL_SHARE);
        light_corners(&oven, set, &team);
        add_emission_to_light(world, set);
        done = !team.abandoned || report_error(log, "the bake was stopped");
    }
    free(drawn);
    ray_scene_close(rays);
    return done;
}

bool bake_scene(const scene *world, triangle_counter count, const bake_options *options,
                baked_scene *out, report *log) {
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        if (world->nodes[i].longest_edge > 0 && !world->nodes[i].is_static) {
            report_warning(log, "%s: longest_edge divides only objects with static: true",
                           scene_path(world));
        }
    }
    *out = borrowed_from(world);
    face_set set = faces_of_static_nodes(world);
    bool done = !set.faces || bake_faces(&out->world, &set, count, options, log);
    if (!done) {
        report_context(log, "%s", scene_path(world));
        baked_scene_free(out);
    } else if (set.faces) {
        add_baked_node(&out->world, &set);
        out->has_baked_node = true;
    }
    arrfree(set.faces);
    return done;
}

void baked_scene_free(baked_scene *baked) {
    scene *world = &baked->world;
    if (baked->has_baked_node) {
        remove_baked_node(world);
    }
    arrfree(world->nodes);
    arrfree(world->meshes);
    scene_shading_copy_free(world);
}
