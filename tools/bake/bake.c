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
    for (ptrdiff_t i = 0; i < arrlen(world->meshes); i++) {
        arrput(copy.world.meshes, world->meshes[i]);
    }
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
    if (!world->max_triangles) {
        return report_error(log, "longest_edge needs over the limit of %d triangles",
                            COMPILE_TRIANGLE_LIMIT);
    }
    report_warning(log, "%s: within %d triangles, some edges stay longer than longest_edge",
                   world->sources[0], world->max_triangles);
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
    size_t limit =
        (size_t)MIN(world->max_triangles ? world->max_triangles : INT_MAX, COMPILE_TRIANGLE_LIMIT);
    limit -= MIN(limit, scene_triangle_count(world));
    bool *drawn = choose_sides(world, set, rays, limit);
    bool done = meet_longest_edges(world, set, limit, log);
    if (done) {
        baker oven = {world, rays, drawn};
        workers team = {.options = options};
        limit = MIN(limit, arrlenu(set->faces) + (size_t)world->baking.extra_triangles);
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
                           world->sources[0]);
        }
    }
    *out = borrowed_from(world);
    face_set set = faces_of_static_nodes(world);
    bool done = !set.faces || bake_faces(&out->world, &set, options, log);
    if (!done) {
        report_context(log, "%s", world->sources[0]);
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

// A term is shown by putting out the rest.
static scene with_shown_term(const scene *world) {
    const bool bare = world->term == TERM_SPECULAR;
    scene shown = scene_shading_copy(world);
    for (ptrdiff_t i = 0; i < arrlen(world->lights); i++) {
        shown.lights[i].color = bare ? GLMS_VEC3_ONE : world->lights[i].color;
    }
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        if (bare && !world->materials[i].unlit) {
            shown.materials[i].color = GLMS_VEC3_ZERO;
            shown.materials[i].specular_color = GLMS_VEC3_ONE;
        }
    }
    shown.ambient = world->term == TERM_ALL ? world->ambient : GLMS_VEC3_ZERO;
    shown.no_highlights |= world->term == TERM_DIFFUSE;
    shown.fog.enabled &= !bare;
    return shown;
}

bool bake_and_compile(const scene *world, const bake_options *baking,
                      const compile_options *options, compiled_scene *out, report *log) {
    if (scene_triangle_count(world) > COMPILE_TRIANGLE_LIMIT) {
        return compile_scene(world, options, out, log); // which refuses it at once
    }
    scene shown = with_shown_term(world);
    baked_scene baked;
    bool done = bake_scene(&shown, baking, &baked, log);
    if (done) {
        done = compile_scene(&baked.world, options, out, log);
        baked_scene_free(&baked);
    }
    scene_shading_copy_free(&shown);
    return done;
}
