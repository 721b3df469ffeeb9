// From a scene to a pack.
#ifndef TOOLS_COMPILE_COMPILE_H
#define TOOLS_COMPILE_COMPILE_H

#include "compile/convert.h"
#include "scene/scene.h"
#include "texture/texture_set.h"

// The most triangles, each instance counted, whose packets are sure to lie within a link's reach.
enum { COMPILE_TRIANGLE_LIMIT = 200000 };

// How many triangles may still be added, within that and the scene's own limit.
size_t spare_triangles(const scene *world);

typedef struct compile_options {
    int width, height; // of the picture
    bool dither;

    // Where textures may go. With none: anywhere beside the frame buffers.
    const vram_rect *vram;
    size_t vram_count;
} compile_options;

typedef struct compiled_scene {
    bytes pack;
    pack_space space;
    placed_texture *textures; // array
    size_t triangle_count;    // in the pack, each instance counted
    size_t degenerate_count;  // triangles left out for having no area
} compiled_scene;

// The scene's camera must be complete. The same scene gives the same bytes. After a failure there
// is nothing to free.
bool compile_scene(const scene *world, const compile_options *options, compiled_scene *out,
                   report *log);
void compiled_scene_free(compiled_scene *compiled);

#endif
