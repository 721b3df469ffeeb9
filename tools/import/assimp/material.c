// Materials and their base textures.
#include <assimp/GltfMaterial.h>
#include <assimp/commonMetaData.h>
#include <assimp/material.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "import/assimp/conversion.h"
#include "import/formats/numbers.h"
#include "scene/labels.h"

vec3s display_color(struct aiColor4D color, bool linear) {
    vec3s result = {{color.r, color.g, color.b}};
    for (int i = 0; i < 3; i++) {
        float value = result.raw[i];
        if (!isfinite(value)) {
            continue; // for the caller to refuse
        }
        if (linear && value < 1) {
            value = value <= 0.0031308f ? 12.92f * value : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
        }
        result.raw[i] = glm_clamp_zo(value);
    }
    return result;
}

float number_or(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                float absent) {
    aiGetMaterialFloatArray(material, key, type, index, &absent, &(unsigned){1});
    return absent;
}

static int integer_or(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index, int absent) {
    aiGetMaterialIntegerArray(material, key, type, index, &absent, &(unsigned){1});
    return absent;
}

struct aiString text_of(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index) {
    struct aiString text = {0};
    aiGetMaterialString(material, key, type, index, &text);
    return text;
}

static texture_wrap to_wrap(int mode) {
    return mode == aiTextureMapMode_Clamp    ? WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_REPEAT;
}

// glTF refers to an embedded image as "*index", and FBX by the name of the file that it was.
static unsigned find_embedded(const conversion *work, const char *name) {
    if (name[0] == '*') {
        return (unsigned)strtoul(name + 1, NULL, 10);
    }
    for (unsigned i = 0; work->file->format == FORMAT_FBX && i < work->source->mNumTextures; i++) {
        if (strcmp(work->source->mTextures[i]->mFilename.data, name) == 0) {
            return i;
        }
    }
    return UINT_MAX;
}

static parsed_image embedded_image(const conversion *work, unsigned index) {
    const struct aiTexture *embedded = work->source->mTextures[index];
    const char *label = embedded->mFilename.data;
    return (parsed_image){
        .name = *label ? format_text("%s (image \"%s\")", work->file->path, label)
                       : format_text("%s (image %u)", work->file->path, index),
        .embedded = {(uint8_t *)embedded->pcData, embedded->mWidth},
    };
}

int convert_image(conversion *work, const char *name, const char *named_in) {
    if (!*name) {
        return SCENE_NONE;
    }
    char *key = format_text("%s\n%s", named_in, name);
    if (shget(work->images, key) < 0) {
        shput(work->images, key, (int)arrlen(work->out->images));
        unsigned embedded = find_embedded(work, name);
        parsed_image picture = embedded < work->source->mNumTextures
                                   ? embedded_image(work, embedded)
                                   : (parsed_image){.name = format_text("%s", name),
                                                    .named_in = format_text("%s", named_in)};
        arrput(work->out->images, picture);
    }
    int index = shget(work->images, key);
    free(key);
    return index;
}

static bool has_finite_numbers(const struct aiMaterial *material) {
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        size_t count = property->mType == aiPTI_Float ? property->mDataLength / sizeof(float) : 0;
        if (!are_finite((const float *)property->mData, count)) {
            return false;
        }
    }
    return true;
}

// The note from the format's own step, or else the same facts as assimp has them.
static material_note note_for(conversion *work, const struct aiMaterial *material, char *name) {
    model_file *file = work->file;
    int index = shget(file->note_indices, name);
    if (index >= 0) {
        return file->notes[index];
    }
    if (file->format == FORMAT_OBJ && strcmp(name, AI_DEFAULT_MATERIAL_NAME) != 0 &&
        file->libraries) {
        report_warning(file->into->log, "%s: the material \"%s\" is missing", file->path, name);
    }
    struct {
        vec2s offset, scale;
    } uv = {.scale = {{1, 1}}};
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), (float *)&uv,
                            &(unsigned){4});
    const struct aiString *generator =
        find_metadata(work, AI_METADATA_SOURCE_GENERATOR, AI_AISTRING);
    return (material_note){
        .name = name,
        .named_in = file->path,
        .uv_transform = uv_transform_from_bottom(uv.scale, uv.offset),
        .linear_color = generator && strstr(generator->data, "Blender"),
    };
}

static void read_gltf_alpha(const struct aiMaterial *source, scene_material *material) {
    struct aiString mode = text_of(source, AI_MATKEY_GLTF_ALPHAMODE);
    material->alpha_cutoff = number_or(source, AI_MATKEY_GLTF_ALPHACUTOFF, material->alpha_cutoff);
    material->alpha_mode = strcmp(mode.data, "MASK") == 0    ? ALPHA_CUTOUT
                           : strcmp(mode.data, "BLEND") == 0 ? ALPHA_BLEND
                                                             : ALPHA_OPAQUE;
}

// Exporters disagree on whether 0 is clear or solid, and nobody exports an invisible material.
static void read_opacity(const conversion *work, const struct aiMaterial *source,
                         const char *base_texture, scene_material *material) {
    float opacity = number_or(source, AI_MATKEY_OPACITY, 1);
    struct aiString mask = text_of(source, AI_MATKEY_TEXTURE_OPACITY(0));
    bool base_is_mask = mask.length > 0 && strcmp(mask.data, base_texture) == 0;
    if (mask.length > 0 && !base_is_mask) {
        report_warning(work->file->into->log,
                       "%s: the opacity map \"%s\" is ignored; put alpha in the colour texture",
                       work->file->path, mask.data);
    }
    material->alpha = opacity > 0 ? opacity : 1;
    material->alpha_mode = material->alpha < 1 ? ALPHA_BLEND
                           : base_is_mask      ? ALPHA_CUTOUT
                                               : ALPHA_OPAQUE;
}

bool convert_material(conversion *work, unsigned index) {
    if (work->materials[index].done) {
        return true;
    }
    const model_file *file = work->file;
    const struct aiMaterial *source = work->source->mMaterials[index];
    struct aiString name = text_of(source, AI_MATKEY_NAME);
    struct aiString texture = text_of(source, AI_MATKEY_TEXTURE_DIFFUSE(0));
    const char *texture_name = file->only_texture ? file->only_texture : texture.data;
    material_note note = note_for(work, source, name.data);
    int number = (int)strtol(name.data, NULL, 10); // assimp has a glTF's indices for names
    if (!has_finite_numbers(source)) {
        char *label = label_of("material", note.name, number);
        model_file_refuse(file, 0, "%s has a number that is not finite", label);
        free(label);
        return false;
    }
    scene_material material = scene_default_material();
    struct aiColor4D color = {1, 1, 1, 1};
    bool is_gltf = file->format == FORMAT_GLTF;
    // Outside glTF a texture replaces the colour, which exporters leave grey or black.
    bool is_made_up = file->format == FORMAT_PLY || !strcmp(name.data, AI_DEFAULT_MATERIAL_NAME);
    if (is_gltf || (!*texture_name && !is_made_up)) {
        aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    }
    material.color = display_color(color, note.linear_color);
    if (is_gltf) {
        material.alpha = color.a;
        material.two_sided = integer_or(source, AI_MATKEY_TWOSIDED, false);
        material.unlit = integer_or(source, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;
        read_gltf_alpha(source, &material);
    } else {
        read_opacity(work, source, texture_name, &material);
    }
    material.alpha = glm_clamp_zo(material.alpha);
    material.wrap[0] = to_wrap(integer_or(source, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), 0));
    material.wrap[1] = to_wrap(integer_or(source, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0), 0));
    material.name = format_text("%s", note.name);
    material.number = number;

    unsigned uv_set = (unsigned)integer_or(source, AI_MATKEY_UVWSRC_DIFFUSE(0), 0);
    converted_material *converted = &work->materials[index];
    *converted = (converted_material){
        .done = true,
        .parsed = {.plain = material,
                   .color_image = convert_image(work, texture_name, note.named_in),
                   .roughness_image = SCENE_NONE},
        .uv_set = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && !is_gltf ? uv_set : 0,
        .uv_transform = note.uv_transform,
    };
    for (int step = 0; step <= ALPHA_STEPS; step++) {
        converted->indices[step] = SCENE_NONE;
    }
    convert_finish(work, source, &note, &converted->parsed);
    return true;
}

int faded_material(conversion *work, unsigned index, int step) {
    converted_material *converted = &work->materials[index];
    if (converted->indices[step] == SCENE_NONE) {
        parsed_material faded = converted->parsed;
        faded.plain.alpha *= (float)step / ALPHA_STEPS;
        if (step < ALPHA_STEPS && faded.plain.alpha_mode == ALPHA_OPAQUE) {
            faded.plain.alpha_mode = ALPHA_BLEND;
        }
        converted->indices[step] = (int)arrlen(work->out->materials);
        arrput(work->out->materials, faded);
    }
    return converted->indices[step];
}
