#include <string.h>

#include "import/gltf/parts.h"

enum { CODE_NEAREST = 9728, CODE_CLAMP = 33071, CODE_MIRROR = 33648 };

static const vec4s ONES = {{1, 1, 1, 1}};

static int image_of(gltf_document *gltf, json_t *map, model_material *material) {
    model_file *file = gltf->file;
    json_t *texture = gltf_element(gltf, "textures", GLTF_GET(map, "index"));
    json_t *index = GLTF_GET(texture, "source");
    index = index ? index : GLTF_GET(texture, "extensions", "EXT_texture_webp", "source");
    json_t *source = gltf_element(gltf, "images", index), *view = GLTF_GET(source, "bufferView");
    const char *uri = gltf_text(source, "uri"), *name = gltf_text(source, "name");
    if (!*uri && !view) {
        material->omissions |= map ? OMITTED_TEXTURE : 0;
        return SCENE_NONE;
    }
    int *known = gltf_memo(gltf, source, 0);
    if (*known == SCENE_NONE) {
        bytes embedded = *uri ? gltf_embedded(gltf, uri) : gltf_view(gltf, view);
        const char *label = *name
                                ? MODEL_TEXT(file, "%s (image \"%s\")", file->path, name)
                                : MODEL_TEXT(file, "%s (image %zu)", file->path, gltf_size(index));
        model_image named = {.name = MODEL_TEXT(file, "%s", embedded.data ? "" : uri),
                             .named_in = file->path};
        *known =
            model_add_image(file, embedded.data ? (model_image){label, NULL, embedded} : named);
        if (!*uri && !embedded.data) {
            model_refuse(file, 0, "image %zu lies outside its buffer", gltf_size(index));
        }
    }
    return *known;
}

static void set_map(gltf_document *gltf, json_t *map, map_kind kind, model_material *material) {
    json_t *texture = gltf_element(gltf, "textures", GLTF_GET(map, "index"));
    json_t *sampler = gltf_element(gltf, "samplers", GLTF_GET(texture, "sampler"));
    json_t *transform = GLTF_GET(map, "extensions", "KHR_texture_transform");
    uv_mapping mapping = {
        .set = GLTF_SIZE(GLTF_GET(transform, "texCoord") ? transform : map, "texCoord"),
        .scale = glms_vec2(glms_vec3(gltf_vector(GLTF_GET(transform, "scale"), ONES))),
        .offset = glms_vec2(glms_vec3(gltf_vector(GLTF_GET(transform, "offset"), (vec4s){0}))),
        .turn = gltf_number(GLTF_GET(transform, "rotation"), 0),
        .v_runs_down = true,
        .nearest = GLTF_SIZE(sampler, "magFilter") == CODE_NEAREST,
    };
    for (int i = 0; i < 2; i++) {
        size_t code = GLTF_SIZE(sampler, i ? "wrapT" : "wrapS");
        mapping.wrap[i] = code == CODE_CLAMP    ? WRAP_CLAMP
                          : code == CODE_MIRROR ? WRAP_MIRROR
                                                : WRAP_REPEAT;
    }
    material_set_map(material, kind, image_of(gltf, map, material), mapping);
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

int gltf_material(gltf_document *gltf, const json_t *index) {
    json_t *source = gltf_element(gltf, "materials", index);
    int *known = gltf_memo(gltf, source, 0);
    if (*known != SCENE_NONE) {
        return *known;
    }
    *known = model_add_material(gltf->file, gltf_text(source, "name"));
    model_material *material = &arrlast(gltf->file->materials);
    material->plain.number = (int)gltf_size(index);
    material->mapping.v_runs_down = true;
    json_t *pbr = GLTF_GET(source, "pbrMetallicRoughness");
    json_t *glossy = GLTF_GET(source, "extensions", "KHR_materials_pbrSpecularGlossiness");
    json_t *factor = GLTF_GET(glossy, "diffuseFactor"), *map = GLTF_GET(glossy, "diffuseTexture");
    set_colors(source, factor ? factor : GLTF_GET(pbr, "baseColorFactor"), &material->plain);
    set_map(gltf, map ? map : GLTF_GET(pbr, "baseColorTexture"), MAP_COLOR, material);
    set_map(gltf, GLTF_GET(source, "emissiveTexture"), MAP_EMISSION, material);
    material->maps[MAP_ROUGHNESS] =
        image_of(gltf, GLTF_GET(pbr, "metallicRoughnessTexture"), material);
    material->roughness = gltf_number(GLTF_GET(pbr, "roughnessFactor"), 1);
    material->metallic = gltf_number(GLTF_GET(pbr, "metallicFactor"), 1);
    material->omissions |= (GLTF_GET(source, "normalTexture") ? OMITTED_NORMAL_MAP : 0) |
                           (GLTF_GET(source, "occlusionTexture") ? OMITTED_OCCLUSION_MAP : 0);
    if (GLTF_GET(source, "emissiveTexture") && material->maps[MAP_EMISSION] == SCENE_NONE) {
        material->plain.emission = glms_vec3_zero(); // without its map, the whole would glow
    }
    return *known;
}
