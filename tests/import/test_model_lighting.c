// Lights, cameras and highlights that come with models.
#include "import/imported.h"

#define DOWN "'rotation':[-0.70710678,0,0,0.70710678]"
#define LIGHT(index) "'extensions':{'KHR_lights_punctual':{'light':" #index "}}"

// A floor of two triangles at y = 0, from -`half` to `half`; then `nodes` under the node "rig".
static const char *floor_with(float half, const char *material, const char *children,
                              const char *nodes, const char *lights) {
    const float corners[6][3] = {{-half, 0, -half}, {-half, 0, half}, {half, 0, half},
                                 {-half, 0, -half}, {half, 0, half},  {half, 0, -half}};
    scratch_file("floor.bin", corners, sizeof corners);
    char *json = format_text(
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'floor.bin','byteLength':72}],"
        "'bufferViews':[{'buffer':0,'byteLength':72}],'materials':[{%s}],"
        "'accessors':[{'bufferView':0,'count':6,'componentType':5126,'type':'VEC3'}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}}]}],"
        "'images':[{'uri':'rough.png'}],'textures':[{'source':0}],'scenes':[{'nodes':[0,1]}],"
        "'nodes':[{'mesh':0},{'name':'rig','translation':[0,2,0],'children':[%s]}%s],"
        "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}},"
        "{'type':'orthographic','orthographic':{'xmag':1,'ymag':1,'znear':1,'zfar':2}}],"
        "'extensionsUsed':['KHR_lights_punctual'],"
        "'extensions':{'KHR_lights_punctual':{'lights':[%s]}}}",
        material, children, nodes, lights);
    for (char *at = json; (at = strchr(at, '\''));) {
        *at = '"';
    }
    const char *path = scratch_text("floor.gltf", json);
    free(json);
    return path;
}

static const char *one_light(float half, const char *light) {
    return floor_with(half, "", "2", ",{" DOWN "," LIGHT(0) "}", light);
}

// Under the light, where the floor is brightest.
static float peak(const scene_light *light) {
    return scene_light_at(light, (vec3s){{light->position.x, 0, light->position.z}}).color.x;
}

static void lights_follow_their_nodes_and_objects(void **state) {
    const scene *world =
        imported(one_light(5, "{'type':'spot','range':3,'color':[1,0.2176,0],"
                              "'spot':{'innerConeAngle':0.2,'outerConeAngle':0.5}}"));
    const scene_light spot = world->lights[0];
    assert_string_equal(import_warnings(), "");
    assert_true(!world->uses_default_rig && spot.type == LIGHT_SPOT && spot.range == 3);
    assert_vector(spot.position, 0, 2, 0);
    assert_vector(spot.to_light, 0, 1, 0);
    assert_near(spot.angle, 28.648, 0.001);
    assert_near(spot.inner_angle, 11.459, 0.001);
    assert_near(spot.color.y / spot.color.x, 0.5, 0.001); // 0.5^2.2 is 0.2176
    world = imported(scratch_text(
        "two.yaml", "objects:\n- model: floor.gltf\n"
                    "- {model: floor.gltf, position: [90, 0, 0], rotation: [0, 0, 90], scale: 4}"));
    assert_vector(world->lights[1].position, 82, 0, 0);
    assert_vector(world->lights[1].to_light, -1, 0, 0);
    assert_near(world->lights[1].range, 12, 1e-4);
    assert_near(world->lights[1].color.x, world->lights[0].color.x, 0.02);
    world = imported(scratch_text("dark.yaml", "lights: []\nobjects: [{model: floor.gltf}]"));
    assert_true(!world->lights && !world->uses_default_rig);
}

static void exposure_holds_at_any_intensity_and_floor_size(void **state) {
    static const char *const lights[] = {
        "{'type':'point','intensity':0.001}", "{'type':'point','intensity':54351}",
        "{'type':'spot','intensity':80,'spot':{'outerConeAngle':0.1}}",
        "{'type':'directional','intensity':2049}"};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        for (int half = 1; half <= 1000; half *= 10) {
            assert_near(peak(imported(one_light((float)half, lights[i]))->lights), 0.85, 0.15);
        }
    }
}

static void lights_keep_their_relative_effect(void **state) {
    // At twice the height and four times the intensity, a lamp lights the floor as brightly.
    const scene *world =
        imported(floor_with(1000, "", "2,3,4",
                            ",{" LIGHT(0) "},{'translation':[200,2,0]," LIGHT(
                                1) "},{'translation':[-200,0,0]," LIGHT(1) "}",
                            "{'type':'point','intensity':1},{'type':'point','intensity':4}"));
    assert_near(peak(&world->lights[1]) / peak(&world->lights[0]), 1, 0.03);
    assert_near(peak(&world->lights[2]) / peak(&world->lights[0]), pow(4, 1 / 2.2), 0.05);
}

static void lights_that_reach_nothing_leave_the_default_rig(void **state) {
    const scene *world = imported(one_light(5, "{'type':'point','intensity':0}"));
    assert_true(world->uses_default_rig && arrlen(world->lights) == 0);
    world = imported(
        floor_with(5, "", "2", ",{'translation':[0,-4,0]," LIGHT(0) "}", "{'type':'point'}"));
    assert_true(world->uses_default_rig && arrlen(world->lights) == 0);
    assert_true(imported(one_light(5, "{'type':'laser'}"))->uses_default_rig);
    assert_contains(import_warnings(), "unknown type is skipped");
}

static void the_first_perspective_camera_serves_a_scene_without_one(void **state) {
    const scene *world = imported(
        floor_with(1, "", "2,3,4", ",{'camera':1},{'camera':0," DOWN "},{'camera':0}", ""));
    assert_contains(import_warnings(), "a camera without perspective");
    assert_vector(world->camera.eye, 0, 2, 0);
    assert_vector(world->camera.target, 0, 0, 0);
    assert_near(world->camera.fov, 57.296, 0.001);
    world = imported(
        scratch_text("a.yaml", "camera: {fov: 20}\nobjects: [{model: floor.gltf, scale: 2}]"));
    assert_true(world->camera.fov == 20 && world->camera.eye.y == 4);
    world = imported(
        scratch_text("a.yaml", "camera: {eye: [1, 1, 1]}\nobjects: [{model: floor.gltf}]"));
    assert_true(world->camera.fov == 45 && !world->camera.has_target);
    world = imported(floor_with(1, "", "2", ",{'camera':0,'translation':[0,0,-9]}", ""));
    assert_false(world->camera.has_eye);
}

static const scene_material *pbr(const char *keys) {
    char *material = format_text("'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]%s}", keys);
    const scene *world = imported(floor_with(1, material, "", "", ""));
    free(material);
    return material_at(world, 0);
}

// Roughness 0.5 is the exponent 2 / 0.5^4 - 2, with a peak of 0.04 * 30 / 8.
static void assert_half_rough(const scene_material *material) {
    assert_int_equal(material->specular, SPECULAR_BLINN);
    assert_near(material->shininess.blinn, 30, 1e-3);
    assert_vector(material->specular_color, 0.15f, 0.15f, 0.15f);
}

static void roughness_becomes_shininess(void **state) {
    assert_int_equal(pbr("")->specular, SPECULAR_NONE);
    assert_half_rough(pbr(",'roughnessFactor':0.5,'metallicFactor':0"));
    assert_vector(pbr(",'roughnessFactor':0.5")->specular_color, 1, 0, 0);
    assert_near(pbr(",'roughnessFactor':0")->shininess.blinn, 128, 0);
    scratch_image("rough.png", (rgba){255, 204, 0, 255});
    const char *textured = ",'roughnessFactor':0.625,'metallicRoughnessTexture':{'index':0}";
    assert_half_rough(pbr(textured));
    scratch_text("rough.png", "not an image");
    pbr(textured);
    assert_contains(import_warnings(), "a roughness texture is ignored");
}

static const scene_material *mtl(const char *maker, const char *lines) {
    scratch_printf("a.mtl", "# %s\nnewmtl a\nKd 0 1 0\n%s", maker, lines);
    return material_at(imported(scratch_text("a.obj", "mtllib a.mtl\nusemtl a\n" TRIANGLE_OBJ)), 0);
}

static void mtl_gives_highlights(void **state) {
    const scene_material *material = mtl("", "Ks 0.2 0.4 0.6\nNs 50");
    assert_true(material->specular == SPECULAR_BLINN && material->shininess.blinn == 50);
    assert_vector(material->specular_color, 0.2f, 0.4f, 0.6f);
    assert_near(mtl("", "Ks 1 1 1\nNs 250")->shininess.blinn, 128, 0);
    static const char *const matt[] = {"", "Ns 50", "Ks 1 1 1", "Ks 1\nNs 0",
                                       "Ks 1\nNs 50\nillum 1"};
    for (size_t i = 0; i < COUNT_OF(matt); i++) {
        assert_int_equal(mtl("", matt[i])->specular, SPECULAR_NONE);
        assert_int_equal(mtl("Blender", matt[i])->specular, SPECULAR_NONE);
    }
    assert_half_rough(mtl("Blender", "Ns 250\nKs 0.5 0.5 0.5\nillum 2"));
    assert_vector(mtl("Blender", "Ns 250\nKs 0.5\nillum 3")->specular_color, 0, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lights_follow_their_nodes_and_objects),
        cmocka_unit_test(exposure_holds_at_any_intensity_and_floor_size),
        cmocka_unit_test(lights_keep_their_relative_effect),
        cmocka_unit_test(lights_that_reach_nothing_leave_the_default_rig),
        cmocka_unit_test(the_first_perspective_camera_serves_a_scene_without_one),
        cmocka_unit_test(roughness_becomes_shininess),
        cmocka_unit_test(mtl_gives_highlights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
