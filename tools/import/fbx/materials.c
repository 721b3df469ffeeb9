#include "import/materials.h"

#include <assimp/material.h>

#include "import/fbx/parts.h"
#include "scene/labels.h"

static float number_or(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float absent) {
    aiGetMaterialFloatArray(material, key, type, index, &absent, &(unsigned){1});
    return absent;
}

static vec3s color_or(const conversion *work, const struct aiMaterial *material, const char *key,
                      unsigned type, unsigned index, float absent) {
    vec3s color = glms_vec3_fill(absent);
    aiGetMaterialFloatArray(material, key, type, index, color.raw, &(unsigned){3});
    return work->from_blender ? display_color(color) : glms_vec3_maxv(color, glms_vec3_zero());
}

// An embedded image goes by the name of the file that it was, or by "*" and its index.
static int convert_map(const conversion *work, const struct aiMaterial *source,
                       enum aiTextureType type) {
    model_file *file = work->file;
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), &name);
    for (unsigned i = 0; name.length && i < work->source->mNumTextures; i++) {
        const struct aiTexture *embedded = work->source->mTextures[i];
        if (name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) == i
                                : strcmp(embedded->mFilename.data, name.data) == 0) {
            return (int)i;
        }
    }
    model_image named = {.name = format_text("%s", name.data), .named_in = file->path};
    return name.length ? model_add_image(file, named) : SCENE_NONE;
}

// Blender writes the inverse of the scale and of the turn in its Mapping node, the latter in
// radians. Other programs turn a texture about a pivot that assimp does not tell.
static uv_mapping mapping_of(const conversion *work, const struct aiMaterial *source,
                             enum aiTextureType type, unsigned *omissions) {
    struct {
        vec2s offset, scale;
        float turn;
    } uv = {.scale = {{1, 1}}};
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&uv, &(unsigned){5});
    float set = number_or(source, AI_MATKEY_UVWSRC(type, 0), 0);
    uv_mapping mapping = {.set = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (size_t)set : 0,
                          .offset = uv.offset,
                          .turn = work->from_blender ? -uv.turn : 0};
    *omissions |= uv.turn != 0 && !work->from_blender ? OMITTED_UV_TURN : 0;
    for (int i = 0; i < 2; i++) {
        const char *key = i ? _AI_MATKEY_MAPPINGMODE_V_BASE : _AI_MATKEY_MAPPINGMODE_U_BASE;
        mapping.wrap[i] =
            number_or(source, key, type, 0, 0) == aiTextureMapMode_Clamp ? WRAP_CLAMP : WRAP_REPEAT;
        mapping.scale.raw[i] =
            work->from_blender && uv.scale.raw[i] != 0 ? 1 / uv.scale.raw[i] : uv.scale.raw[i];
    }
    return mapping;
}

static unsigned omissions_of(const struct aiMaterial *source) {
    static const unsigned by_type[] = {
        [aiTextureType_NORMALS] = OMITTED_NORMAL_MAP,
        [aiTextureType_HEIGHT] = OMITTED_NORMAL_MAP,
        [aiTextureType_DISPLACEMENT] = OMITTED_NORMAL_MAP,
        [aiTextureType_SPECULAR] = OMITTED_SPECULAR_MAP,
        [aiTextureType_SHININESS] = OMITTED_SPECULAR_MAP,
        [aiTextureType_REFLECTION] = OMITTED_SPECULAR_MAP,
        [aiTextureType_METALNESS] = OMITTED_SPECULAR_MAP,
        [aiTextureType_AMBIENT_OCCLUSION] = OMITTED_OCCLUSION_MAP,
    };
    unsigned omissions =
        aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE) > 1 ? OMITTED_TEXTURE : 0;
    for (unsigned type = 0; type < COUNT_OF(by_type); type++) {
        omissions |= aiGetMaterialTextureCount(source, type) ? by_type[type] : 0;
    }
    return omissions;
}

// A map replaces its colour, which exporters leave grey or black.
static void convert_material(conversion *work, const struct aiMaterial *source,
                             model_material *material) {
    static const enum aiTextureType types[] = {aiTextureType_DIFFUSE, aiTextureType_EMISSIVE,
                                               aiTextureType_OPACITY};
    material->omissions = omissions_of(source);
    for (map_kind kind = 0; kind < COUNT_OF(types); kind++) {
        uv_mapping mapping = mapping_of(work, source, types[kind], &material->omissions);
        material_set_map(material, kind, convert_map(work, source, types[kind]), mapping);
    }
    scene_material *plain = &material->plain;
    if (material->maps[MAP_COLOR] == SCENE_NONE &&
        strcmp(plain->name, AI_DEFAULT_MATERIAL_NAME) != 0) {
        plain->color = color_or(work, source, AI_MATKEY_COLOR_DIFFUSE, 1);
    }
    vec3s strength = glms_vec3_fill(shget(work->factors, plain->name));
    plain->emission = material->maps[MAP_EMISSION] == SCENE_NONE
                          ? color_or(work, source, AI_MATKEY_COLOR_EMISSIVE, 0)
                      : work->from_blender ? display_color(strength)
                                           : glms_vec3_one();
    set_opacity(plain, number_or(source, AI_MATKEY_OPACITY, 1));
    material->alpha_may_cut = !work->from_blender; // it links a map wherever alpha counts
    float exponent = number_or(source, AI_MATKEY_SHININESS, 0);
    if (work->from_blender) {
        material->roughness = blender_roughness(exponent, 100);
        material->metallic = number_or(source, AI_MATKEY_REFLECTIVITY, 0);
    } else {
        vec3s color = glms_vec3_clamp(color_or(work, source, AI_MATKEY_COLOR_SPECULAR, 0), 0, 1);
        set_highlight(plain,
                      glms_vec3_scale(color, number_or(source, AI_MATKEY_SHININESS_STRENGTH, 1)),
                      exponent);
    }
    if (!isfinite(glms_vec3_hadd(glms_vec3_add(glms_vec3_add(plain->color, plain->emission),
                                               plain->specular_color)) +
                  exponent + material->metallic + glms_vec2_norm(material->mapping.offset))) {
        model_refuse(work->file, 0, "%s has a number that is not finite",
                     label_of("material", plain->name, 0));
    }
}

void convert_materials(conversion *work) {
    model_file *file = work->file;
    for (unsigned i = 0; i < work->source->mNumTextures; i++) {
        const struct aiTexture *embedded = work->source->mTextures[i];
        const char *label = format_text("%s (image \"%s\")", file->path, embedded->mFilename.data);
        model_add_image(
            file, (model_image){label, NULL, {(uint8_t *)embedded->pcData, embedded->mWidth}});
    }
    for (unsigned i = 0; i < work->source->mNumMaterials; i++) {
        struct aiString name = {0};
        aiGetMaterialString(work->source->mMaterials[i], AI_MATKEY_NAME, &name);
        model_add_material(file, name.data);
        convert_material(work, work->source->mMaterials[i], &arrlast(file->materials));
    }
}
