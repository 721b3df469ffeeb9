#include "sorting/yardstick.h"
#include "support/support.h"

static sorting_errors errors_of(const char *model) {
    gtl_pack pack;
    compiled_scene compiled = compile_file(test_data_path(model), &pack);
    sorting_errors errors = measure_sorting(&pack, VIEWS_AROUND);
    compiled_scene_free(&compiled);
    return errors;
}

static void most_wrong_pixels_are_mended(void **state) {
    static const char *const models[] = {
        "models/kaykit-dungeon/wall_doorway.obj",
        "models/kaykit-dungeon/chest.fbx",
        "models/kaykit-dungeon/stairs.gltf.glb",
        "models/kenney-truck/vehicle-truck-red.glb",
        "models/vertex-color-test/VertexColorTest.gltf",
    };
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        sorting_errors errors = errors_of(models[i]);
        assert_true(errors.biased < errors.plain / 3);
    }
}

static void models_that_sort_well_are_not_spoiled(void **state) {
    static const char *const models[] = {
        "models/fox/Fox.gltf",
        "models/negative-scale/Node_NegativeScale_01.gltf",
        "models/spot/spot_control_mesh.obj",
    };
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        sorting_errors errors = errors_of(models[i]);
        assert_true(errors.biased < errors.plain + 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(most_wrong_pixels_are_mended),
        cmocka_unit_test(models_that_sort_well_are_not_spoiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
