#include "bake/bake.h"

#include <stdlib.h>
#include <sys/param.h>

#include "bake/detail.h"
#include "bake/refine.h"
#include "bake/sides.h"
#include "bake/vertex_light.h"

static const float DETAIL_SHARE = 0.4f;                          // of the time
static const float LARGEST_SIZE = 1e18f, SMALLEST_SIZE = 1e-12f; // areas must fit a float

static baked_scene borrowed_from(const scene *world) {
    baked_scene copy = {scene_shading_copy(world), arrlenu(world->meshes)};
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

static void add_baked_node(scene *world, const face_set *set) {
    static char name[] = "baked";
    scene_node node = {
        .name = name,
        .parent = SCENE_NONE,
        .local = GLMS_MAT4_IDENTITY_INIT,
        .is_baked = true,
    };
    scene_vertex **corners = ALLOCATE(scene_vertex *, arrlen(world->materials));
    for (ptrdiff_t i = 0; i < 3 * arrlen(set->faces); i++) {
        arrput(corners[set->faces[i / 3].material], set->faces[i / 3].corners[i % 3]);
    }
    for (int material = 0; material < arrlen(world->materials); material++) {
        if (corners[material]) {
            arrput(node.parts, ((scene_part){(int)arrlen(world->meshes), material}));
            arrput(world->meshes, mesh_from_corners(corners[material], arrlenu(corners[material])));
            arrfree(corners[material]);
        }
    }
    free(corners);
    arrput(world->nodes, node);
}

static bool meet_longest_edges(const scene *world, face_set *set, size_t face_limit, report *log) {
    if (divide_long_edges(set, face_limit)) {
        return true;
    }
    if (!world->settings.max_triangles) {
        return report_error(log, "longest_edge needs over the limit of %d triangles",
                            COMPILE_TRIANGLE_LIMIT);
    }
    report_warning(log, "%s: within %d triangles, some edges stay longer than longest_edge",
                   scene_path(world), world->settings.max_triangles);
    return true;
}

// `world` has lost its static parts to `set`.
static bool bake_faces(scene *world, face_set *set, const bake_options *options, report *log) {
    if (!(set->size >= SMALLEST_SIZE && set->size <= LARGEST_SIZE)) {
        return report_error(log, "to be baked, the static objects must span from %g to %g metres",
                            SMALLEST_SIZE, LARGEST_SIZE);
    }
    ray_scene *rays = ray_scene_open(world, set, log);
    if (!rays) {
        return false;
    }
    size_t limit = spare_triangles(world);
    bool *drawn = choose_sides(world, set, rays, limit);
    bool done = meet_longest_edges(world, set, limit, log);
    if (done) {
        baker oven = {world, rays, drawn};
        workers team = {.options = options};
        limit = MIN(limit, arrlenu(set->faces) + (size_t)world->settings.baking.extra_triangles);
        add_detail(&oven, set, limit, &team, DETAIL_SHARE);
        light_corners(&oven, set, &team);
        done = !team.abandoned || report_error(log, "the bake was stopped");
    }
    free(drawn);
    ray_scene_close(rays);
    return done;
}

bool bake_scene(const scene *world, const bake_options *options, baked_scene *out, report *log) {
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        if (world->nodes[i].longest_edge > 0 && !world->nodes[i].is_static) {
            report_warning(log, "%s: longest_edge divides only objects with static: true",
                           scene_path(world));
        }
    }
    *out = borrowed_from(world);
    face_set set = faces_of_static_nodes(world);
    bool done = !set.faces || bake_faces(&out->world, &set, options, log);
    if (!done) {
        report_context(log, "%s", scene_path(world));
        baked_scene_free(out);
    } else if (set.faces) {
        add_baked_node(&out->world, &set);
    }
    arrfree(set.faces);
    return done;
}

void baked_scene_free(baked_scene *baked) {
    scene *world = &baked->world;
    if (world->nodes && arrlenu(world->meshes) > baked->borrowed_meshes) {
        arrfree(arrlast(world->nodes).parts);
    }
    for (size_t i = baked->borrowed_meshes; i < arrlenu(world->meshes); i++) {
        mesh_free(&world->meshes[i]);
    }
    arrfree(world->nodes);
    arrfree(world->meshes);
    scene_shading_copy_free(world);
}
