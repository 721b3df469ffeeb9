#include "import/imported.h"

static scene last;
static char warnings[4096];

static bool run_import(const char *path, report *log) {
    scene_free(&last);
    last = (scene){0};
    bool succeeded = read_scene(path, NULL, &last, log);
    warnings[0] = '\0';
    for (ptrdiff_t i = 0; i < arrlen(log->warnings); i++) {
        size_t used = strlen(warnings);
        snprintf(warnings + used, sizeof warnings - used, "%s\n", log->warnings[i]);
    }
    return succeeded;
}

const scene *imported(const char *path) {
    report log = {0};
    if (!run_import(path, &log)) {
        fail_msg("%s", log.error);
    }
    assert_null(log.error);
    report_free(&log);
    return &last;
}

const char *import_warnings(void) {
    return warnings;
}

void assert_refused(const char *path, const char *cause) {
    report log = {0};
    if (run_import(path, &log)) {
        fail_msg("%s was not refused with \"%s\"", path, cause);
    }
    assert_contains(log.error, path);
    assert_contains(log.error, cause);
    report_free(&log);
}

void assert_refused_when_cut(const char *name, const void *data, size_t shortest, size_t longest,
                             size_t step) {
    for (size_t size = shortest; size <= longest; size += step) {
        assert_refused(scratch_file(name, data, size), "cut off");
    }
}

const char *scratch_printf(const char *name, const char *format, ...) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_image(const char *name, rgba color) {
    const char *path = scratch_path(name);
    image picture = {.width = 1, .height = 1, .pixels = &color};
    assert_true(image_write_png(&picture, path, &(report){0}));
    return path;
}

const scene_node *node_named(const scene *world, const char *name) {
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        if (strcmp(world->nodes[i].name, name) == 0) {
            return &world->nodes[i];
        }
    }
    fail_msg("no node is named \"%s\"", name);
    abort();
}

// Leaves `corner` relative to the part.
static scene_part part_holding(const scene *world, size_t *corner, ptrdiff_t *node) {
    for (*node = 0; *node < arrlen(world->nodes); ++*node) {
        const scene_part *parts = world->nodes[*node].parts;
        for (ptrdiff_t i = 0; i < arrlen(parts); i++) {
            size_t count = arrlenu(world->meshes[parts[i].mesh].indices);
            if (*corner < count) {
                return parts[i];
            }
            *corner -= count;
        }
    }
    fail_msg("the scene has too few triangles");
    abort();
}

scene_vertex corner_at(const scene *world, size_t index) {
    ptrdiff_t node;
    const scene_mesh *mesh = &world->meshes[part_holding(world, &index, &node).mesh];
    scene_vertex vertex = mesh->vertices[mesh->indices[index]];
    mat4s *matrices = scene_world_matrices(world);
    vertex.position = glms_mat4_mulv3(matrices[node], vertex.position, 1);
    free(matrices);
    return vertex;
}

const scene_material *material_at(const scene *world, size_t corner) {
    ptrdiff_t node;
    return &world->materials[part_holding(world, &corner, &node).material];
}

void check_vector(const float *actual, const float *expected, size_t count, const char *file,
                  int line) {
    static const char *const names[] = {"X", "Y", "Z", "W"};
    for (size_t i = 0; i < count; i++) {
        check_near(actual[i], expected[i], 1e-4, names[i], file, line);
    }
}
