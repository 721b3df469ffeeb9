#include "pixel/textures.h"

#include <stdlib.h>

#include "base/unique.h"

// One of the scene's textures, and how its alpha is read. Equal ones are uploaded once.
typedef struct texture_use {
    int texture;
    alpha_mode alpha_mode;
    int least_solid; // the lowest alpha that is not a hole, in a cut-out
} texture_use;

static texture_use base_use(const scene_material *material) {
    texture_use use = {material->texture, material->alpha_mode, 0};
    if (material->alpha_mode == ALPHA_CUTOUT) {
        float cutoff = material->alpha_cutoff / fmaxf(material->alpha, FLT_EPSILON);
        use.least_solid = (int)ceilf(glm_clamp(255 * cutoff, 0, 256));
    }
    return use;
}

static uint8_t weighted(uint8_t value, uint8_t alpha) {
    return (uint8_t)((value * alpha + 127) / 255);
}

static GLuint upload(const image *original, texture_use use) {
    image texels = image_create(original->width, original->height);
    for (size_t i = 0; i < (size_t)original->width * (size_t)original->height; i++) {
        rgba texel = original->pixels[i];
        uint8_t alpha = use.alpha_mode == ALPHA_BLEND ? texel.a
                        : texel.a < use.least_solid   ? 0
                                                      : 255;
        texels.pixels[i] = (rgba){weighted(texel.r, alpha), weighted(texel.g, alpha),
                                  weighted(texel.b, alpha), alpha};
    }
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texels.width, texels.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels.pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    image_free(&texels);
    return name;
}

static void make_samplers(GLuint samplers[WRAP_COUNT][WRAP_COUNT], GLint near_filter,
                          GLint far_filter) {
    static const GLint wraps[WRAP_COUNT] = {
        [WRAP_REPEAT] = GL_REPEAT,
        [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    for (int u = 0; u < WRAP_COUNT; u++) {
        glGenSamplers(WRAP_COUNT, samplers[u]);
        for (int v = 0; v < WRAP_COUNT; v++) {
            glSamplerParameteri(samplers[u][v], GL_TEXTURE_WRAP_S, wraps[u]);
            glSamplerParameteri(samplers[u][v], GL_TEXTURE_WRAP_T, wraps[v]);
            glSamplerParameteri(samplers[u][v], GL_TEXTURE_MAG_FILTER, near_filter);
            glSamplerParameteri(samplers[u][v], GL_TEXTURE_MIN_FILTER, far_filter);
        }
    }
}

static bool add_name(pixel_textures *textures, const scene *world, texture_use use, report *log) {
    if (use.texture == SCENE_NONE) {
        arrput(textures->names, 0);
        return true;
    }
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const scene_texture *texture = &world->textures[use.texture];
    if (texture->picture.width > largest || texture->picture.height > largest) {
        return report_error(log, "%s: it is %dx%d, and this OpenGL takes at most %dx%d",
                            texture->name, texture->picture.width, texture->picture.height, largest,
                            largest);
    }
    arrput(textures->names, upload(&texture->picture, use));
    return true;
}

bool pixel_textures_upload(pixel_textures *out, const scene *world, report *log) {
    *out = (pixel_textures){0};
    make_samplers(out->samplers[false], GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR);
    make_samplers(out->samplers[true], GL_NEAREST, GL_NEAREST_MIPMAP_LINEAR);
    size_t count = UNIT_COUNT * arrlenu(world->materials), distinct;
    texture_use *uses = ALLOCATE(texture_use, count);
    for (size_t i = 0; i < arrlenu(world->materials); i++) {
        uses[UNIT_COUNT * i + BASE_UNIT] = base_use(&world->materials[i]);
        uses[UNIT_COUNT * i + EMISSION_UNIT].texture = world->materials[i].emission_texture;
        uses[UNIT_COUNT * i + REFLECTION_UNIT].texture = world->materials[i].reflection.texture;
    }
    out->uses = unique_ids(uses, count, sizeof *uses, &distinct);
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = out->uses[i] < arrlenu(out->names) || add_name(out, world, uses[i], log);
    }
    free(uses);
    return done;
}

void pixel_textures_free(pixel_textures *textures) {
    glDeleteTextures((GLsizei)arrlen(textures->names), textures->names);
    for (int u = 0; u < WRAP_COUNT; u++) {
        glDeleteSamplers(WRAP_COUNT, textures->samplers[false][u]);
        glDeleteSamplers(WRAP_COUNT, textures->samplers[true][u]);
    }
    arrfree(textures->names);
    free(textures->uses);
}

void pixel_textures_bind(const pixel_textures *textures, const scene *world, int material) {
    const scene_material *own = &world->materials[material];
    for (int unit = UNIT_COUNT - 1; unit >= 0; unit--) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        glBindTexture(GL_TEXTURE_2D, textures->names[textures->uses[UNIT_COUNT * material + unit]]);
        glBindSampler((GLuint)unit,
                      unit == REFLECTION_UNIT
                          ? textures->samplers[false][WRAP_CLAMP][WRAP_CLAMP]
                          : textures->samplers[own->nearest][own->wrap[0]][own->wrap[1]]);
    }
}
