#include "import/imported.h"
#include "scene/pose.h"

#define INTEGER(name, value) "P: \"" name "\", \"int\", \"Integer\", \"\"," #value "\n"
#define VECTOR(name, values) "P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," values "\n"
#define UNIT(centimetres) "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\"," #centimetres "\n"

// The node "door", with the triangle (0, 0, 0) (100, 0, 0) (0, 200, 300), and its child "handle".
static const char *fbx(const char *creator, const char *settings, const char *door) {
    return scratch_printf(
        "sample.FBX",
        "; FBX 7.4.0 project file {\n"
        "FBXHeaderExtension: {\nFBXVersion: 7400\nCreator: \"%s\"\n}\n"
        "GlobalSettings: {\nProperties70: {\n%s}\n}\n"
        "Objects: {\n"
        "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,100,0,0,0,200,300\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
        "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
        "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
        "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
        "Model: 2, \"Model::door\", \"Mesh\" {\nProperties70: {\n%s}\n}\n"
        "Model: 3, \"Model::handle\", \"Null\" {\nProperties70: {\n}\n}\n"
        "Material: 4, \"Material::paint\", \"\" {\nShadingModel: \"phong\"\nProperties70: {\n"
        "P: \"DiffuseColor\", \"Color\", \"\", \"A\",0.5,0,1\n}\n}\n"
        "Model: 5, \"Model::lamp\", \"Light\" {\nProperties70: {\n" VECTOR(
            "Lcl Translation",
            "0,900,0") "}\n}\n"
                       "NodeAttribute: 6, \"NodeAttribute::\", \"Light\" {\nProperties70: "
                       "{\n" INTEGER(
                           "LightType",
                           2) "P: \"OuterAngle\", \"Number\", \"\", \"A\",100\n}\n}\n"
                              "Model: 7, \"Model::eye\", \"Camera\" {\nProperties70: {\n" VECTOR(
                                  "Lcl Translation",
                                  "-500,0,0") "}\n}\n"
                                              "NodeAttribute: 8, \"NodeAttribute::\", \"Camera\" "
                                              "{\nProperties70: {\n"
                                              "P: \"FieldOfView\", \"FieldOfView\", \"\", "
                                              "\"A\",60\n}\n}\n"
                                              "}\n"
                                              "Connections: {%s\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: "
                                              "\"OO\",3,2\nC: \"OO\",4,2\n}\n",
        creator, settings, door,
        strstr(creator, "lit") ? "\nC: \"OO\",5,0\nC: \"OO\",6,5\nC: \"OO\",7,0\nC: \"OO\",8,7"
                               : "");
}

static void units_become_metres(void **state) {
    assert_vector(corner_at(imported(fbx("", UNIT(1), "")), 2).position, 0, 2, 3);
    assert_vector(corner_at(imported(fbx("", UNIT(2.54), "")), 1).position, 2.54f, 0, 0);
}

static void lights_point_down_y_and_cameras_along_x(void **state) {
    const scene *world = imported(fbx("lit", UNIT(1), VECTOR("Lcl Rotation", "180,0,0")));
    assert_int_equal(world->lights[0].type, LIGHT_SPOT);
    assert_vector(world->lights[0].position, 0, 9, 0);
    assert_vector(world->lights[0].to_light, 0, 1, 0);
    assert_near(world->lights[0].angle, 50, 1e-3);
    assert_vector(world->camera.eye, -5, 0, 0);
    assert_vector(world->camera.target, 0.5f, 0, 0);
    assert_near(world->camera.fov, 60, 1e-3);
}

static void z_up_becomes_y_up(void **state) {
    const char *axes =
        UNIT(1) INTEGER("UpAxis", 2) INTEGER("FrontAxis", 1) INTEGER("FrontAxisSign", -1);
    assert_vector(corner_at(imported(fbx("", axes, "")), 2).position, 0, 3, -2);
}

// The geometric translation moves the mesh alone, and the turn is about the pivot.
static void pivots_leave_no_nodes_of_their_own(void **state) {
    const char *door = VECTOR("RotationPivot", "100,0,0") VECTOR("Lcl Rotation", "0,0,90")
        VECTOR("GeometricTranslation", "0,0,500");
    const scene *world = imported(fbx("", UNIT(1), door));
    assert_int_equal(arrlen(world->nodes), 2);
    assert_string_equal(world->nodes[node_named(world, "handle")->parent].name, "door");
    assert_vector(corner_at(world, 0).position, 1, -1, 5);
    assert_vector(corner_at(world, 1).position, 1, 0, 5);
    mat4s *matrices = scene_world_matrices(world);
    assert_vector(matrices[1].col[3], 1, -1, 0, 1);
    free(matrices);
}

// In one second, which is 46186158000 ticks, the door makes a quarter turn about Z.
static mat4s door_at(const char *door, float time) {
    bytes still;
    assert_true(file_read(fbx("", UNIT(1), door), SIZE_MAX, &still, &(report){0}));
    const char *text = (char *)still.data, *links = strstr(text, "}\nConnections: {");
    const scene *world = imported(scratch_printf(
        "swing.fbx",
        "%.*sAnimationStack: 10, \"AnimStack::swing\", \"\" {\n}\n"
        "AnimationLayer: 11, \"AnimLayer::\", \"\" {\n}\n"
        "AnimationCurveNode: 12, \"AnimCurveNode::R\", \"\" {\n}\n"
        "AnimationCurve: 13, \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: 0,46186158000\n}\n"
        "KeyValueFloat: *2 {\na: 0,90\n}\n}\n"
        "}\nConnections: {\nC: \"OO\",11,10\nC: \"OO\",12,11\nC: \"OP\",12,2,\"Lcl Rotation\"\n"
        "C: \"OP\",13,12,\"d|Z\"%s",
        (int)(links - text), text, strchr(links, '{') + 1));
    free(still.data);
    assert_string_equal(world->clips[0].name, "swing");
    assert_near(world->clips[0].length, 1, 1e-6);
    assert_true(arrlen(world->clips[0].tracks) == 1 && world->clips[0].tracks[0].node == 0);
    return pose_matrix(track_pose(&world->clips[0].tracks[0], time));
}

static void clips_keep_units_pivots_and_turns_made_beforehand(void **state) {
    const char *placed = VECTOR("Lcl Translation", "0,0,300");
    assert_vector(glms_mat4_mulv3(door_at(placed, 0.5f), (vec3s){{100}}, 1), GLM_SQRT1_2f,
                  GLM_SQRT1_2f, 3);
    assert_vector(door_at(VECTOR("RotationPivot", "100,0,0"), 1).col[3], 1, -1, 0, 1);
    const char *joint = VECTOR("PreRotation", "90,0,0") VECTOR("Lcl Translation", "0,0,300");
    assert_vector(glms_mat4_mulv3(door_at(joint, 1), (vec3s){{100}}, 1), 0, 0, 4);
}

static void only_blenders_colors_are_linear(void **state) {
    assert_vector(material_at(imported(fbx("FBX SDK", UNIT(1), "")), 0)->color, 0.5f, 0, 1);
    const scene_material *paint = material_at(imported(fbx("Blender 4.0", UNIT(1), "")), 0);
    assert_vector(paint->color, 0.735357f, 0, 1);
    assert_int_equal(paint->alpha_mode, ALPHA_OPAQUE);
}

static void cut_off_and_foreign_files_are_refused(void **state) {
    bytes file;
    assert_true(file_read(fbx("", UNIT(1), ""), SIZE_MAX, &file, &(report){0}));
    assert_refused_when_cut("cut.fbx", file.data, 50, file.size - 2, 3);
    free(file.data);
    // Version 7400, then a record that ends at byte 64.
    static const char binary[66] = "Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0\x40";
    assert_refused_when_cut("cut.fbx", binary, 18, sizeof binary, 1);
    assert_refused(scratch_text("note.fbx", "version 1\n"), "not an FBX file");
}

// assimp overruns its stack on this, and a viewer must live to read the mended file.
static void the_program_outlives_a_file_that_crashes_assimp(void **state) {
    assert_refused(scratch_text("loop.fbx", "FBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                                            "Objects: {\nModel: 1, \"Model::a\", \"Null\" {\n}\n}\n"
                                            "Connections: {\nC: \"OO\",1,0\nC: \"OO\",1,1\n}\n"),
                   "reading it crashed");
    assert_int_equal(scene_triangle_count(imported(fbx("", UNIT(1), ""))), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_become_metres),
        cmocka_unit_test(lights_point_down_y_and_cameras_along_x),
        cmocka_unit_test(z_up_becomes_y_up),
        cmocka_unit_test(pivots_leave_no_nodes_of_their_own),
        cmocka_unit_test(clips_keep_units_pivots_and_turns_made_beforehand),
        cmocka_unit_test(only_blenders_colors_are_linear),
        cmocka_unit_test(cut_off_and_foreign_files_are_refused),
        cmocka_unit_test(the_program_outlives_a_file_that_crashes_assimp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
