// Seeded lights and surfaces. Freestanding, so that the console can draw the same.
#ifndef TESTS_LIBRARY_RANDOM_SURFACE_H
#define TESTS_LIBRARY_RANDOM_SURFACE_H

#include <gtelight/gtelight.h>

#include "support/random.h"

// Evenly within a ball.
static inline gtl_point random_offset(random_state *random, int32_t radius) {
    for (;;) {
        int32_t x = random_between(random, -16384, 16384);
        int32_t y = random_between(random, -16384, 16384);
        int32_t z = random_between(random, -16384, 16384);
        if (x * x + y * y + z * z <= 1 << 28) {
            return (gtl_point){(int32_t)((int64_t)x * radius >> 14),
                               (int32_t)((int64_t)y * radius >> 14),
                               (int32_t)((int64_t)z * radius >> 14)};
        }
    }
}

static inline gtl_vec3 random_unit(random_state *random) {
    gtl_point way = random_offset(random, 1 << 20);
    return gtl_normalize(way.x, way.y, way.z);
}

static inline gtl_vec3 random_position(random_state *random, int32_t radius) {
    gtl_point at = random_offset(random, radius);
    return (gtl_vec3){(int16_t)at.x, (int16_t)at.y, (int16_t)at.z, 0};
}

// Each channel is from half of `most` to all of it.
static inline void random_light_color(random_state *random, int32_t most, int16_t color[3]) {
    for (int i = 0; i < 3; i++) {
        color[i] = (int16_t)random_between(random, most / 2, most);
    }
}

// The lights share a strength of 1 at most.
static inline gtl_light_rig random_rig_of(random_state *random, int lights) {
    gtl_light_rig rig = {0};
    for (int i = 0; i < 3; i++) {
        rig.ambient[i] = random_between(random, 0, 400);
    }
    for (int i = 0; i < lights; i++) {
        rig.lights[i].to_light = random_unit(random);
        random_light_color(random, GTL_ONE / lights, rig.lights[i].color);
    }
    return rig;
}

// Within twice `size` of the origin, toward which a spot roughly points.
static inline gtl_light_source random_source(random_state *random, gtl_lamp_type type,
                                             int32_t size) {
    gtl_light_source source = {.type = (uint8_t)type};
    source.position = random_offset(random, 2 * size);
    source.range = random_word(random) % 4 ? (uint32_t)random_between(random, size, 6 * size) : 0;
    gtl_point target = random_offset(random, size / 2);
    source.to_light = gtl_normalize(source.position.x - target.x, source.position.y - target.y,
                                    source.position.z - target.z);
    random_light_color(random, GTL_ONE, source.color);
    int32_t angle = random_between(random, GTL_TURN / 18, GTL_TURN / 3);
    gtl_light_source_set_cone(&source, angle, random_between(random, 0, angle * 3 / 4));
    return source;
}

// From the origin, the eye is then from 0 to about 30 degrees from opposite the first source, or
// without one the rig's first light. Each halving of that angle is as likely.
static inline void put_eye_opposite_light(random_state *random, gtl_surface_def *def,
                                          int32_t size) {
    const gtl_light_source *source = def->source_count ? def->sources : NULL;
    const gtl_vec3 way = source ? source->to_light : def->rig->lights[0].to_light;
    gtl_point light = {way.x, way.y, way.z};
    if (source && source->type != GTL_LAMP_DIRECTIONAL) {
        light = source->position;
    }
    const gtl_vec3 unit = gtl_normalize(light.x, light.y, light.z);
    const gtl_point aside = random_offset(random, 1 << random_between(random, 5, 19));
    const gtl_point eye = {aside.x - 256 * unit.x, aside.y - 256 * unit.y, aside.z - 256 * unit.z};
    const int64_t distance = random_between(random, size, 4 * size);
    def->to_eye = gtl_normalize(eye.x, eye.y, eye.z);
    def->eye = (gtl_point){(int32_t)(eye.x * distance >> 20), (int32_t)(eye.y * distance >> 20),
                           (int32_t)(eye.z * distance >> 20)};
}

#endif
