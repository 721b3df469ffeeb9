#include <stdlib.h>
#include <string.h>

#include "import/gltf/parts.h"

enum { CODE_NEAREST = 9728, CODE_CLAMP = 33071, CODE_MIRROR = 33648 };

static const vec4s ONES = {{1, 1, 1, 1}};

static int image_of(gltf_document *gltf, json_t *map, model_material *material) {
    json_t *texture = gltf_element(gltf, "textures", GLTF_GET(map, "index"));
    json_t *index = GLTF_GET(texture, "source");
    index = index ? index : GLTF_GET(texture, "extensions", "EXT_texture_webp", "source");
    json_t *source = gltf_element(gltf, "images", index);
    if (!source) {
        material->omissions |= map ? 1u << OMITTED_TEXTURE : 0;
        return SCENE_NONE;
    }
    model_file *file = gltf->file;
    json_t *memo = gltf_memo(gltf, "image", gltf_size(index));
    if (json_integer_value(memo) == SCENE_NONE) {
        const char *uri = gltf_text(source, "uri"), *name = gltf_text(source, "name");
        bytes embedded =
            *uri ? gltf_embedded(gltf, uri) : gltf_view(gltf, GLTF_GET(source, "bufferView"));
        char *label = *name ? format_text("%s (image \"%s\")", file->path, name)
                            : format_text("%s (image %zu)", file->path, gltf_size(index));
        json_integer_set(memo, model_add_image(file, embedded.data ? label : uri,
                                               embedded.data ? NULL : file->path));
        arrlast(file->images).embedded = embedded;
        free(label);
        if (!*uri && !embedded.data) {
            model_refuse(file, 0, "image %zu lies outside its buffer", gltf_size(index));
        }
    }
    return (int)json_integer_value(memo);
}

static size_t uv_set_of(json_t *map) {
    json_t *overriding = GLTF_GET(map, "extensions", "KHR_texture_transform", "texCoord");
    return gltf_size(overriding ? overriding : GLTF_GET(map, "texCoord"));
}

// Scale, then an anticlockwise turn as seen with V downward, then the offset.
static mat3s uv_transform_of(json_t *map) {
    json_t *transform = GLTF_GET(map, "extensions", "KHR_texture_transform");
    vec4s scale = gltf_vector(GLTF_GET(transform, "scale"), ONES);
    vec4s offset = gltf_vector(GLTF_GET(transform, "offset"), glms_vec4_zero());
    float angle = gltf_number(GLTF_GET(transform, "rotation"), 0);
    return (mat3s){.raw = {{scale.x * cosf(angle), -scale.x * sinf(angle), 0},
                           {scale.y * sinf(angle), scale.y * cosf(angle), 0},
                           {offset.x, offset.y, 1}}};
}

static void set_sampling(const gltf_document *gltf, json_t *map, model_material *material) {
    json_t *texture = gltf_element(gltf, "textures", GLTF_GET(map, "index"));
    json_t *sampler = gltf_element(gltf, "samplers", GLTF_GET(texture, "sampler"));
    for (int i = 0; i < 2; i++) {
        size_t code = gltf_size(GLTF_GET(sampler, i ? "wrapT" : "wrapS"));
        material->plain.wrap[i] = code == CODE_CLAMP    ? WRAP_CLAMP
                                  : code == CODE_MIRROR ? WRAP_MIRROR
                                                        : WRAP_REPEAT;
    }
    material->plain.nearest = gltf_size(GLTF_GET(sampler, "magFilter")) == CODE_NEAREST;
    material->uv_transform = uv_transform_of(map);
}

static void set_colors(json_t *source, json_t *factor, scene_material *plain) {
    vec4s color = gltf_vector(factor, ONES);
    vec3s emission = glms_vec3(gltf_vector(GLTF_GET(source, "emissiveFactor"), glms_vec4_zero()));
    json_t *strength =
        GLTF_GET(source, "extensions", "KHR_materials_emissive_strength", "emissiveStrength");
    const char *mode = gltf_text(source, "alphaMode");
    plain->color = display_color(glms_vec3(color));
    plain->emission = display_color(
        glms_vec3_clamp(glms_vec3_scale(emission, gltf_number(strength, 1)), 0, FLT_MAX));
    plain->alpha = glm_clamp_zo(color.w);
    plain->alpha_mode = !strcmp(mode, "MASK")    ? ALPHA_CUTOUT
                        : !strcmp(mode, "BLEND") ? ALPHA_BLEND
                                                 : ALPHA_OPAQUE;
    plain->alpha_cutoff = gltf_number(GLTF_GET(source, "alphaCutoff"), plain->alpha_cutoff);
    plain->two_sided = json_is_true(GLTF_GET(source, "doubleSided"));
    plain->unlit = GLTF_GET(source, "extensions", "KHR_materials_unlit");
}

int gltf_material(gltf_document *gltf, const json_t *index, size_t *uv_set) {
    json_t *source = gltf_element(gltf, "materials", index),
           *pbr = GLTF_GET(source, "pbrMetallicRoughness");
    json_t *glossy = GLTF_GET(source, "extensions", "KHR_materials_pbrSpecularGlossiness");
    json_t *color_map = GLTF_GET(glossy, "diffuseTexture"),
           *factor = GLTF_GET(glossy, "diffuseFactor");
    color_map = color_map ? color_map : GLTF_GET(pbr, "baseColorTexture");
    json_t *emission_map = GLTF_GET(source, "emissiveTexture"),
           *leading = color_map ? color_map : emission_map;
    *uv_set = uv_set_of(leading);
    json_t *memo = gltf_memo(gltf, source ? "material" : "default material", gltf_size(index));
    if (json_integer_value(memo) != SCENE_NONE) {
        return (int)json_integer_value(memo);
    }
    json_integer_set(memo, model_add_material(gltf->file, gltf_text(source, "name")));
    model_material *material = &arrlast(gltf->file->materials);
    material->plain.number = (int)gltf_size(index);
    set_colors(source, factor ? factor : GLTF_GET(pbr, "baseColorFactor"), &material->plain);
    set_sampling(gltf, leading, material);
    material->roughness = gltf_number(GLTF_GET(pbr, "roughnessFactor"), 1);
    material->metallic = gltf_number(GLTF_GET(pbr, "metallicFactor"), 1);
    material->maps[MAP_COLOR] = image_of(gltf, color_map, material);
    material->maps[MAP_EMISSION] = image_of(gltf, emission_map, material);
    material->maps[MAP_ROUGHNESS] =
        image_of(gltf, GLTF_GET(pbr, "metallicRoughnessTexture"), material);
    bool has_own_uvs = emission_map && (uv_set_of(emission_map) != *uv_set ||
                                        memcmp(uv_transform_of(emission_map).raw,
                                               material->uv_transform.raw, sizeof(mat3)) != 0);
    material->omissions |=
        (GLTF_GET(source, "normalTexture") ? 1u << OMITTED_NORMAL_MAP : 0) |
        (GLTF_GET(source, "occlusionTexture") ? 1u << OMITTED_OCCLUSION_MAP : 0) |
        (has_own_uvs ? 1u << OMITTED_MAP_UVS : 0);
    return (int)json_integer_value(memo);
}
