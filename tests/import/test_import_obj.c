#include <unistd.h>

#include "import/imported.h"

#define OBJ(text) scratch_text("sample.Obj", text)

// Two triangles that meet along the Y axis. The first faces +Z; `bend` turns the second toward +X.
static vec3s hinge_normal(float bend, const char *first, const char *second) {
    const char *path = scratch_printf(
        "hinge.obj", "v 0 0 0\nv 0 1 0\nv -1 0 0\nv %f 0 %f\n%s\nf 1 2 3\n%s\nf 1 4 2\n",
        cosf(glm_rad(bend)), -sinf(glm_rad(bend)), first, second);
    return corner_at(imported(path), 0).normal;
}

static void missing_normals_follow_the_crease_angle(void **state) {
    assert_vector(hinge_normal(40, "", ""), sinf(glm_rad(20)), 0, cosf(glm_rad(20)));
    assert_vector(hinge_normal(60, "", ""), 0, 0, 1);
}

static void smoothing_groups_overrule_the_crease_angle(void **state) {
    assert_vector(hinge_normal(90, "s 1", ""), GLM_SQRT1_2f, 0, GLM_SQRT1_2f);
    assert_vector(hinge_normal(10, "s 1", "s 2"), 0, 0, 1);
    assert_vector(hinge_normal(10, "s off", ""), 0, 0, 1);
}

static void given_normals_and_uvs_survive_faces_without_them(void **state) {
    const scene *world = imported(OBJ(TRIANGLE_OBJ "vt .25 0.75\nvn 3 0 4\n"
                                                   "f -3/-1/-1 2/1/1 3/1/1\n"));
    assert_vector(corner_at(world, 0).normal, 0, 0, 1);
    assert_vector(corner_at(world, 3).normal, 0.6f, 0, 0.8f);
    assert_vector(corner_at(world, 3).uv, 0.25f, 0.25f);
}

static void assert_covers(const char *path, size_t triangles, float area) {
    const scene *world = imported(path);
    assert_int_equal(scene_triangle_count(world), triangles);
    for (size_t i = 0; i < 3 * triangles; i += 3) {
        vec3s origin = corner_at(world, i).position;
        vec3s cross = glms_vec3_cross(glms_vec3_sub(corner_at(world, i + 1).position, origin),
                                      glms_vec3_sub(corner_at(world, i + 2).position, origin));
        assert_true(cross.z >= 0);
        area -= cross.z / 2;
    }
    assert_near(area, 0, 1e-5);
}

static void concave_polygons_keep_their_area_from_any_first_corner(void **state) {
    for (int i = 0; i < 8; i++) {
        char corners[32] = "";
        for (int j = 0; j < 8; j++) {
            sprintf(corners + strlen(corners), " %d", 1 + (i + j) % 8);
        }
        assert_covers(scratch_printf("u.obj",
                                     "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 2 2 0\nv 2 1 0\nv 1 1 0\n"
                                     "v 1 2 0\nv 0 2 0\nf%s\n",
                                     corners),
                      6, 5);
        assert_covers(scratch_printf("dart.obj",
                                     "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf %d %d %d %d\n",
                                     1 + i % 4, 1 + (i + 1) % 4, 1 + (i + 2) % 4, 1 + (i + 3) % 4),
                      2, 4);
    }
}

static void untidy_text_reads_the_same(void **state) {
    const scene *world = imported(OBJ("\xEF\xBB\xBFv 0,5 0 0 1 0.5 0 1\r\n  v\t1e0 0 0 # note\r\n"
                                      "v -.5 \\\r\n +1. 0 1\r\n\r\no front door\r\nf 1 2 3"));
    assert_vector(corner_at(world, 0).position, 0.5f, 0, 0);
    assert_vector(corner_at(world, 0).color, 1, 0.5f, 0);
    assert_vector(corner_at(world, 2).position, -0.5f, 1, 0);
    assert_vector(corner_at(world, 2).color, 1, 1, 1);
    assert_int_equal(arrlen(world->nodes), 1);
    assert_string_equal(world->nodes[0].name, "front door");
    world = imported(OBJ("v 100000000000000000000000 0 0\n" TRIANGLE_OBJ));
    assert_near(corner_at(world, 0).position.x / 1e23, 1, 1e-6);
}

static void materials_come_from_the_library(void **state) {
    scratch_image("a leaf.png", (rgba){0, 255, 0, 255});
    scratch_text("My Lib.mtl", "\xEF\xBB\xBFnewmtl glass\r\n\tKd 0.5 0.25 1\r\nd 0.5\r\n"
                               "newmtl leaf\nKd 0 0 0\nmap_d C:\\art\\a leaf.png\n"
                               "map_Kd -s 2 4 -o 0.5 0.25 0 -clamp on C:\\art\\a leaf.png\n"
                               "newmtl twin\nmap_Kd A LEAF.png\nnewmtl red\nKd 1 0 0\n");
    const scene *world = imported(OBJ("mtllib my lib.mtl\n" TRIANGLE_OBJ "vt 1 1\n"
                                      "usemtl glass\nf 1 2 3\nusemtl leaf\nf 1/1 2/1 3/1\n"
                                      "usemtl twin\nf 1 2 3\n"));
    assert_vector(material_at(world, 0)->color, 1, 1, 1);
    const scene_material *glass = material_at(world, 3), *leaf = material_at(world, 6);
    assert_vector(glass->color, 0.5f, 0.25f, 1);
    assert_true(glass->alpha_mode == ALPHA_BLEND && glass->alpha == 0.5f);
    assert_vector(leaf->color, 1, 1, 1);
    assert_true(leaf->alpha_mode == ALPHA_CUTOUT && leaf->wrap[0] == WRAP_CLAMP);
    assert_vector(corner_at(world, 6).uv, 2.5f, 1 - 4.25f);
    assert_int_equal(material_at(world, 9)->texture, leaf->texture);
    assert_int_equal(arrlen(world->textures), 1);
    assert_int_equal(arrlen(world->origin.files), 3);
    assert_string_equal(import_warnings(), "");
}

static void blenders_colors_are_linear(void **state) {
    scratch_text("b.mtl", "# Blender 4.0 MTL File: 'a.blend'\nnewmtl grey\nKd 0.5 0.5 0.5\n");
    const scene *world = imported(OBJ("mtllib b.mtl\nusemtl grey\n" TRIANGLE_OBJ));
    assert_near(material_at(world, 0)->color.x, 0.735357, 1e-4);
}

static void what_is_skipped_is_named(void **state) {
    const scene *world = imported(OBJ("mtllib gone.mtl\nusemtl a\n" TRIANGLE_OBJ "l 1 2\n"));
    assert_string_equal(world->nodes[0].name, "sample");
    assert_contains(import_warnings(), "\"gone.mtl\" is missing");
    assert_contains(import_warnings(), "points, lines");
}

static void damaged_files_are_refused(void **state) {
    assert_refused(OBJ("v 0 0 0\nv 1 O 0\n" TRIANGLE_OBJ), ":2: \"O\" is not a finite number");
    assert_refused(OBJ("v nan 0 0\n" TRIANGLE_OBJ), ":1: \"nan\" is not a finite number");
    assert_refused(OBJ("v 0 0\n" TRIANGLE_OBJ), ":1: \"v\" has too few numbers");
    assert_refused(OBJ(TRIANGLE_OBJ "f 1 2 4\n"), ":5: a face uses vertex 4, but the file has 3");
    assert_refused(OBJ(TRIANGLE_OBJ "f 0 1 2\n"), ":5: \"0\" is out of range");
    assert_refused(OBJ(TRIANGLE_OBJ "vt 0 0\nf 1/1 2/1 3"), ":6: the file is cut off");
    assert_refused(OBJ("hello\n"), "no triangles");
    assert_refused(scratch_file("code.obj", "L\1\3\0", 4), "not text");
    assert_refused_when_cut("cut.obj", TRIANGLE_OBJ, 1, strlen(TRIANGLE_OBJ) - 2, 1);
    scratch_text("bad.mtl", "newmtl a\nKd 1 x 1\n");
    assert_refused(OBJ("mtllib bad.mtl\n" TRIANGLE_OBJ), "bad.mtl:2: Kd needs");
}

static void missing_empty_unknown_and_huge_files_are_refused(void **state) {
    assert_refused(scratch_path("gone.obj"), "No such file");
    assert_refused(OBJ(""), "the file is empty");
    assert_refused(scratch_text("a.stl", "solid"), "unknown kind of file");
    const char *path = OBJ(TRIANGLE_OBJ);
    assert_int_equal(truncate(path, (256 << 20) + 1), 0);
    assert_refused(path, "over the limit of 256 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_normals_follow_the_crease_angle),
        cmocka_unit_test(smoothing_groups_overrule_the_crease_angle),
        cmocka_unit_test(given_normals_and_uvs_survive_faces_without_them),
        cmocka_unit_test(concave_polygons_keep_their_area_from_any_first_corner),
        cmocka_unit_test(untidy_text_reads_the_same),
        cmocka_unit_test(materials_come_from_the_library),
        cmocka_unit_test(blenders_colors_are_linear),
        cmocka_unit_test(what_is_skipped_is_named),
        cmocka_unit_test(damaged_files_are_refused),
        cmocka_unit_test(missing_empty_unknown_and_huge_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
