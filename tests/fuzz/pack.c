// Opens any bytes as a pack, and does with it all that a game would.
#include "fuzz/pack_game.h"
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gtl_pack pack;
    if (gtl_pack_open(&pack, data, size) == GTL_OK) {
        use_as_a_game_would(&pack);
    }
    return 0;
}
