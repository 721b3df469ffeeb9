// The parts of the player that touch no hardware, run on the PC.
#include <math.h>

#include <gtelight/gtelight.h>

#include "ps1/player/budget.h"
#include "ps1/player/controls.h"
#include "ps1/player/overlay.h"
#include "ps1/text.h"
#include "raster/raster.h"
#include "support/support.h"

static gtl_pack_scene scene_seen_from(gtl_point eye, uint32_t radius) {
    return (gtl_pack_scene){.camera = gtl_camera_look_at(eye, (gtl_point){0}, 256),
                            .radius = radius};
}

static void hold_for_a_second(player_controls *controls, ps1_pad pad, int frame_rate) {
    for (int frame = 0; frame < frame_rate; frame++, pad.pressed = 0) {
        controls_update(controls, &pad, 1000000 / frame_rate);
    }
}

static void assert_eye(const player_controls *controls, double x, double y, double z,
                       double slack) {
    assert_near(controls->camera.eye.x, x, slack);
    assert_near(controls->camera.eye.y, y, slack);
    assert_near(controls->camera.eye.z, z, slack);
}

static void the_camera_leaves_the_scenes_own_without_a_jump(void **state) {
    for (int i = 0; i < 125; i++) {
        gtl_point eye = {(i % 5 - 2) * 4000, (i / 5 % 5 - 2) * 3000, (i / 25 - 2) * 5000};
        gtl_pack_scene scene = scene_seen_from(eye, 8000);
        player_controls controls;
        controls_init(&controls, &scene);
        hold_for_a_second(&controls, (ps1_pad){.held = PS1_PAD_SQUARE}, 60);
        assert_memory_equal(&controls.camera, &scene.camera, sizeof scene.camera);
        assert_near(controls.light_turn, GTL_TURN / 4.0, 2);

        controls_update(&controls, &(ps1_pad){.held = PS1_PAD_LEFT}, 100);
        assert_eye(&controls, eye.x, eye.y, eye.z, eye.x || eye.z ? 20 : 80); // off the pole
        assert_near(controls.camera.rotation.m[0][0], scene.camera.rotation.m[0][0], 8);

        controls_update(&controls, &(ps1_pad){.held = PS1_PAD_SELECT}, 100);
        assert_memory_equal(&controls.camera, &scene.camera, sizeof scene.camera);
        assert_int_equal(controls.light_turn, 0);
    }
}

static void orbiting_is_the_same_at_any_frame_rate(void **state) {
    gtl_pack_scene scene = scene_seen_from((gtl_point){0, 0, -10000}, 5000);
    for (int rate = 10; rate <= 60; rate += 25) {
        player_controls controls;
        controls_init(&controls, &scene);
        hold_for_a_second(&controls, (ps1_pad){.held = PS1_PAD_RIGHT}, rate);
        assert_eye(&controls, 10000, 0, 0, 40);
        hold_for_a_second(&controls, (ps1_pad){.left.y = -GTL_ONE / 2}, rate);
        assert_eye(&controls, 7071, -7071, 0, 40);
        hold_for_a_second(&controls, (ps1_pad){.held = PS1_PAD_R1}, rate);
        assert_eye(&controls, 7071 / M_E, -7071 / M_E, 0, 40);
        for (int seconds = 0; seconds < 9; seconds++) {
            hold_for_a_second(&controls, (ps1_pad){.held = PS1_PAD_L1 | PS1_PAD_UP}, rate);
        }
        assert_eye(&controls, 0, 5000 - GTL_GTE_MAX_DEPTH, 0, 800);
    }
}

static void walking_suits_the_scenes_size_at_any_frame_rate(void **state) {
    const uint32_t radii[] = {40, 16000, 4000000};
    for (int i = 0; i < 9; i++) {
        int rate = 10 + i % 3 * 25;
        uint32_t radius = radii[i / 3];
        double stride = radius / 4.0, slack = 1 + stride / 100, arc = stride * 2 / M_PI;
        gtl_pack_scene scene = scene_seen_from((gtl_point){0, -30, -100}, radius);
        player_controls controls;
        controls_init(&controls, &scene);
        hold_for_a_second(&controls, (ps1_pad){.held = PS1_PAD_UP, .pressed = PS1_PAD_TRIANGLE},
                          rate);
        assert_eye(&controls, 0, -30, stride - 100, slack);
        hold_for_a_second(&controls, (ps1_pad){.held = PS1_PAD_L1}, rate);
        hold_for_a_second(&controls, (ps1_pad){.held = PS1_PAD_CROSS | PS1_PAD_UP}, rate);
        assert_eye(&controls, -stride, -30 - stride, stride - 100, slack);
        hold_for_a_second(&controls, (ps1_pad){.held = PS1_PAD_UP | PS1_PAD_RIGHT}, rate);
        assert_eye(&controls, arc - stride, -30 - stride, stride + arc - 100, slack);
    }
}

static uint32_t memory[1 << 14];

static gtl_draw_list empty_list(void) {
    gtl_draw_list list;
    gtl_draw_list_init(&list, memory, 1, memory + 1, sizeof memory / sizeof *memory - 1);
    gtl_draw_list_clear(&list);
    return list;
}

static void text_has_its_shape_and_keeps_to_its_bound(void **state) {
    gtl_draw_list list = empty_list();
    ps1_text text = {.list = &list, .color = {.r = 255}};
    ps1_text_number(&text, 7, 1, 4);
    ps1_text_print(&text, "k");
    raster_gpu *gpu = raster_create();
    raster_write(gpu, &(uint32_t){GTL_GP0_AREA_TO | 0x7FFFF}, 1);
    raster_write_chain(gpu, memory, sizeof memory, gtl_draw_list_head(&list));
    const char *rows[] = {"    ###     ### # # ", "    # #       # # # ", "    # #       # ##  ",
                          "    # #      #  # # ", "    ###  #   #  # # "};
    for (int i = 0; i < 40 * 10; i++) {
        assert_int_equal(raster_vram(gpu)[i / 40 * RASTER_WIDTH + i % 40],
                         rows[i / 80][i % 40 / 2] == '#' ? 31 : 0);
    }
    raster_destroy(gpu);

    for (int code = 1; code < 256; code++) {
        list = empty_list();
        ps1_text_print(&text, (char[]){(char)code, 0});
        assert_in_range(list.next - list.packets, 0, PS1_TEXT_CHARACTER_WORDS);
    }
}

static void the_overlay_keeps_to_its_budget(void **state) {
    for (uint32_t digit = 0; digit < 10; digit++) {
        uint32_t count = digit * 11111, time = digit * 1111100;
        frame_record frame = {.stats = {.drawn = count, .back_facing = count, .no_room = count},
                              .scene_time = time,
                              .time = {time, time, time}};
        gtl_draw_list list = empty_list();
        overlay_message(&list, gtl_status_message(GTL_BUFFER_FULL));
        overlay_figures(&list, &frame, false, false);
        assert_in_range(list.next - list.packets, 1, PLAYER_OVERLAY_WORDS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_leaves_the_scenes_own_without_a_jump),
        cmocka_unit_test(orbiting_is_the_same_at_any_frame_rate),
        cmocka_unit_test(walking_suits_the_scenes_size_at_any_frame_rate),
        cmocka_unit_test(text_has_its_shape_and_keeps_to_its_bound),
        cmocka_unit_test(the_overlay_keeps_to_its_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
