// Each format's account of a material's finish.
#include <assimp/material.h>
#include <stdlib.h>

#include "import/assimp/conversion.h"
#include "import/file_search.h"
#include "import/highlight.h"

enum { MEAN_SAMPLES = 4096 };

static vec3s mean_color(const image *picture) {
    size_t count = (size_t)picture->width * (size_t)picture->height;
    size_t samples = count < MEAN_SAMPLES ? count : MEAN_SAMPLES;
    vec3s sum = {0};
    for (size_t i = 0; i < samples; i++) {
        rgba pixel = picture->pixels[i * 2654435761u % count]; // a prime, so no pixel comes twice
        sum = glms_vec3_add(sum, (vec3s){{pixel.r, pixel.g, pixel.b}});
    }
    return glms_vec3_divs(sum, 255 * (float)samples);
}

// White where the image cannot be had: the model shows well enough without it.
static vec3s read_mean(conversion *work, const char *name) {
    const model_file *file = work->file;
    unsigned index = find_embedded(work, name);
    char *path = index < work->source->mNumTextures ? NULL : find_asset(file->path, name);
    report failure = {0};
    image picture;
    bool read = path && image_read(path, &picture, &failure);
    if (index < work->source->mNumTextures) {
        const struct aiTexture *embedded = work->source->mTextures[index];
        read = image_decode(embedded->pcData, embedded->mWidth, name, &picture, &failure);
    }
    vec3s mean = glms_vec3_one();
    if (read) {
        mean = mean_color(&picture);
        image_free(&picture);
    } else if (failure.error) {
        report_warning(file->into->log, "%s: a roughness texture is ignored: %s", file->path,
                       failure.error);
    }
    report_free(&failure);
    free(path);
    return mean;
}

static void read_gltf_finish(conversion *work, const struct aiMaterial *source, finish *surface) {
    struct aiString name = text_of(source, AI_MATKEY_TEXTURE(aiTextureType_UNKNOWN, 0));
    if (shget(work->mean_indices, name.data) < 0) {
        shput(work->mean_indices, name.data, (int)arrlen(work->means));
        arrput(work->means, name.length ? read_mean(work, name.data) : glms_vec3_one());
    }
    vec3s mean = work->means[shget(work->mean_indices, name.data)];
    surface->roughness = number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, 1) * mean.y;
    surface->metallic = number_or(source, AI_MATKEY_METALLIC_FACTOR, 1) * mean.z;
}

void convert_finish(conversion *work, const struct aiMaterial *source, const material_note *note,
                    scene_material *material) {
    finish surface = {
        .roughness = 1, .reflectance = PLAIN_REFLECTANCE, .base_color = material->color};
    if (material->texture != SCENE_NONE) {
        const image *picture = &work->file->into->world->textures[material->texture].picture;
        surface.base_color = glms_vec3_mul(surface.base_color, mean_color(picture));
    }
    bool from_blender = note->linear_color;
    if (work->file->format == FORMAT_GLTF) {
        read_gltf_finish(work, source, &surface);
    } else if (work->file->format == FORMAT_FBX && from_blender) {
        surface.roughness = 1 - sqrtf(number_or(source, AI_MATKEY_SHININESS, 0) / 100);
        surface.metallic = number_or(source, AI_MATKEY_REFLECTIVITY, 0);
    } else if (work->file->format == FORMAT_FBX) {
        struct aiColor4D color = {0};
        aiGetMaterialColor(source, AI_MATKEY_COLOR_SPECULAR, &color);
        float strength = number_or(source, AI_MATKEY_SHININESS_STRENGTH, 1);
        highlight_from_exponent(material, glms_vec3_scale(display_color(color, false), strength),
                                number_or(source, AI_MATKEY_SHININESS, 0));
    } else if (note->illumination >= MTL_HIGHLIGHT && from_blender) {
        // Ns holds the roughness, and Ks a slider that is 0.5 for a plain surface.
        surface.roughness = 1 - sqrtf(note->exponent / 1000);
        surface.reflectance *= 2 * note->specular.x;
        surface.metallic = note->illumination == MTL_MIRROR ? 1 : 0;
    } else if (note->illumination >= MTL_HIGHLIGHT) {
        highlight_from_exponent(material, note->specular, note->exponent);
    }
    highlight_from_finish(material, surface);
}
