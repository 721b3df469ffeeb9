// Reads any bytes as a model of the format EXTENSION. What follows a form feed and a line feed
// becomes the files side.mtl and side.bin. A model that is accepted must keep every promise of
// scene.h.
#include <string.h>

#include "fuzz/target.h"
#include "scene/pose.h"
#include "scene_file/read_scene.h"
#include "support/support.h"

static const char texture[] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\40\10" // TGA: 2 by 2, BGRA
                              "\377\0\0\377\0\377\0\377\0\0\377\377\0\0\0\0";

static void rewrite(const char *path, const uint8_t *data, size_t size) {
    remove(path); // truncating a file is far slower
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static void check_binding(const scene *world, const scene_mesh *mesh, const bound_vertex *bound) {
    const scene_joint *joints = world->skins[mesh->skin].joints;
    float total = 0;
    for (const joint_influence *each = bound->influences; each < bound->influences + MAX_INFLUENCES;
         each++) {
        REQUIRE(each->joint < arrlenu(joints));
        REQUIRE(joints[each->joint].node >= 0 && joints[each->joint].node < arrlen(world->nodes));
        total += each->weight;
    }
    REQUIRE(fabsf(total - 1) < 1e-4f);
}

static void check_mesh(const scene *world, const scene_mesh *mesh) {
    for (ptrdiff_t i = 0; i < arrlen(mesh->indices); i++) {
        REQUIRE(mesh->indices[i] < arrlenu(mesh->vertices));
    }
    for (ptrdiff_t i = 0; i < arrlen(mesh->vertices); i++) {
        const scene_vertex *vertex = &mesh->vertices[i];
        REQUIRE(glms_vec3_isvalid(vertex->position) && glms_vec3_isvalid(vertex->color));
        REQUIRE(isfinite(vertex->uv.x) && isfinite(vertex->uv.y));
        REQUIRE(fabsf(glms_vec3_norm(vertex->normal) - 1) < 1e-3f);
        if (mesh->bound) {
            check_binding(world, mesh, &mesh->bound[i]);
        }
    }
}

static void check_scene(const scene *world, const char *folder) {
    for (ptrdiff_t i = 0; i < arrlen(world->origin.files); i++) {
        char *real = path_identity(world->origin.files[i]);
        REQUIRE(strncmp(real, folder, strlen(folder)) == 0);
        free(real);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->meshes); i++) {
        check_mesh(world, &world->meshes[i]);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        const scene_material *material = &world->materials[i];
        REQUIRE(glms_vec3_isvalid(material->color) && glms_vec3_isvalid(material->emission));
        REQUIRE(glms_vec3_isvalid(material->specular_color) && isfinite(material->shininess.blinn));
        REQUIRE(material->texture == SCENE_NONE ||
                world->textures[material->texture].picture.pixels);
    }
    for (ptrdiff_t i = 0; i < arrlen(world->clips); i++) {
        const scene_clip *clip = &world->clips[i];
        for (ptrdiff_t j = 0; j < arrlen(clip->tracks); j++) {
            REQUIRE(clip->tracks[j].node < arrlen(world->nodes));
            track_pose(&clip->tracks[j], clip->length / 3);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *path, *side_paths[2], *folder;
    if (!path) {
        path = scratch_path("model" EXTENSION);
        side_paths[0] = scratch_path("side.mtl");
        side_paths[1] = scratch_path("side.bin");
        scratch_file("a.tga", texture, sizeof texture - 1);
        scratch_file("b.tga", texture, sizeof texture - 1);
        folder = path_identity(scratch_path("."));
    }
    const uint8_t *feed = memmem(data, size, "\f\n", 2);
    size_t own_size = feed ? (size_t)(feed - data) : size, skipped = feed ? own_size + 2 : size;
    rewrite(path, data, own_size);
    for (size_t i = 0; i < COUNT_OF(side_paths); i++) {
        rewrite(side_paths[i], data + skipped, size - skipped);
    }
    scene world;
    report log = {0};
    if (read_scene(path, NULL, &world, &log)) {
        check_scene(&world, folder);
        scene_free(&world);
    } else {
        REQUIRE(log.error);
    }
    report_free(&log);
    return 0;
}
