#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

#include "scene_file/read_scene.h"
#include "viewer/canvas.h"
#include "viewer/live_scene.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

static live_scene live;
static double now;

static bool load(const void *path, scene *out, report *log) {
    return read_scene(path, NULL, out, log);
}

// The last news in that many seconds of a pretended clock.
static reload_result poll_for(double seconds) {
    reload_result last = RELOAD_NO_NEWS;
    for (int i = 0; i < seconds * 10; i++) {
        reload_result result = live_scene_poll(&live, now += 0.1);
        last = result == RELOAD_NO_NEWS ? last : result;
    }
    return last;
}

static int set_up(void **unused) {
    scratch_text("a.obj", TRIANGLE);
    const char *path = scratch_text("scene.yaml", "objects: [{model: a.obj}]\n");
    assert_true(live_scene_open(&live, (scene_loader){load, path}, &(report){0}));
    poll_for(1);
    return 0;
}

static int tear_down(void **unused) {
    live_scene_close(&live);
    return 0;
}

static void a_renamed_file_reloads_once(void **unused) {
    assert_int_equal(poll_for(5), RELOAD_NO_NEWS);
    rename(scratch_text("b.obj", TRIANGLE "f 3 2 1\n"), scratch_path("a.obj"));
    assert_int_equal(poll_for(1), RELOAD_DONE);
    assert_int_equal(scene_triangle_count(live.world), 2);
    assert_int_equal(poll_for(5), RELOAD_NO_NEWS);
}

static void a_slow_write_or_a_short_absence_is_waited_out(void **unused) {
    remove(scratch_path("a.obj"));
    assert_int_equal(poll_for(0.8), RELOAD_NO_NEWS);
    static const char text[] = TRIANGLE "f 3 2 1\n";
    for (size_t size = 1; size < sizeof text; size++) {
        scratch_file("a.obj", text, size);
        assert_int_equal(poll_for(0.2), RELOAD_NO_NEWS);
    }
    assert_int_equal(poll_for(1), RELOAD_DONE);
    assert_int_equal(scene_triangle_count(live.world), 2);
}

static void a_failure_keeps_the_scene_until_the_missing_model_appears(void **unused) {
    const scene *good = live.world;
    scratch_text("scene.yaml", "objects: [{model: a.obj}, {model: late.obj}]\n");
    assert_int_equal(poll_for(1), RELOAD_FAILED);
    assert_contains(live.log.error, "late.obj");
    assert_int_equal(poll_for(5), RELOAD_NO_NEWS);
    assert_ptr_equal(live.world, good);
    scratch_text("late.obj", TRIANGLE);
    assert_int_equal(poll_for(60), RELOAD_DONE);
    assert_null(live.log.error);
    assert_int_equal(scene_triangle_count(live.world), 2);
}

static void a_file_that_dropped_out_is_noticed_when_it_returns(void **unused) {
    scratch_text("a.mtl", "newmtl m\nKd 1 0 0\n");
    scratch_text("a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE);
    assert_int_equal(poll_for(1), RELOAD_DONE);
    remove(scratch_path("a.mtl"));
    assert_int_not_equal(poll_for(2), RELOAD_NO_NEWS);
    scratch_text("a.mtl", "newmtl m\nKd 0 1 0\n");
    assert_int_equal(poll_for(1), RELOAD_DONE);
    assert_int_equal(arrlen(live.world->origin.files), 3);
}

static void any_error_text_can_be_drawn(void **unused) {
    char **lines = canvas_wrap("caf\xC3\xA9\n\xFF x", 1, canvas_text_width("caf?\\x0a\\xff ", 1));
    assert_int_equal(arrlen(lines), 2);
    assert_int_equal(strcasecmp(lines[0], "caf?\\x0a\\xff"), 0);
    assert_string_equal(lines[1], "x");
    free(lines[0]);
    free(lines[1]);
    arrfree(lines);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_renamed_file_reloads_once),
        TEST(a_slow_write_or_a_short_absence_is_waited_out),
        TEST(a_failure_keeps_the_scene_until_the_missing_model_appears),
        TEST(a_file_that_dropped_out_is_noticed_when_it_returns),
        cmocka_unit_test(any_error_text_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
