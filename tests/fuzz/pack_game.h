#ifndef TESTS_FUZZ_PACK_GAME_H
#define TESTS_FUZZ_PACK_GAME_H

#include <gtelight/pack.h>

// Finds its nodes, uploads its textures and draws it, and checks the packets.
void use_as_a_game_would(const gtl_pack *pack);

#endif
