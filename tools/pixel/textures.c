#include "pixel/textures.h"

static bool uses_alpha(const scene_material *material) {
    return material->alpha_mode == ALPHA_BLEND ||
           (material->alpha_mode == ALPHA_CUTOUT && material->alpha_cutoff > 0);
}

static GLuint *name_for(const pixel_textures *textures, const scene_material *material) {
    return &textures->names[2 * material->texture + uses_alpha(material)];
}

static uint8_t weighted(uint8_t value, uint8_t alpha) {
    return (uint8_t)((value * alpha + 127) / 255);
}

static GLuint upload(const image *source, bool with_alpha) {
    image texels = image_create(source->width, source->height);
    for (size_t i = 0; i < (size_t)source->width * (size_t)source->height; i++) {
        rgba texel = source->pixels[i];
        uint8_t alpha = with_alpha ? texel.a : 255;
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

static void make_samplers(pixel_textures *textures) {
    static const GLint wraps[WRAP_COUNT] = {
        [WRAP_REPEAT] = GL_REPEAT,
        [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    for (int u = 0; u < WRAP_COUNT; u++) {
        glGenSamplers(WRAP_COUNT, textures->samplers[u]);
        for (int v = 0; v < WRAP_COUNT; v++) {
            GLuint sampler = textures->samplers[u][v];
            glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[u]);
            glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[v]);
            glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        }
    }
}

bool pixel_textures_upload(pixel_textures *out, const scene *world, report *log) {
    *out = (pixel_textures){0};
    make_samplers(out);
    for (ptrdiff_t i = 0; i < 2 * arrlen(world->textures); i++) {
        arrput(out->names, 0);
    }
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    for (ptrdiff_t i = 0; out->names && i < arrlen(world->materials); i++) {
        const scene_material *material = &world->materials[i];
        if (material->texture == SCENE_NONE || *name_for(out, material)) {
            continue;
        }
        const scene_texture *source = &world->textures[material->texture];
        if (source->picture.width > largest || source->picture.height > largest) {
            return report_error(log, "%s: it is %dx%d, and this OpenGL takes at most %dx%d",
                                source->name, source->picture.width, source->picture.height,
                                largest, largest);
        }
        *name_for(out, material) = upload(&source->picture, uses_alpha(material));
    }
    return true;
}

void pixel_textures_free(pixel_textures *textures) {
    glDeleteTextures((GLsizei)arrlen(textures->names), textures->names);
    for (int u = 0; u < WRAP_COUNT; u++) {
        glDeleteSamplers(WRAP_COUNT, textures->samplers[u]);
    }
    arrfree(textures->names);
}

void pixel_textures_bind(const pixel_textures *textures, const scene_material *material) {
    glBindTexture(GL_TEXTURE_2D, *name_for(textures, material));
    glBindSampler(0, textures->samplers[material->wrap[0]][material->wrap[1]]);
}
