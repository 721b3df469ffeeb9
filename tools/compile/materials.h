// A scene's materials and textures, as a pack holds them.
#ifndef TOOLS_COMPILE_MATERIALS_H
#define TOOLS_COMPILE_MATERIALS_H

#include "compile/convert.h"
#include "compile/highlight_plan.h"
#include "compile/options.h"
#include "pack/builder.h"

typedef struct material_table {
    placed_texture *textures; // array
    int *texture_of;          // array: for each material, an index into those, or SCENE_NONE
} material_table;

// Adds one material for each of the scene's, in its order, and the textures that they show.
bool compile_materials(const scene *world, const highlight_plan *highlights,
                       const compile_options *options, pack_builder *pack, material_table *out,
                       report *log);

// The table with every texture as large as it can be, found without converting or placing any.
material_table materials_at_full_size(const scene *world);

// Too faint for the GPU's half and half, or cut out altogether.
bool material_is_invisible(const scene_material *material);

// Where the image starts in its page, along the axes that no window places. Stored UVs count from
// there, so that a game can move a texture by changing its material alone.
static inline gtl_uv texture_offset(const placed_texture *texture) {
    return (gtl_uv){(uint8_t)(texture->axes[0].repeats ? 0 : texture->origin[0]),
                    (uint8_t)(texture->axes[1].repeats ? 0 : texture->origin[1])};
}

static inline const placed_texture *material_texture(const material_table *table, int material) {
    int index = table->texture_of[material];
    return index == SCENE_NONE ? NULL : &table->textures[index];
}

#endif
