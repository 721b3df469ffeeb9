// A walk down an endless corridor: one section, drawn again and again until the fog hides it.
//
// A polygon that comes too near the eye is dropped whole. The section's quads are small, so each
// has left the screen by then.
#include "corridor.h"
#include "platform/platform.h"

enum { METRE = 512, SECTION = 2 * METRE, SIGHT = 9 * METRE, STEP = METRE / 64 };

const gtl_color example_background = {72, 88, 104, 0};

static gtl_pack pack;

void example_start(void) {
    platform_check(gtl_pack_open(&pack, corridor_pack, sizeof corridor_pack));
    for (uint32_t i = 0; i < pack.texture_count; i++) {
        platform_upload(gtl_pack_upload_at(&pack, i));
    }
}

void example_draw(gtl_gte *gte, gtl_draw_list *list, int32_t frame) {
    gtl_point eye = {gtl_sin(frame * 12) / 32, 0, frame * STEP % SECTION};
    gtl_view_def def = {
        .camera = gtl_camera_look_at(eye, (gtl_point){eye.x, 0, SIGHT}, 220),
        .rig = {.lights = {{gtl_normalize(2, -3, -1), {3600, 3000, 2200}}},
                .ambient = {2000, 2000, 2300}},
        // Fog of the background's colour hides the far end, past which nothing is drawn.
        .fog = {.near_depth = 2 * METRE, .far_depth = SIGHT, .color = example_background},
        .far_depth = SIGHT,
        .scratch = GTL_SCRATCHPAD,
    };
    gtl_view view;
    platform_check(gtl_view_init(&view, list, &def));

    for (int32_t z = 0; z < eye.z + SIGHT; z += SECTION) {
        gtl_transform place = {GTL_MAT3_IDENTITY, {0, 0, z}};
        platform_check(gtl_pack_draw(gte, &view, &pack, &(gtl_draw_options){.transform = &place}));
    }
}
