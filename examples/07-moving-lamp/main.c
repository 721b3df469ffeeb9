// A point light that circles over baked geometry, evaluated at each vertex.
#include "platform/platform.h"
#include "room.h"

enum { ORBIT = 1500 }; // in the pack's units

const gtl_color example_background = {0, 0, 0, 0};

static gtl_pack pack;

void example_start(void) {
    platform_check(gtl_pack_open(&pack, room_pack, sizeof room_pack));
    for (uint32_t i = 0; i < pack.texture_count; i++) {
        platform_upload(gtl_pack_upload_at(&pack, i));
    }
}

void example_draw(gtl_gte *gte, gtl_draw_list *list, int32_t frame) {
    gtl_light_source lamp = pack.sources[0];
    lamp.position.x = gtl_sin(frame * 24) * ORBIT / GTL_ONE;
    lamp.position.z = gtl_cos(frame * 24) * ORBIT / GTL_ONE;

    gtl_view_def def;
    gtl_pack_describe_view(&pack, NULL, &def);
    def.sources = &lamp;
    def.scratch = (gtl_scratch)GTL_SCRATCHPAD;
    gtl_view view;
    platform_check(gtl_view_init(&view, list, &def));
    platform_check(gtl_pack_draw(gte, &view, &pack, NULL));
}
