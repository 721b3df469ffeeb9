#include "base/memory.h"
#include "exported.h"

static const char *const MODELS[] = {
    "characters/CesiumMan.glb",
    "characters/Rogue.glb",
    "faults/highlight-lost/r36.yaml",
    "faults/shininess-zero/r35.yaml",
    "faults/slow-two-objects/ground10.glb",
    "models/draco/sphere_lights.gltf",
    "models/draco/test_pos_color.ply",
    "models/fox/Fox.gltf",
    "models/kaykit-dungeon/chest.fbx",
    "models/kaykit-dungeon/stairs.gltf.glb",
    "models/kaykit-dungeon/wall_doorway.obj",
    "models/kenney-character/character.glb",
    "models/kenney-truck/vehicle-truck-red.glb",
    "models/negative-scale/Node_NegativeScale_01.gltf",
    "models/spot/spot_control_mesh.obj",
    "models/suzanne/Suzanne.gltf",
    "models/vertex-color-test/VertexColorTest.gltf",
};

static void the_screen_equals_the_render(void **state) {
    assert_console_equals_render(test_data_path(*state), "", false);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(MODELS)];
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        tests[i] = (struct CMUnitTest){.name = MODELS[i],
                                       .test_func = the_screen_equals_the_render,
                                       .initial_state = (void *)MODELS[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
