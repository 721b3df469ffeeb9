#include "import/textures.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MEAN_SAMPLES = 4096, NEARLY_CLEAR = 32, NEARLY_SOLID = 208 };

static void survey(model_texture *use, const image *picture) {
    size_t count = (size_t)picture->width * (size_t)picture->height;
    size_t samples = MIN(count, MEAN_SAMPLES);
    vec3s sum = {0};
    for (size_t i = 0; i < samples; i++) {
        rgba pixel = picture->pixels[i * 2654435761u % count]; // a prime, so no pixel comes twice
        sum = glms_vec3_add(sum, (vec3s){{pixel.r, pixel.g, pixel.b}});
    }
    use->mean = glms_vec3_divs(sum, 255 * (float)samples);
    for (const rgba *pixel = picture->pixels; pixel < picture->pixels + count; pixel++) {
        use->clear_texels += pixel->a < NEARLY_CLEAR;
        use->partial_texels += pixel->a >= NEARLY_CLEAR && pixel->a < NEARLY_SOLID;
    }
}

static const char *name_of(const model_texture *use) {
    return use->path ? use->path : use->source->name;
}

// `step` is image_measure or image_decode. A model shows well enough without its roughness
// texture, so that one's failure is only a warning.
static void read_image(const model_file *file, model_texture *use,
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
        report_warning_about(file->into->log, name_of(use),
                             "%s: a roughness texture is ignored: %s", file->path, failure.error);
        use->source = NULL;
    } else if (!read) {
        report_set_error(file->into->log, "%s", failure.error);
    }
    report_free(&failure);
}

static bool count_texels(const model_file *file, size_t *total, image size) {
    *total += (size_t)size.width * (size_t)size.height;
    return model_check_limit(file, *total, MAX_TEXELS, "pixels in all textures");
}

// Finds the file, and gives a colour texture its place in the scene unless it has one already.
static void plan(const model_file *file, model_texture *use) {
    importer *into = file->into;
    if (use->source->named_in) {
        use->path = model_find(file, use->source->named_in, use->source->name, "texture", false);
        if (!use->path) {
            use->source = NULL;
            return;
        }
        importer_list_source(into, use->path);
    }
    if (!use->for_roughness) {
        int next = (int)arrlen(into->world->textures);
        use->texture = use->path ? index_by_file(&into->textures, use->path, next) : next;
        if (use->texture != next) {
            return;
        }
        arrput(into->world->textures, ((scene_texture){.name = format_text("%s", name_of(use))}));
    }
    image size = {0};
    read_image(file, use, image_measure, &size);
    count_texels(file, use->for_roughness ? &into->roughness_texels : &into->color_texels,
                 use->source ? size : (image){0});
}

static const model_texture no_texture = {.texture = SCENE_NONE, .mean = {{1, 1, 1}}};

const model_texture *texture_for(model_textures *textures, const model_material *material,
                                 map_kind kind) {
    if (material->maps[kind] == SCENE_NONE) {
        return &no_texture;
    }
    const model_image *source = &textures->file->images[material->maps[kind]];
    char *key = format_text("%d %d %s\n%s", kind == MAP_ROUGHNESS,
                            source->named_in ? 0 : material->maps[kind],
                            source->named_in ? source->named_in : "", source->name);
    if (shget(textures->indices, key) < 0) {
        model_texture use = no_texture;
        use.source = source;
        use.for_roughness = kind == MAP_ROUGHNESS;
        plan(textures->file, &use);
        shput(textures->indices, key, (int)arrlen(textures->all));
        arrput(textures->all, use);
    }
    int index = shget(textures->indices, key);
    free(key);
    return &textures->all[index];
}

// Every header is read before any pixel, so that too many pixels are refused at once.
model_textures model_textures_read(model_file *file, const model_material *materials) {
    model_textures textures = {.file = file, .indices = text_index_create()};
    const report *log = file->into->log;
    for (ptrdiff_t i = 0; !log->error && i < MAP_KINDS * arrlen(materials); i++) {
        texture_for(&textures, &materials[i / MAP_KINDS], (map_kind)(i % MAP_KINDS));
    }
    for (ptrdiff_t i = 0; !log->error && i < arrlen(textures.all); i++) {
        model_texture *use = &textures.all[i];
        image passing = {0}, *picture = &passing;
        if (use->texture != SCENE_NONE) {
            picture = &file->into->world->textures[use->texture].picture;
        }
        if (use->source && !picture->pixels) {
            read_image(file, use, image_decode, picture);
        }
        if (picture->pixels) {
            survey(use, picture);
        }
        image_free(&passing);
    }
    return textures;
}

void model_textures_free(model_textures *textures) {
    for (ptrdiff_t i = 0; i < arrlen(textures->all); i++) {
        free(textures->all[i].path);
    }
    arrfree(textures->all);
    shfree(textures->indices);
}

static rgba texel_at(const image *picture, int x, int y, image size) {
    return picture->pixels[y * picture->height / size.height * picture->width +
                           x * picture->width / size.width];
}

int with_opacity_map(model_textures *textures, const model_texture *color,
                     const model_texture *opacity) {
    importer *into = textures->file->into;
    bool has_alpha = opacity->clear_texels || opacity->partial_texels;
    if (color->texture == opacity->texture) {
        return color->texture;
    }
    char key[64]; // no real path starts with a digit
    snprintf(key, sizeof key, "%d with %d", color->texture, opacity->texture);
    const scene_texture *known = into->world->textures;
    const image white = {1, 1, .pixels = &(rgba){255, 255, 255, 255}};
    const image *colors = color->source ? &known[color->texture].picture : &white;
    const image *mask = &known[opacity->texture].picture;
    image size = {.width = MAX(colors->width, mask->width),
                  .height = MAX(colors->height, mask->height)};
    if (shget(into->textures, key) < 0 && count_texels(textures->file, &into->color_texels, size)) {
        image both = image_create(size.width, size.height);
        for (int i = 0; i < size.width * size.height; i++) {
            rgba level = texel_at(mask, i % size.width, i / size.width, size);
            both.pixels[i] = texel_at(colors, i % size.width, i / size.width, size);
            both.pixels[i].a = has_alpha ? level.a : (uint8_t)((level.r + level.g + level.b) / 3);
        }
        char *name = format_text("%s", name_of(color->source ? color : opacity));
        shput(into->textures, key, (int)arrlen(known));
        arrput(into->world->textures, ((scene_texture){name, both}));
    }
    return shget(into->textures, key);
}
