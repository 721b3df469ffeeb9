// Times each lighting call in a loop over arrays in RAM, the loop's own cycles included.
#include <gtelight/gtelight.h>

#include "emulator/guest/guest.h"
#include "protocol.h"
#include "ps1/gpu.h"

enum { COUNT = BENCH_REPEATS + 2 };

// Not static, so that the compiler can assume nothing of them.
gtl_vec3 positions[COUNT], normals[COUNT];
gtl_color same_tints[COUNT], tints[COUNT], colors[COUNT];
gtl_xy screen[COUNT];
uint16_t depths[COUNT];
gtl_projected_lit vertices[COUNT];
gtl_fogged_tri fogged[COUNT];
gtl_light_rig rig;
gtl_transform product;

static call_timings timings;

#define TIME_ONCE(name, statement)                                                                 \
    guest_stopwatch_start();                                                                       \
    statement;                                                                                     \
    timings.name = guest_stopwatch_cycles()
#define TIME_EACH(name, statement)                                                                 \
    TIME_ONCE(                                                                                     \
        name, for (int i = 0; i < BENCH_REPEATS; i++) { statement; })

int main(void) {
    static uint32_t table[64], packets[64];
    gtl_gte gte;
    gtl_draw_list list;
    gtl_view view;
    ps1_gpu_reset();
    gtl_gte_init(&gte);
    for (int i = 0; i < COUNT; i++) {
        positions[i] = (gtl_vec3){gtl_sin(i * 7), gtl_cos(i * 11), gtl_sin(i * 13), 0};
        normals[i] = gtl_normalize(positions[i].x, positions[i].y, positions[i].z);
        tints[i] = (gtl_color){(uint8_t)i, 128, 64, 0};
    }
    gtl_view_def def = {
        .camera = gtl_camera_look_at((gtl_point){3000, -4000, -15000}, (gtl_point){0, 0, 0}, 290),
        .rig = {{{normals[1], {3000, 2000, 1000}}, {normals[99], {500, 900, 1500}}},
                {400, 400, 400}},
        .fog = {9000, 30000, {40, 60, 80, 0}},
    };
    gtl_transform placed = {gtl_mat3_rotation(100, 200, 300), {0, 0, 0}};
    gtl_transform aside = {placed.matrix, {90000, 0, 0}};
    gtl_mesh mesh = {.bounds = {0, 0, 0, 1000}};
    gtl_vertex_batch batch = {BENCH_REPEATS, positions, normals, tints, screen, depths, colors};
    gtl_draw_list_init(&list, table, 64, packets, 64);

    TIME_EACH(view_init_cycles, gtl_view_init(&view, &list, &def));
    TIME_EACH(culled_mesh_cycles,
              gtl_mesh_draw(&gte, &view, &mesh, &(gtl_draw_options){.transform = &aside}));
    TIME_EACH(rig_for_object_cycles, rig = gtl_light_rig_for_object(&def.rig, &placed.matrix));
    TIME_EACH(rig_load_cycles, gtl_light_rig_load(&gte, &rig));
    TIME_EACH(rig_load_for_object_cycles,
              gtl_light_rig_load_for_object(&gte, &def.rig, &placed.matrix));
    TIME_EACH(rig_aim_for_object_cycles,
              gtl_light_rig_aim_for_object(&gte, &def.rig, &placed.matrix));
    TIME_EACH(mat3_multiply_cycles,
              product.matrix = gtl_mat3_multiply(&placed.matrix, &aside.matrix));
    TIME_EACH(gte_mat3_multiply_cycles,
              gtl_gte_mat3_multiply(&gte, &placed.matrix, &aside.matrix, &product.matrix));
    TIME_EACH(transform_multiply_cycles, product = gtl_transform_multiply(&aside, &placed));
    TIME_EACH(gte_transform_multiply_cycles,
              gtl_gte_transform_multiply(&gte, &aside, &placed, &product));
    TIME_EACH(view_load_cycles, gtl_view_load(&gte, &view, &placed));
    TIME_EACH(light_normal_cycles, colors[i] = gtl_light_normal(&gte, &normals[i]));
    TIME_EACH(project_lit_cycles,
              vertices[i] = gtl_project_lit(&gte, &positions[i], &normals[i], tints[i]));
    TIME_EACH(triangle_cycles, gtl_project_lit_triangle(&gte, &positions[i], &normals[i],
                                                        &same_tints[i], &vertices[i]));
    TIME_EACH(triangle_three_tints_cycles,
              gtl_project_lit_triangle(&gte, &positions[i], &normals[i], &tints[i], &vertices[i]));
    TIME_EACH(triangle_fogged_cycles,
              fogged[i] = gtl_project_triangle_fogged(&gte, &positions[i], &normals[i], tints[i]));
    TIME_ONCE(batch_cycles, gtl_project_lit_batch(&gte, &batch));
    TIME_ONCE(batch_fogged_cycles, gtl_project_fogged_batch(&gte, &batch));
    TIME_ONCE(batch_project_cycles, gtl_project_batch(&gte, &batch));
    TIME_ONCE(batch_light_cycles, gtl_light_batch(&gte, &batch));
    guest_finish(&timings, sizeof timings);
}
