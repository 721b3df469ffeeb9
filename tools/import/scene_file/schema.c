#include "import/scene_file/schema.h"

enum { NEWEST_VERSION = 1 };

#define BRIGHTEST_LIGHT 7.99f // the GTE's light colours end below 8
#define FARTHEST 1e9f

static bool read_version(const document *source, const field *key, const value *given, void *out) {
    if (!read_number(source, key, given, out)) {
        return false;
    }
    float version = ((given_number *)out)->value;
    if (version > NEWEST_VERSION) {
        return document_refuse(source, given->line,
                               "version %s needs a newer gtelight; this one reads version %d",
                               given->text, NEWEST_VERSION);
    }
    return version == NEWEST_VERSION ||
           document_refuse(source, given->line, "version must be %d", NEWEST_VERSION);
}

static const field camera_fields[] = {
    FIELD(camera_keys, eye, read_vector, .least = -FARTHEST, .most = FARTHEST),
    FIELD(camera_keys, target, read_vector, .least = -FARTHEST, .most = FARTHEST),
    FIELD(camera_keys, fov, read_number, .least = 1, .most = 170),
    {0},
};

static const field fog_fields[] = {
    FIELD(fog_keys, near, read_number, .most = FARTHEST),
    FIELD(fog_keys, far, read_number, .most = FARTHEST, .required = true),
    FIELD(fog_keys, color, read_color, .most = 1),
    {0},
};

static const char *const light_types[] = {"directional", NULL};

static const field light_fields[] = {
    FIELD(light_keys, type, read_choice, .choices = light_types),
    FIELD(light_keys, to_light, read_direction, .required = true),
    FIELD(light_keys, color, read_color, .most = BRIGHTEST_LIGHT),
    {0},
};

static const field material_fields[] = {
    FIELD(material_keys, color, read_color, .most = 1),
    FIELD(material_keys, two_sided, read_flag),
    FIELD(material_keys, unlit, read_flag),
    {0},
};

static const field object_fields[] = {
    FIELD(object_keys, model, read_text, .required = true),
    FIELD(object_keys, name, read_text),
    FIELD(object_keys, position, read_vector, .least = -FARTHEST, .most = FARTHEST),
    FIELD(object_keys, rotation, read_vector),
    FIELD(object_keys, scale, read_scale, .least = -FARTHEST, .most = FARTHEST),
    FIELD(object_keys, material, read_map, .fields = material_fields),
    {0},
};

static const field scene_fields[] = {
    FIELD(scene_keys, version, read_version),
    FIELD(scene_keys, camera, read_map, .fields = camera_fields),
    FIELD(scene_keys, background, read_color, .most = 1),
    FIELD(scene_keys, ambient, read_color, .most = BRIGHTEST_LIGHT),
    FIELD(scene_keys, fog, read_map, .fields = fog_fields),
    FIELD(scene_keys, lights, read_list),
    FIELD(scene_keys, units_per_metre, read_number, .least = 1e-6f, .most = 1e9f),
    FIELD(scene_keys, objects, read_list, .required = true),
    {0},
};

const field scene_schema = {.key = "the scene", .fields = scene_fields};
const field light_schema = {.key = "a light", .fields = light_fields};
const field object_schema = {.key = "an object", .fields = object_fields};
