// Reads any bytes as the commands read a pack of either format, and gives the result to a game.
#include "fuzz/pack_game.h"
#include "fuzz/target.h"
#include "pipeline/pack_scene.h"
#include "scene/staging.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    report log = {0};
    scene world;
    if (pack_scene_read("in.gtl", (bytes){(uint8_t *)data, size}, &world, &log)) {
        REQUIRE(isfinite(box_size(scene_bounds(&world))));
        compiled_scene compiled = pack_scene_compiled(&world);
        gtl_pack pack;
        REQUIRE(gtl_pack_open(&pack, compiled.pack.data, compiled.pack.size) == GTL_OK);
        use_as_a_game_would(&pack);
        compiled_scene_free(&compiled);
        scene_free(&world);
    } else {
        REQUIRE(log.error);
    }
    report_free(&log);
    return 0;
}
