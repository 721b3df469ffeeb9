// Four turning knots, in chrome, car paint, rim light and toon shading. Each look is a sphere map
// that knots.yaml names, so a game has only to upload the pack's textures.
#include "knots.h"
#include "platform/platform.h"

enum { MAX_NODES = 16 };

const gtl_color example_background = {24, 32, 48, 0};

static gtl_pack pack;
static gtl_transform pose[MAX_NODES], to_world[MAX_NODES];

void example_start(void) {
    platform_check(gtl_pack_open(&pack, knots_pack, sizeof knots_pack));
    platform_check(pack.node_count <= MAX_NODES ? GTL_OK : GTL_BUFFER_FULL);
    for (uint32_t i = 0; i < pack.texture_count; i++) {
        platform_upload(gtl_pack_upload_at(&pack, i));
    }
}

void example_draw(gtl_gte *gte, gtl_draw_list *list, int32_t frame) {
    gtl_pack_rest_pose(&pack, pose);
    for (uint32_t i = 0; i < pack.node_count; i++) {
        if (pack.nodes[i].mesh_count) {
            pose[i].matrix = gtl_mat3_rotation(frame * 7, frame * 12, 0);
        }
    }

    gtl_view_def def;
    gtl_pack_describe_view(&pack, NULL, &def);
    def.scratch = (gtl_scratch)GTL_SCRATCHPAD;
    gtl_view view;
    platform_check(gtl_view_init(&view, list, &def));
    platform_check(gtl_pack_draw_posed(gte, &view, &pack, pose, to_world, NULL));
}
