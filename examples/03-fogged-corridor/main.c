// A walk down an endless corridor: the eye steps back by a section whenever it has passed one, and
// the fog hides the far end.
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
    gtl_point ahead = {eye.x + gtl_sin(frame * 7) / 4, 0, eye.z + SIGHT};
    gtl_view_def def = {
        .camera = gtl_camera_look_at(eye, ahead, 220),
        .rig = {.lights = {{gtl_normalize(2, -3, -1), {3600, 3000, 2200}}},
                .ambient = {2000, 2000, 2300}},
        // Fog of the background's colour hides the far end, past which nothing is drawn.
        .fog = {.near_depth = 2 * METRE, .far_depth = SIGHT, .color = example_background},
        .far_depth = SIGHT,
        .scratch = GTL_SCRATCHPAD,
    };
    gtl_view view;
    platform_check(gtl_view_init(&view, list, &def));
    platform_check(gtl_pack_draw(gte, &view, &pack, NULL));
}
