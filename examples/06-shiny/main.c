// A shiny mesh. Its highlight is Blinn-Phong for two seconds, then Phong for two.
#include "platform/platform.h"
#include "shiny.h"

enum { METRE = 1024 }; // as the pack was exported

const gtl_color example_background = {16, 24, 40, 0};

static gtl_pack pack;

void example_start(void) {
    platform_check(gtl_pack_open(&pack, shiny_pack, sizeof shiny_pack));
}

void example_draw(gtl_gte *gte, gtl_draw_list *list, int32_t frame) {
    gtl_view_def def = {
        .camera = gtl_camera_look_at((gtl_point){0, 0, -4 * METRE}, (gtl_point){0, 0, 0}, 300),
        .rig = {.lights = {{gtl_normalize(-2, -2, -2), {3600, 3400, 3000}},
                           {gtl_normalize(3, 1, -1), {500, 1000, 2400}}},
                .ambient = {500, 500, 700}},
        .other_specular = frame / 120 % 2,
        .near_depth = 2 * METRE,
        .far_depth = 6 * METRE,
        .scratch = GTL_SCRATCHPAD,
    };
    gtl_view view;
    platform_check(gtl_view_init(&view, list, &def));

    gtl_transform spin = {.matrix = gtl_mat3_rotation(frame * 16, frame * 9, 0)};
    platform_check(gtl_pack_draw(gte, &view, &pack, &(gtl_draw_options){.transform = &spin}));
}
