#include "import/imported.h"

#define HEADER(format, end)                                                                        \
    "ply" end "format " format " 1.0" end "comment TextureFile skin.png" end                       \
    "element vertex 3" end "property uchar red" end "property uchar green" end                     \
    "property uchar blue" end "property float x" end "property double y" end                       \
    "property short z" end "property uchar flags" end "element face 1" end                         \
    "property list uchar int vertex_indices" end "end_header" end

#define TEXT_VERTICES "10 128 255 0 0 -2 0\n0 0 0 1 0 -2 0\n0 0 0 0 0.5 -2 0\n"

static void assert_is_the_triangle(const char *path) {
    scratch_image("skin.png", (rgba){0});
    const scene *world = imported(path);
    assert_int_equal(scene_triangle_count(world), 1);
    assert_vector(corner_at(world, 0).color, 10 / 255.0f, 128 / 255.0f, 1);
    assert_vector(corner_at(world, 1).position, 1, 0, -2);
    assert_vector(corner_at(world, 2).position, 0, 0.5f, -2);
    assert_vector(corner_at(world, 2).normal, 0, 0, 1);
    assert_vector(material_at(world, 0)->color, 1, 1, 1);
    assert_int_equal(material_at(world, 0)->texture, 0);
}

static void text_reads_whole_and_is_refused_when_cut(void **state) {
    static const char text[] = HEADER("ascii", "\r\n") TEXT_VERTICES "\n3 0 1 2\n";
    assert_is_the_triangle(scratch_text("text.PLY", text));
    assert_refused_when_cut("cut.ply", text, 3, strlen(text) - 2, 1);
}

static void put(FILE *out, const void *value, size_t size, bool big_endian) {
    for (size_t i = 0; i < size; i++) {
        fputc(((const uint8_t *)value)[big_endian ? size - 1 - i : i], out);
    }
}

// The data's first byte, 10, is also a line feed.
static void binary_reads_in_either_byte_order_and_is_refused_when_cut(void **state) {
    for (int big = 0; big < 2; big++) {
        bytes file;
        FILE *out = open_memstream((char **)&file.data, &file.size);
        fputs(big ? HEADER("binary_big_endian", "\n") : HEADER("binary_little_endian", "\n"), out);
        for (int i = 0; i < 3; i++) {
            fputs("\x0A\x80\xFF", out);
            put(out, &(float){i == 1 ? 1.0f : 0.0f}, 4, big);
            put(out, &(double){i == 2 ? 0.5 : 0}, 8, big);
            put(out, &(int16_t){-2}, 2, big);
            fputc(0, out);
        }
        fputc(3, out);
        for (int32_t i = 0; i < 3; i++) {
            put(out, &i, 4, big);
        }
        fclose(out);
        assert_is_the_triangle(scratch_file("binary.ply", file.data, file.size));
        assert_refused_when_cut("cut.ply", file.data, 3, file.size - 1, 1);
        free(file.data);
    }
}

static void damaged_files_are_refused(void **state) {
    static const char *const cases[][2] = {
        {HEADER("ascii", "\n") TEXT_VERTICES "3 0 1 3\n", "uses vertex 3, but the file has 3"},
        {HEADER("ascii", "\n") "0 0 0 inf 0 0 0\n", ":15: \"inf\" is not a finite number"},
        {"ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nelement face 2\n"
         "property list uchar int vertex_indices\nend_header\n0\n1\n2\n3 0 1 2\n0\n",
         "a face has no corners"},
        {HEADER("morse", "\n"), ":2: the header is malformed"},
        {"ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nend_header\n1\n", "points"},
        {"ply\nformat ascii 1.0\nelement vertex 4000000000\nend_header\n", "over the limit"},
        {"solid cube\n", "not a PLY file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(scratch_text("bad.ply", cases[i][0]), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_reads_whole_and_is_refused_when_cut),
        cmocka_unit_test(binary_reads_in_either_byte_order_and_is_refused_when_cut),
        cmocka_unit_test(damaged_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
