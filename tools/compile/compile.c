#include "compile/compile.h"

#include <stdlib.h>
#include <sys/param.h>

#include "compile/nodes.h"
#include "compile/setting.h"

size_t spare_triangles(const scene *world) {
    size_t limit = MIN(scene_triangle_budget(world), COMPILE_TRIANGLE_LIMIT);
    return limit - MIN(limit, scene_triangle_count(world));
}

static bool fill_pack(const scene *world, const compile_options *options, pack_builder *pack,
                      material_table *materials, compiled_scene *out, report *log) {
    size_t triangle_count = scene_triangle_count(world);
    if (triangle_count > COMPILE_TRIANGLE_LIMIT) {
        return report_error(log,
                            "%zu triangles are over the console pipeline's limit of %d; "
                            "--max-triangles N simplifies them",
                            triangle_count, COMPILE_TRIANGLE_LIMIT);
    }
    if (arrlen(world->materials) > UINT16_MAX) {
        return report_error(log, "%td materials are over the limit of %d", arrlen(world->materials),
                            UINT16_MAX);
    }
    if (!compile_setting(world, options, pack, &out->space, log) ||
        !compile_materials(world, options, pack, materials, log)) {
        return false;
    }
    double units_per_metre = out->space.units_per_metre;
    if (!compile_nodes(world, materials, &out->space, pack, &out->degenerate_count, log)) {
        return false;
    }
    if (out->degenerate_count) {
        report_warning(log, "%s: skipped %zu triangles that have no area at %g units a metre",
                       scene_path(world), out->degenerate_count, units_per_metre);
    }
    out->triangle_count = pack_triangle_count(pack);
    compile_bounds(pack);
    allow_for_split_faces(pack);
    return true;
}

bool compile_scene(const scene *world, const compile_options *options, compiled_scene *out,
                   report *log) {
    pack_builder pack = {0};
    material_table materials = {0};
    *out = (compiled_scene){0};
    bool done = fill_pack(world, options, &pack, &materials, out, log);
    if (done) {
        out->pack = pack_builder_write(&pack);
        out->textures = materials.textures;
    } else {
        report_context(log, "%s", scene_path(world));
        arrfree(materials.textures);
    }
    arrfree(materials.texture_of);
    pack_builder_free(&pack);
    return done;
}

void compiled_scene_free(compiled_scene *compiled) {
    free(compiled->pack.data);
    arrfree(compiled->textures);
    *compiled = (compiled_scene){0};
}
