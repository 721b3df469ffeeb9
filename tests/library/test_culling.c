// Culling drops nothing that would show, and does drop what is plainly out of view.
#include <math.h>
#include <stdlib.h>

#include "library/random_stage.h"

static int32_t of_any_size(random_state *random, int bits) {
    const int32_t most = (1 << random_between(random, 0, bits)) - 1;
    return random_between(random, -most, most);
}

static void vary_view(gtl_view_def *def, random_state *random, bool turned) {
    def->camera.focal_length = GTL_MIN_FOCAL_LENGTH + abs(of_any_size(random, 12)) % 4065;
    def->camera.eye = (gtl_point){of_any_size(random, 26), of_any_size(random, 26), 0};
    def->camera.rotation = turned ? random_rotation(random) : def->camera.rotation;
    def->viewport = (gtl_rect){random_between(random, -200, 0), random_between(random, -200, 0),
                               random_between(random, 8, 1000), random_between(random, 8, 490)};
    def->draw_distance = GTL_MAX_DEPTH >> random_between(random, 0, 8);
}

// Rigid, scaled by up to 4, or with each element about 1, which stretches the most for their size.
static gtl_mat3 any_matrix(random_state *random) {
    gtl_mat3 matrix = random_rotation(random);
    const int kind = random_between(random, 0, 3);
    for (int i = 0; kind > 1 && i < 9; i++) {
        matrix.m[i / 3][i % 3] =
            kind == 2 ? of_any_size(random, 14) : GTL_ONE + random_between(random, -9, 12);
    }
    return matrix;
}

static void apply(const gtl_mat3 *matrix, const double in[3], double out[3]) {
    for (int i = 0; i < 3; i++) {
        out[i] =
            (matrix->m[i][0] * in[0] + matrix->m[i][1] * in[1] + matrix->m[i][2] * in[2]) / GTL_ONE;
    }
}

// Moves the mesh until this point of it lies at `wanted` in the view. The camera's transpose is
// only nearly its inverse, so that takes a few steps.
static void place(stage *set, const double point[3], const double wanted[3]) {
    const gtl_camera *camera = &set->def.camera;
    const gtl_mat3 back = gtl_mat3_transpose(&camera->rotation);
    double from_eye[3] = {0, 0, 0}, seen[3], step[3], from_pivot[3];
    for (int round = 0; round < 4; round++) {
        apply(&camera->rotation, from_eye, seen);
        apply(&back, (double[]){wanted[0] - seen[0], wanted[1] - seen[1], wanted[2] - seen[2]},
              step);
        from_eye[0] += step[0], from_eye[1] += step[1], from_eye[2] += step[2];
    }
    apply(&set->transform.matrix, point, from_pivot);
    set->transform.translation = (gtl_point){camera->eye.x + lround(from_eye[0] - from_pivot[0]),
                                             camera->eye.y + lround(from_eye[1] - from_pivot[1]),
                                             camera->eye.z + lround(from_eye[2] - from_pivot[2])};
}

static void a_corner_just_within_the_view_keeps_its_face(void **state) {
    random_state random = {1};
    int tried = 0;
    for (int turn = 0; turn < 20000; turn++) {
        stage *set = new_stage();
        const bool turned = turn % 2;
        vary_view(&set->def, &random, turned);
        set->transform.matrix = any_matrix(&random);
        const int32_t aside = of_any_size(&random, 14), origin = turn % 3 ? 0 : aside;
        for (int i = 0; i < 4; i++) {
            set->positions[i] =
                (gtl_vec3){aside + of_any_size(&random, 13), aside + of_any_size(&random, 13),
                           aside + of_any_size(&random, 13), 0};
        }
        set->mesh.origin = (gtl_vec3){origin, origin / 2, origin / 4, 0};
        const gtl_vec3 at = set->positions[1], steps = set->mesh.origin;
        const double corner[3] = {at.x + 4096.0 * steps.x, at.y + 4096.0 * steps.y,
                                  at.z + 4096.0 * steps.z};

        // A turned camera's product with the matrix is rounded to 1/4096.
        const double error =
            4 + turned * (fabs(corner[0]) + fabs(corner[1]) + fabs(corner[2])) / GTL_ONE;
        const double farthest = set->def.draw_distance - error - 1;
        const double depth = turn % 5 ? abs(of_any_size(&random, 19)) : farthest;
        const double scale = (depth - error) / set->def.camera.focal_length;
        const double across = (set->def.viewport.width / 2.0 - 2) * scale - error,
                     down = (set->def.viewport.height / 2.0 - 2) * scale - error;
        if (depth < GTL_NEAREST_DEPTH + error || depth > farthest || across < 0 || down < 0) {
            continue;
        }
        place(set, corner,
              (double[]){across * random_between(&random, -1, 1),
                         down * random_between(&random, -1, 1), depth});
        assert_int_equal(prepare_stage(set), GTL_OK);
        assert_int_equal(gtl_mesh_draw(&set->gte, &set->view, &set->mesh, &set->options), GTL_OK);
        if (set->list.stats.out_of_view) {
            fail_msg("turn %d is counted as out of view", turn);
        }
        tried++;
    }
    assert_true(tried > 5000);
}

// Without geometry, a draw that looked inside a cluster would crash.
static void a_mesh_out_of_view_is_not_read(void **state) {
    const gtl_point places[] = {{5000, 0, 2000}, {0, -4000, 2000},   {0, 0, -1000},
                                {0, 0, 1 << 20}, {1 << 30, 0, 2000}, {INT32_MIN, INT32_MAX, 2000}};
    for (size_t i = 0; i < 2 * sizeof places / sizeof *places; i++) {
        stage *set = new_stage();
        set->transform.translation = places[i / 2];
        set->transform.matrix.m[2][2] = i % 2 ? GTL_ONE + 500 : GTL_ONE;
        set->geometry.positions = NULL;
        assert_int_equal(draw_stage(set), 0);
        assert_int_equal(set->list.stats.out_of_view, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corner_just_within_the_view_keeps_its_face),
        cmocka_unit_test(a_mesh_out_of_view_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
