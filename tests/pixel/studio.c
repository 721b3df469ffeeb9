#include "studio.h"

#include <string.h>

#include "pixel/context.h"

static pixel_context *context;

int open_studio(void **state) {
    report log = {0};
    context = pixel_context_open(&log);
    print_message("%s\n", context ? pixel_context_driver() : log.error);
    report_free(&log);
    return !context;
}

int close_studio(void **state) {
    if (context) {
        pixel_context_close(context);
    }
    return 0;
}

scene empty_stage(void) {
    scene world = scene_create();
    world.camera = (scene_camera){true, true, .eye = {{0, 0, 1}}, .fov = 90};
    world.background = GLMS_VEC3_ZERO;
    world.ambient = GLMS_VEC3_ONE;
    return world;
}

scene_material *add_square(scene *world, float z, vec3s color) {
    scene_mesh mesh = {0};
    for (int i = 0; i < 4; i++) {
        float u = i & 1, v = i >> 1;
        scene_vertex vertex = {.position = {{2 * u - 1, 1 - 2 * v, z}},
                               .normal = GLMS_ZUP,
                               .uv = {{u, v}},
                               .color = GLMS_VEC3_ONE};
        arrput(mesh.vertices, vertex);
    }
    const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    memcpy(arraddnptr(mesh.indices, 6), indices, sizeof indices);
    scene_node node = {.parent = SCENE_NONE, .local = GLMS_MAT4_IDENTITY_INIT};
    arrput(node.parts, ((scene_part){(int)arrlen(world->meshes), (int)arrlen(world->materials)}));
    arrput(world->nodes, node);
    arrput(world->meshes, mesh);
    arrput(world->materials, scene_default_material());
    arrlast(world->materials).color = color;
    return &arrlast(world->materials);
}

void add_stripes(scene *world, const rgba *texels, int count) {
    scene_texture texture = {format_text("stripes"), image_create(count, 1)};
    memcpy(texture.picture.pixels, texels, count * sizeof *texels);
    arrlast(world->materials).texture = (int)arrlen(world->textures);
    arrput(world->textures, texture);
}

image picture_of(const scene *world, int width, int height, pixel_edges edges) {
    report log = {0};
    image picture = {0};
    pixel_renderer *renderer = pixel_renderer_open(world, &log);
    if (!renderer ||
        !pixel_renderer_picture(renderer, world, width, height, edges, &picture, &log)) {
        fail_msg("%s", log.error);
    }
    pixel_renderer_close(renderer);
    return picture;
}
