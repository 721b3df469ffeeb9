#include "viewer/marker.h"

#include "viewer/flight.h"
#include "viewer/overlay.h"

enum { RING_RADIUS = 11, LINE_DOTS = 12 };

static const rgba YELLOW = {255, 220, 0, 255}, BLACK = {0, 0, 0, 255};

typedef struct sheet {
    image *canvas;
    canvas_rect area;
    int scale;
} sheet;

// `offset` is in pixels from the picture's centre.
static void dot(const sheet *on, vec2s offset, int size, rgba paint) {
    size *= on->scale;
    canvas_fill(on->canvas,
                (canvas_rect){on->area.x + (on->area.width - size) / 2 + (int)lrintf(offset.x),
                              on->area.y + (on->area.height - size) / 2 + (int)lrintf(offset.y),
                              size, size},
                paint);
}

static void ring(const sheet *on, vec2s centre, int thickness, rgba paint) {
    float radius = (float)(RING_RADIUS * on->scale);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        vec2s outward = {{cosf(glm_rad((float)degrees)), sinf(glm_rad((float)degrees))}};
        dot(on, glms_vec2_muladds(outward, radius, centre), thickness, paint);
    }
}

// False if it is out of view; `out` is then on the edge toward it.
static bool locate(const sheet *on, const scene_camera *camera, vec3s position, vec2s *out) {
    vec3s seen = flight_project(camera, position);
    float half_width = (float)on->area.width / 2, half_height = (float)on->area.height / 2;
    float inset = (float)((RING_RADIUS + 3) * on->scale);
    vec2s offset = {{seen.x * half_height, -seen.y * half_height}};
    float excess = fmaxf(fabsf(offset.x) / fmaxf(half_width - inset, 1),
                         fabsf(offset.y) / fmaxf(half_height - inset, 1));
    bool visible = seen.z > 0 && excess <= 1;
    *out = visible            ? offset
           : isnormal(excess) ? glms_vec2_divs(offset, excess)
                              : (vec2s){{0, half_height - inset}};
    return visible;
}

void marker_draw(image *canvas, canvas_rect area, const controls *state) {
    if (state->selected_light == SCENE_NONE) {
        return;
    }
    const scene_light placed =
        scene_light_placed(&state->lights[state->selected_light], &state->camera);
    const scene_light *light = &placed;
    float reach = box_size(state->bounds) / 3;
    vec3s from = light->position, to = {{from.x, state->bounds.low.y, from.z}};
    if (light->type == LIGHT_SPOT) {
        to = glms_vec3_muladds(light->to_light, light->range > 0 ? -light->range : -reach, from);
    } else if (light->type == LIGHT_DIRECTIONAL) {
        to = box_centre(state->bounds);
        from = glms_vec3_muladds(light->to_light, reach, to);
    }
    sheet on = {canvas, area, overlay_scale(canvas)};
    vec2s at;
    for (int i = 1; i <= LINE_DOTS; i++) {
        if (locate(&on, &state->camera, glms_vec3_lerp(from, to, (float)i / LINE_DOTS), &at)) {
            dot(&on, at, 4, BLACK);
            dot(&on, at, 2, YELLOW);
        }
    }
    locate(&on, &state->camera, from, &at);
    ring(&on, at, 4, BLACK);
    ring(&on, at, 2, YELLOW);
}
