// The whole way from a scene to a pack that keeps within its limit of triangles.
#include <sys/param.h>

#include "bake/bake.h"
#include "simplify/simplify.h"

enum { MOST_RETRIES = 6 };

// A term is shown by putting out the rest.
static scene with_shown_term(const scene *world) {
    const bool bare = world->settings.term == TERM_SPECULAR;
    scene shown = scene_shading_copy(world);
    for (ptrdiff_t i = 0; bare && i < arrlen(shown.lights); i++) {
        shown.lights[i].color = GLMS_VEC3_ONE;
    }
    for (ptrdiff_t i = 0; bare && i < arrlen(shown.materials); i++) {
        if (!shown.materials[i].unlit) {
            shown.materials[i].color = GLMS_VEC3_ZERO;
            shown.materials[i].specular_color = GLMS_VEC3_ONE;
        }
    }
    shown.ambient = world->settings.term == TERM_ALL ? world->ambient : GLMS_VEC3_ZERO;
    shown.settings.no_highlights |= world->settings.term == TERM_DIFFUSE;
    shown.fog.enabled &= !bare;
    return shown;
}

// Simplifying changes nodes and meshes, so it gets its own.
static scene geometry_copy(const scene *world) {
    scene copy = *world;
    copy.nodes = NULL;
    copy.meshes = NULL;
    ARRAY_APPEND(copy.nodes, world->nodes);
    for (ptrdiff_t i = 0; i < arrlen(copy.nodes); i++) {
        copy.nodes[i].name = format_text("%s", world->nodes[i].name);
        copy.nodes[i].parts = NULL;
        ARRAY_APPEND(copy.nodes[i].parts, world->nodes[i].parts);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->meshes); i++) {
        scene_mesh mesh = {0};
        ARRAY_APPEND(mesh.vertices, world->meshes[i].vertices);
        ARRAY_APPEND(mesh.indices, world->meshes[i].indices);
        arrput(copy.meshes, mesh);
    }
    return copy;
}

typedef struct attempt {
    compiled_scene compiled; // empty after a failure
    report log;
} attempt;

static void attempt_free(attempt *made) {
    compiled_scene_free(&made->compiled);
    report_free(&made->log);
}

static attempt make_pack(const scene *world, const bake_options *baking,
                         const compile_options *options) {
    attempt made = {0};
    baked_scene baked;
    if (bake_scene(world, baking, &baked, &made.log)) {
        compile_scene(&baked.world, options, &made.compiled, &made.log);
        baked_scene_free(&baked);
    }
    return made;
}

static attempt make_smaller_pack(const scene *world, size_t budget, const bake_options *baking,
                                 const compile_options *options) {
    scene smaller = geometry_copy(world);
    smaller.settings.reserved_triangles = world->settings.max_triangles - (int)budget;
    attempt made = {0};
    if (simplify_scene(&smaller, &made.log)) {
        report simplifying = made.log;
        made = make_pack(&smaller, baking, options);
        report_take(&made.log, &simplifying);
    }
    scene_free(&(scene){.nodes = smaller.nodes, .meshes = smaller.meshes});
    return made;
}

// How many cuts the compiler needs is known only once it has run. If no smaller scene makes room
// for them, the first pack stays.
static void make_room_for_cuts(const scene *world, const bake_options *baking,
                               const compile_options *options, attempt *first) {
    const size_t limit = (size_t)world->settings.max_triangles;
    size_t budget = limit, count = first->compiled.triangle_count;
    for (size_t retry = 0; retry < MOST_RETRIES && count > limit; retry++) {
        // Larger triangles may need more cuts, so each retry leaves a wider margin.
        size_t excess = count - limit + limit * retry * retry / 100, before = count;
        budget = excess < budget ? budget - excess : budget * limit / count;
        attempt next = make_smaller_pack(world, MAX(budget, 1), baking, options);
        count = next.compiled.triangle_count;
        if (!next.log.error && count <= limit) {
            attempt_free(first);
            *first = next;
            return;
        }
        attempt_free(&next);
        if (count == before) { // what was taken off had not been spent
            budget = MIN(budget, scene_triangle_count(world));
        }
    }
    report_warning(&first->log,
                   "%s: the pack has %zu triangles, over the %zu asked for, because of cuts for "
                   "repeating textures, large faces or seams that simplifying does not remove",
                   scene_path(world), first->compiled.triangle_count, limit);
}

bool bake_and_compile(const scene *world, const bake_options *baking,
                      const compile_options *options, compiled_scene *out, report *log) {
    if (scene_triangle_count(world) > COMPILE_TRIANGLE_LIMIT) {
        return compile_scene(world, options, out, log); // which refuses it at once
    }
    scene shown = with_shown_term(world);
    attempt made = make_pack(&shown, baking, options);
    if (world->settings.max_triangles &&
        made.compiled.triangle_count > (size_t)world->settings.max_triangles) {
        make_room_for_cuts(&shown, baking, options, &made);
    }
    scene_shading_copy_free(&shown);
    *out = made.compiled;
    report_take(log, &made.log);
    return out->pack.data;
}
