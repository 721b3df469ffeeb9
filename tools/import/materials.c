#include "import/materials.h"

#include <stdlib.h>

#include "import/file_search.h"

enum { MEAN_SAMPLES = 4096 };

// An image in one of its two uses. As a roughness texture, only its mean is kept.
typedef struct image_use {
    const parsed_image *source; // null if it has no such use, or cannot be had
    char *path;                 // null if it is embedded
    bool planned, for_roughness;
    int texture; // the scene's, or SCENE_NONE
    vec3s mean;
} image_use;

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

static const char *name_of(const image_use *use) {
    return use->path ? use->path : use->source->name;
}

// `step` is image_measure or image_decode. A model shows well enough without its roughness
// texture, so that one's failure is only a warning.
static bool read_image(importer *into, image_use *use, const char *model_path,
                       bool (*step)(const void *, size_t, const char *, image *, report *),
                       image *out) {
    report failure = {0};
    bytes content = use->source->embedded;
    bool read = (!use->path || file_read(use->path, MAX_MODEL_BYTES, &content, &failure)) &&
                step(content.data, content.size, name_of(use), out, &failure);
    if (use->path) {
        report_context(&failure, "%s", use->source->named_in);
        free(content.data);
    }
    if (!read && use->for_roughness) {
        report_warning(into->log, "%s: a roughness texture is ignored: %s", model_path,
                       failure.error);
        use->source = NULL;
    } else if (!read) {
        report_set_error(into->log, "%s", failure.error);
    }
    report_free(&failure);
    return read || use->for_roughness;
}

// Finds the file, and gives a colour texture its place in the scene unless it has one already.
static bool plan_use(importer *into, image_use *use, const char *model_path) {
    const parsed_image *source = use->source;
    if (source->named_in) {
        use->path = find_asset(source->named_in, source->name);
        use->path = use->path ? use->path : find_asset(model_path, source->name);
        if (!use->path) {
            into->world->origin.lacks_files = true;
            report_warning(into->log, "%s: the texture \"%s\" is missing", source->named_in,
                           source->name);
            use->source = NULL;
            return true;
        }
        importer_list_source(into, use->path);
    }
    if (!use->for_roughness) {
        int next = (int)arrlen(into->world->textures);
        use->texture = use->path ? index_by_file(&into->textures, use->path, next) : next;
        if (use->texture != next) {
            return true;
        }
        arrput(into->world->textures, ((scene_texture){.name = format_text("%s", name_of(use))}));
    }
    image size = {0};
    size_t *texels = use->for_roughness ? &into->roughness_texels : &into->color_texels;
    bool measured = read_image(into, use, model_path, image_measure, &size);
    *texels += use->source ? (size_t)size.width * (size_t)size.height : 0;
    return measured &&
           importer_check_limit(into, model_path, *texels, MAX_TEXELS, "pixels in all textures");
}

static bool decode_use(importer *into, image_use *use, const char *model_path) {
    image passing = {0};
    image *picture = use->for_roughness ? &passing : &into->world->textures[use->texture].picture;
    bool decoded = picture->pixels || read_image(into, use, model_path, image_decode, picture);
    if (picture->pixels) {
        use->mean = mean_color(picture);
    }
    image_free(&passing);
    return decoded;
}

// `uses` starts with one that stands for no image.
static image_use *use_of(image_use *uses, int picture, bool for_roughness) {
    return picture == SCENE_NONE ? uses : &uses[1 + 2 * picture + for_roughness];
}

static scene_material finished(const parsed_material *parsed, image_use *uses) {
    const image_use *color = use_of(uses, parsed->color_image, false);
    vec3s factors = use_of(uses, parsed->roughness_image, true)->mean;
    scene_material material = parsed->plain;
    material.name = format_text("%s", material.name);
    material.texture = color->texture;
    finish surface = parsed->surface;
    surface.roughness *= factors.y;
    surface.metallic *= factors.z;
    highlight_from_finish(&material, surface, glms_vec3_mul(material.color, color->mean));
    return material;
}

bool add_materials(importer *into, const parsed_model *parsed, const char *path) {
    ptrdiff_t count = 1 + 2 * arrlen(parsed->images);
    image_use *uses = ALLOCATE(image_use, count);
    for (ptrdiff_t i = 0; i < count; i++) {
        uses[i] = (image_use){.texture = SCENE_NONE, .mean = glms_vec3_one()};
    }
    // Every header is read before any pixel, so that too many pixels are refused at once.
    bool read = true;
    for (ptrdiff_t i = 0; read && i < 2 * arrlen(parsed->materials); i++) {
        const parsed_material *material = &parsed->materials[i / 2];
        bool for_roughness = i % 2;
        int picture = for_roughness ? material->roughness_image : material->color_image;
        image_use *use = use_of(uses, picture, for_roughness);
        if (picture != SCENE_NONE && !use->planned) {
            use->planned = true;
            use->source = &parsed->images[picture];
            use->for_roughness = for_roughness;
            read = plan_use(into, use, path);
        }
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        read = read && (!uses[i].source || decode_use(into, &uses[i], path));
        free(uses[i].path);
    }
    for (ptrdiff_t i = 0; read && i < arrlen(parsed->materials); i++) {
        arrput(into->world->materials, finished(&parsed->materials[i], uses));
    }
    free(uses);
    return read;
}
