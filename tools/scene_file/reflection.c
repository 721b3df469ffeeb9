#include "scene_file/reflection.h"

#include <stdlib.h>

#include "import/assets.h"
#include "import/textures.h"

static char *find_image(importer *into, const document *source, given_text name) {
    char **folders = asset_folders_for(into, arrlast(into->world->objects).model);
    bool is_outside;
    char *path = find_asset(into, folders, source->path, name.value, &is_outside);
    texts_free(folders);
    if (!path) {
        document_refuse(source, name.line, "the reflection's image \"%s\" %s", name.value,
                        is_outside ? "is not read, as it lies outside the folders of the scene and "
                                     "the model; --assets FOLDER allows one more"
                                   : "is missing");
    }
    return path;
}

bool load_reflection(importer *into, const document *source, const reflection_keys *keys,
                     scene_reflection *out) {
    char *path = find_image(into, source, keys->image);
    if (!path) {
        return false;
    }
    *out = (scene_reflection){read_opaque_texture(into, path),
                              GIVEN_OR(keys->color, glms_vec3_one()), keys->mode.value};
    arrlast(into->world->objects).reflection_image = path_identity(path);
    free(path);
    if (out->texture == SCENE_NONE) {
        report_context(into->log, "%s:%d", source->path, keys->image.line);
    }
    return out->texture != SCENE_NONE;
}

bool has_see_through_texels(const scene *world, const scene_material *material) {
    if (material->alpha_mode == ALPHA_OPAQUE || material->texture == SCENE_NONE) {
        return false;
    }
    const image *picture = &world->textures[material->texture].picture;
    const float least_solid = material->alpha_mode == ALPHA_BLEND
                                  ? (float)NEARLY_SOLID
                                  : 255 * material->alpha_cutoff / fmaxf(material->alpha, FLT_MIN);
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        if ((float)picture->pixels[i].a < least_solid) {
            return true;
        }
    }
    return false;
}

void set_reflection(scene_material *material, scene_reflection reflection) {
    material->reflection = reflection;
    if (reflection.replaces) {
        material->unlit = true;
        material->alpha_mode = ALPHA_OPAQUE;
        material->alpha = 1;
        material->texture = material->emission_texture = SCENE_NONE;
        material->emission = glms_vec3_zero();
    }
}
