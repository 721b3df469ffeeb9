#include "base/value_text.h"
#include "import/imported.h"

#define OBJECTS "objects: [{model: triangle.obj}]\n"

static const char *yaml(const char *text) {
    scratch_text("triangle.obj", TRIANGLE_OBJ);
    return scratch_text("scene.yaml", text);
}

static const char every_key[] =
    "version: 1\n"
    "camera: {eye: [0, 2, 6], target: [0,1,0], fov: 30}  # vertical\n"
    "background: \"#ff0033\"\n"
    "ambient: [0.1, .2, 3e-1]\n"
    "fog: {near: 6, far: 20, color: [0, 1, 0]}\n"
    "units_per_metre: 256\n"
    "lights:\n"
    "  - {type: directional, to_light: [0, 3, 4], color: [2, 0.9, 0.8]}\n"
    "  - to_light: [1, 0, 0]\n"
    "objects:\n"
    "  - model: triangle.obj\n"
    "    name: sail\n"
    "    position: [10, 0, 0]\n"
    "    rotation: [90, 90, 180]\n"
    "    scale: [2, 3, 1]\n"
    "    material: {color: '#0000FF', two_sided: true, unlit: Yes}\n";

static void assert_has_every_key(const scene *world) {
    assert_true(world->camera.has_eye && world->camera.has_target && world->camera.fov == 30);
    assert_vector(world->camera.eye, 0, 2, 6);
    assert_vector(world->camera.target, 0, 1, 0);
    assert_vector(world->background, 1, 0, 0.2f);
    assert_vector(world->ambient, 0.1f, 0.2f, 0.3f);
    assert_true(world->fog.enabled && world->fog.near == 6 && world->fog.far == 20);
    assert_vector(world->fog.color, 0, 1, 0);
    assert_true(world->settings.units_per_metre == 256 && !world->uses_default_rig);
    assert_vector(world->lights[0].to_light, 0, 0.6f, 0.8f);
    assert_vector(world->lights[0].color, 2, 0.9f, 0.8f);
    assert_vector(world->lights[1].color, 1, 1, 1);
    assert_int_equal(node_named(world, "sail")->parent, SCENE_NONE);
    // The three turns take X to X, -Z, -Z, and Y to Z, X, -X.
    assert_vector(corner_at(world, 1).position, 10, 0, -2);
    assert_vector(corner_at(world, 2).position, 7, 0, 0);
    const scene_material *material = material_at(world, 0);
    assert_vector(material->color, 0, 0, 1);
    assert_true(material->two_sided && material->unlit);
}

static void every_key_reads_in_every_encoding(void **state) {
    assert_has_every_key(imported(yaml(every_key)));
    static const char *const marks[] = {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    static const char *const forms[] = {"c", "c0", "0c"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *path = scratch_path("windows.YML");
        FILE *out = fopen(path, "wb");
        fputs(marks[i], out);
        for (const char *at = every_key; *at; at++) {
            for (int is_return = *at == '\n'; is_return >= 0; is_return--) {
                for (const char *part = forms[i]; *part; part++) {
                    fputc(*part == '0' ? 0 : is_return ? '\r' : *at, out);
                }
            }
        }
        fclose(out);
        assert_has_every_key(imported(path));
    }
}

static void absent_keys_have_defaults(void **state) {
    const scene *world = imported(yaml("---\n" OBJECTS "---\n"));
    assert_true(world->uses_default_rig && !world->fog.enabled && !world->camera.has_eye);
    assert_string_equal(world->nodes[0].name, "triangle");
    assert_vector(corner_at(world, 1).position, 1, 0, 0);
    assert_false(imported(yaml(OBJECTS "lights: []"))->uses_default_rig);
    assert_vector(imported(yaml(OBJECTS "fog: {far: 9, color: [1, 0, 1]}"))->background, 1, 0, 1);
    world = imported(yaml(OBJECTS "fog: {far: 9}\nbackground: [0, 1, 1]"));
    assert_vector(world->fog.color, 0, 1, 1);
}

static void a_model_is_read_once_for_all_its_objects(void **state) {
    const scene *world =
        imported(yaml("objects:\n"
                      "- &red {model: triangle.obj, material: {color: [1, 0, 0]}}\n"
                      "- {<<: *red, scale: 2}\n"
                      "- model: .\\Triangle.obj\n"));
    assert_int_equal(arrlen(world->meshes), 1);
    assert_int_equal(arrlen(world->origin.files), 2);
    assert_contains(scene_path(world), "scene.yaml");
    assert_int_equal(world->nodes[3].parent, 2);
    assert_vector(corner_at(world, 4).position, 2, 0, 0);
    assert_ptr_equal(material_at(world, 0), material_at(world, 3));
    assert_vector(material_at(world, 3)->color, 1, 0, 0);
    assert_vector(material_at(world, 6)->color, 1, 1, 1);
}

static void a_list_of_maps_merges_with_the_first_winning(void **state) {
    const scene *world =
        imported(yaml(OBJECTS "camera: {<<: [{fov: 10}, {fov: 20, eye: [1, 2, 3]}]}"));
    assert_true(world->camera.fov == 10);
    assert_vector(world->camera.eye, 1, 2, 3);
}

static void point_and_spot_lights_read(void **state) {
    const scene *world = imported(yaml(
        OBJECTS "viewer: distant\nlights:\n"
                "- {type: point, position: [1, 2, 3]}\n"
                "- {type: spot, position: [0, 4, 3], target: [0, 0, 0], angle: 40, range: 9}\n"));
    const scene_light *point = &world->lights[0], *spot = &world->lights[1];
    assert_true(world->settings.distant_viewer && point->type == LIGHT_POINT && point->range == 0);
    assert_vector(point->position, 1, 2, 3);
    assert_true(spot->type == LIGHT_SPOT && spot->range == 9);
    assert_true(spot->angle == 40 && spot->inner_angle == 30);
    assert_vector(spot->to_light, 0, 0.8f, 0.6f);
}

static void highlights_read(void **state) {
    // Both 0.5^1 and cos(30 degrees)^4.8188 are a half.
    static const struct {
        const char *keys;
        specular_model model;
        float blinn, phong;
    } cases[] = {
        {"shininess: {blinn: 4, phong: 1}", SPECULAR_BLINN, 4, 1},
        {"specular: phong, shininess: 1", SPECULAR_PHONG, 4.8188f, 1},
        {"shininess: 4.8188", SPECULAR_BLINN, 4.8188f, 1},
        {"specular: none, shininess: {phong: 1}", SPECULAR_NONE, 4.8188f, 1},
        {"specular: own, shininess: 0", SPECULAR_NONE, 0, 0},
        {"specular_color: [1, 0, 0]", SPECULAR_BLINN, 32, 8},
        {"unlit: false", SPECULAR_NONE, 32, 8},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = format_text("objects: [{model: triangle.obj, material: {unlit: no}},"
                                 "{model: triangle.obj, material: {%s}}]",
                                 cases[i].keys);
        const scene_material *material = material_at(imported(yaml(text)), 3);
        assert_int_equal(material->specular, cases[i].model);
        assert_near(material->shininess.blinn, cases[i].blinn, 1e-3);
        assert_near(material->shininess.phong, cases[i].phong, 1e-3);
        free(text);
    }
}

static void each_fault_names_its_line_and_cause(void **state) {
    static const char *const cases[][2] = {
        {OBJECTS "backgroud: [0, 0, 0]",
         ":2: unknown key \"backgroud\" in the scene; did you mean \"background\"?"},
        {OBJECTS "camera: {zoom: 2}", ":2: unknown key \"zoom\" in camera; use eye, target or fov"},
        {"objects:\n- Model: a.obj", ":2: unknown key \"Model\" in an object; did you mean"},
        {OBJECTS "camera: {fov:45}", "put a space after the colon"},
        {OBJECTS "fog:\n  near:6\n  far: 9", ":3: malformed YAML from here to line 4; put a space"},
        {"objects:\n  -model: a.obj", "put a space after the dash"},
        {OBJECTS "background: \xE2\x80\x9C#101828\xE2\x80\x9D", "curly quotes"},
        {OBJECTS "ambient: [0, \xE2\x88\x92"
                 "1, 0]",
         "typographic dash"},
        {OBJECTS "camera: {fov: \xEF\xBC\x94}", "full-width"},
        {"```yaml\n" OBJECTS "```\n", "remove the code fence"},
        {OBJECTS "<<<<<<< HEAD\nlights: []\n", "merge conflict"},
        {OBJECTS "// none\nlights: []\n", "a comment starts with #"},
        {OBJECTS "version = 1\n", "write \"key: value\""},
        {"version:\xC2\xA0"
         "1\n" OBJECTS,
         ":1: malformed YAML from here to line 2; the line has a no-break"},
        {"version: 1\r\r" OBJECTS "camera: {eye: [1, 2\r", ":5: malformed YAML"},
        {"objects:\n- model: \"art\\truck.obj\"", "write / in paths"},
        {"objects:\n- model: part #2.obj", "a path with # needs quotes"},
        {"objects:\n- model: \"triangle.obj\\0.png\"", ":2: a value has a zero byte"},
        {OBJECTS "camera: {eye: [0,5,1,2]}", "has 4; write a point for a decimal comma"},
        {OBJECTS "camera: {<<: [1]}", ":2: << merges only"},
        {OBJECTS "camera: {<<: [{fov: 9}, {zoom: 2}]}", ":2: unknown key \"zoom\""},
        {OBJECTS "subdivision: 2.5", ":2: subdivision must be a whole number"},
        {"\xFF\xFE\n\xDC", ":1: this is not UTF-8"},
        {OBJECTS "lights: []\nlights: []",
         ":3: the key \"lights\" is repeated; it is also on line 2"},
        {OBJECTS "camera: {fov: 4S}", ":2: fov: \"4S\" is not a number"},
        {OBJECTS "camera: {fov: 1e99}", ":2: fov: \"1e99\" is not a finite number"},
        {OBJECTS "ambient: [nan, 0, 0]", ":2: ambient: \"nan\" is not a finite number"},
        {OBJECTS "camera:\n  fov: 45,5", ":3: fov: \"45,5\" has a decimal comma"},
        {OBJECTS "camera: {fov: 45,5}", ":2: \"45,5\" looks like a decimal comma"},
        {OBJECTS "camera: {eye: [0,5, 1, 2]}", ":2: \"0,5\" looks like a decimal comma"},
        {OBJECTS "camera: {eye: [-1,5, 2]}", ":2: \"-1,5\" looks like a decimal comma"},
        {"background: #101828\n" OBJECTS, ":1: background has no value; a colour needs quotes"},
        {"fog: {far: 9, color: #101828}\n\n" OBJECTS,
         ":1: malformed YAML from here to line 3; a colour needs quotes"},
        {OBJECTS "background: \"#123\"", ":2: background: \"#123\" is not a colour"},
        {OBJECTS "background: [255, 0, 0]", ":2: background: 255 is out of range; use 0 to 1"},
        {OBJECTS "camera: {eye: [1, 2]}", ":2: eye must be three numbers"},
        {OBJECTS "camera: 5", ":2: camera must be a set of"},
        {OBJECTS "camera: {fov: 180}", ":2: fov: 180 is out of range"},
        {OBJECTS "camera: {eye: [1, 2, 3], target: [1, 2, 3]}", ":2: the camera's eye and target"},
        {OBJECTS "fog: {near: 5, far: 5}", ":2: the fog's far must be greater"},
        {OBJECTS "lights:\n", ":2: lights has no value"},
        {OBJECTS "lights: [{to_light: [0, 0, 0]}]", ":2: to_light is zero"},
        {OBJECTS "lights: [{type: laser, power: 1}]", ":2: unknown type \"laser\""},
        {OBJECTS "lights: [{position: [0, 1, 0]}]", ":2: a directional light has no position"},
        {OBJECTS "lights: [{type: point, angle: 3}]", ":2: a point light has no angle"},
        {OBJECTS "lights: [{type: spot, position: [0, 1, 0]}]",
         ":2: a spot light needs the key \"target\""},
        {OBJECTS "lights: [{type: point, position: [0, 1, 0], range: 0}]", ":2: range: 0 is out"},
        {OBJECTS "lights: [{type: spot, position: [0, 1, 0], target: [0, 1, 0]}]",
         ":2: the light's position and target"},
        {OBJECTS "lights: [{type: spot, position: [0, 1, 0], target: [0, 0, 0], inner_angle: 31}]",
         ":2: inner_angle must not be greater"},
        {"objects:\n- {model: a.obj, material: {shininess: -1}}", ":2: shininess: -1 is out"},
        {"objects:\n- {model: a.obj, material: {shininess: {}}}", ":2: shininess needs the key"},
        {OBJECTS "units_per_metre: 0", ":2: units_per_metre: 0 is out of range"},
        {"sky: blue\nversion: 2", ":2: version 2 needs a newer gtelight"},
        {"objects:\n- {model: a.obj, scale: [1, 0, 1]}", ":2: scale must not be zero"},
        {"objects:\n- {model: a.obj, material: {unlit: 2}}", ":2: unlit must be true or false"},
        {"objects:\n- name: a\n  model: gone.obj", "gone.obj: No such file"},
        {"objects:\n- name: a\n  model: scene.yaml", "scene.yaml:3: "},
        {"objects:\n- name: a", ":2: an object needs the key \"model\""},
        {"objects: []", ":1: objects must list from 1"},
        {"version: 1", ":1: the scene needs the key \"objects\""},
        {"# nothing\n", ":1: the file has nothing but"},
        {OBJECTS "---\n" OBJECTS, ":2: a second YAML document"},
        {OBJECTS "camera: {eye: [1, 2", ":2: malformed YAML"},
        {"objects:\n  - model: a.obj\n\tscale: 2", "a tab counts as two spaces"},
        {OBJECTS "fog:\xC2\xA0{near: 0, far: 1}", "no-break or wide space"},
        {"objects:\n- model: \"C:\\Users\\a.obj\"", "write / in paths"},
        {OBJECTS "# caf\xE9 noir\n", ":2: this is not UTF-8"},
        {"objects: &a [*a]", ":1: the alias *a is inside its own anchor"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(yaml(cases[i][0]), cases[i][1]);
    }
}

static void nesting_and_aliases_have_limits(void **state) {
    static char text[200000];
    memset(text, '[', sizeof text - 1);
    assert_refused(yaml(text), ":1: over the limit of 32 levels");
    char *end = text + sprintf(text, "- &a0 x\n");
    for (int i = 0; i < 64; i++) {
        end += sprintf(end, "- &a%d [*a%d, *a%d]\n", i + 1, i, i);
    }
    assert_refused(yaml(text), "counting each use of an alias");
}

static void command_line_values_parse(void **state) {
    vec3s value;
    assert_null(text_to_vector("1, -2.5 ,3e1", &value));
    assert_vector(value, 1, -2.5f, 30);
    assert_null(text_to_color("FF3300", &value));
    assert_vector(value, 1, 0.2f, 0);
    static const char *const bad[] = {"", "1,2", "1,2,3,", "1,,3", "0,5,1,2", "1,2,inf", "0x10"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_non_null(text_to_vector(bad[i], &value));
        assert_non_null(text_to_color(bad[i], &value));
        assert_non_null(text_to_number(bad[i], &value.x));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_reads_in_every_encoding),
        cmocka_unit_test(absent_keys_have_defaults),
        cmocka_unit_test(a_model_is_read_once_for_all_its_objects),
        cmocka_unit_test(a_list_of_maps_merges_with_the_first_winning),
        cmocka_unit_test(point_and_spot_lights_read),
        cmocka_unit_test(highlights_read),
        cmocka_unit_test(each_fault_names_its_line_and_cause),
        cmocka_unit_test(nesting_and_aliases_have_limits),
        cmocka_unit_test(command_line_values_parse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
