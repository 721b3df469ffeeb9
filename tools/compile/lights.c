#include "compile/lights.h"

#include <stdlib.h>
#include <string.h>

#include "scene/staging.h"

static int strongest_first(const void *left, const void *right) {
    const int16_t *a = ((const gtl_light *)left)->color, *b = ((const gtl_light *)right)->color;
    return (b[0] + b[1] + b[2]) - (a[0] + a[1] + a[2]);
}

static bool rig_lights_anything(const scene *world) {
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        const scene_node *node = &world->nodes[i];
        for (ptrdiff_t j = 0; !node->is_baked && j < arrlen(node->parts); j++) {
            if (!world->materials[node->parts[j].material].unlit) {
                return true;
            }
        }
    }
    return false;
}

static bool has_baked_node(const scene *world) {
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        if (world->nodes[i].is_baked) {
            return true;
        }
    }
    return false;
}

bool has_per_vertex_lamp(const scene *world) {
    for (ptrdiff_t i = 0; !world->folds_lamps && i < arrlen(world->lights); i++) {
        if (world->lights[i].type != LIGHT_DIRECTIONAL) {
            return true;
        }
    }
    return false;
}

bool shows_highlight(const scene *world, const scene_material *material) {
    const float faintest = 1.0f / 32; // one step of the console's colours
    return !world->no_highlights && !material->unlit && material->specular != SPECULAR_NONE &&
           glms_vec3_max(material->specular_color) >= faintest;
}

// From well outside the scene and under directional lights, the cheap viewer looks nearly the same.
bool wants_local_viewer(const scene *world) {
    bool shiny = false;
    for (ptrdiff_t i = 0; i < arrlen(world->materials); i++) {
        shiny |= shows_highlight(world, &world->materials[i]);
    }
    scene_box box = scene_bounds(world);
    float distance = glms_vec3_distance(world->camera.eye, glms_vec3_center(box.low, box.high));
    return shiny && !world->distant_viewer &&
           (has_per_vertex_lamp(world) || distance < glms_vec3_distance(box.low, box.high) / 2);
}

static void add_source(const scene *world, const scene_light *light, const pack_space *space,
                       pack_builder *pack) {
    gtl_light_source *source = arraddnptr(pack->sources, 1);
    *source = (gtl_light_source){
        .to_light = to_direction(light->to_light),
        .color = {to_fixed(light->color.x), to_fixed(light->color.y), to_fixed(light->color.z)},
    };
    if (light->type == LIGHT_DIRECTIONAL) {
        return;
    }
    source->type = light->type == LIGHT_SPOT ? GTL_LAMP_SPOT : GTL_LAMP_POINT;
    source->flags = (uint8_t)((world->folds_lamps ? 0 : GTL_SOURCE_PER_VERTEX) |
                              (light->dynamic ? 0 : GTL_SOURCE_BAKED));
    source->position = to_world_point(light->position, space);
    source->range = light->range > 0
                        ? (uint32_t)to_whole(light->range * space->units_per_metre, 1, INT32_MAX)
                        : 0;
    if (light->type == LIGHT_SPOT) {
        source->cos_outer = (int16_t)lrintf(GTL_CONE_ONE * cosf(glm_rad(light->angle)));
        source->cos_inner = (int16_t)lrintf(GTL_CONE_ONE * cosf(glm_rad(light->inner_angle)));
    }
}

void compile_lights(const scene *world, const pack_space *space, pack_builder *pack, report *log) {
    const bool baked = has_baked_node(world);
    const bool unbaked = rig_lights_anything(world);
    pack->scene.local_viewer = wants_local_viewer(world);
    for (ptrdiff_t i = 0; i < arrlen(world->lights); i++) {
        const scene_light source = world->lights[i];
        // Baked meshes ignore the rig.
        if (source.type != LIGHT_DIRECTIONAL || (baked && source.dynamic)) {
            if (unbaked || source.dynamic) {
                add_source(world, &source, space, pack);
            }
            continue;
        }
        gtl_light *light = arraddnptr(pack->lights, 1);
        memset(light, 0, sizeof *light);
        light->to_light = to_direction(source.to_light);
        for (int channel = 0; channel < 3; channel++) {
            light->color[channel] = to_fixed(source.color.raw[channel]);
        }
    }
    if (arrlen(pack->lights) > 3) {
        qsort(pack->lights, arrlenu(pack->lights), sizeof *pack->lights, strongest_first);
    }
    if (arrlen(pack->lights) > 3 && unbaked) {
        report_warning(log,
                       "%s: the GTE has three lights, so only the strongest of these %td shine",
                       world->sources[0], arrlen(pack->lights));
    }
    for (int channel = 0; channel < 3; channel++) {
        pack->scene.ambient[channel] = to_fixed(world->ambient.raw[channel]);
    }
}
