// A mesh that spins under lights fixed in the world: its warm side stays at the top left.
#include "platform/platform.h"
#include "torus.h"

enum { METRE = 1024 }; // as the pack was exported

const gtl_color example_background = {16, 24, 40, 0};

static gtl_pack pack;

void example_start(void) {
    platform_check(gtl_pack_open(&pack, torus_pack, sizeof torus_pack));
}

void example_draw(gtl_gte *gte, gtl_draw_list *list, int32_t frame) {
    gtl_view_def def = {
        .camera = gtl_camera_look_at((gtl_point){0, 0, -4 * METRE}, (gtl_point){0, 0, 0}, 300),
        .rig = {.lights = {{gtl_normalize(-2, -2, -1), {4096, 3000, 1500}},
                           {gtl_normalize(3, 1, -1), {500, 1200, 2800}}},
                .ambient = {600, 600, 800}},
        .near_depth = 2 * METRE,
        .far_depth = 6 * METRE,
        .scratch = GTL_SCRATCHPAD,
    };
    gtl_view view;
    platform_check(gtl_view_init(&view, list, &def));

    gtl_transform spin = {.matrix = gtl_mat3_rotation(frame * 16, frame * 9, 0)};
    platform_check(gtl_pack_draw(gte, &view, &pack, &(gtl_draw_options){.transform = &spin}));
}
