// The harness itself, with the start-up code and the GPU driver.
#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "console/programs/scenario.h"
#include "console/run.h"

#define SCENARIO(...)                                                                              \
    ((emulator_job){.program = EMULATOR_PROGRAM("scenario"),                                       \
                    .input = (uint32_t[]){__VA_ARGS__},                                            \
                    .input_size = sizeof((uint32_t[]){__VA_ARGS__})})

static void assert_fails(emulator_job job, const char *cause, const char *detail) {
    emulator_result result;
    report log = {0};
    assert_false(emulator_run(&job, &result, &log));
    assert_contains(log.error, job.program);
    assert_contains(log.error, cause);
    assert_contains(log.error, detail);
    report_free(&log);
}

static void *run_echo(void *argument) {
    emulator_result *result = ALLOCATE(emulator_result, 1);
    report log = {0};
    emulator_run(&SCENARIO(SCENARIO_ECHO, *(uint32_t *)argument), result, &log);
    report_free(&log);
    return result;
}

static void parallel_runs_keep_their_own_input_and_text(void **state) {
    uint32_t arguments[] = {0, 4000000000};
    const char *texts[] = {"argument 0", "argument 4000000000"};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        pthread_create(&threads[i], NULL, run_echo, &arguments[i]);
    }
    for (int i = 0; i < 2; i++) {
        emulator_result *result;
        pthread_join(threads[i], (void **)&result);
        assert_int_equal(result->output_size, 8);
        assert_int_equal(((const uint32_t *)result->output)[1], arguments[i]);
        assert_string_equal(result->printed, texts[i]);
        emulator_result_free(result);
        free(result);
    }
}

static void vram_and_display_origin_come_back(void **state) {
    emulator_result result =
        run_on_console(SCENARIO(SCENARIO_UPLOAD, 0, 0x20001, 0x40003, 0x60005));
    assert_memory_equal(&result.vram[7 * 1024 + 4], ((uint16_t[]){0, 1, 2, 3, 0}), 10);
    assert_memory_equal(&result.vram[8 * 1024 + 4], ((uint16_t[]){0, 4, 5, 6, 0}), 10);
    assert_int_equal(result.display_x, 320);
    assert_int_equal(result.display_y, 256);
    emulator_result_free(&result);
}

static void a_crash_gives_its_cause(void **state) {
    assert_fails(SCENARIO(SCENARIO_LOAD, 0x80000001), "address error on load", "BadVAddr 80000001");
    assert_fails(SCENARIO(SCENARIO_CALL, 0), "address 0", "EPC 00000000");
}

static void a_hang_gives_its_place_and_last_words(void **state) {
    emulator_job job = SCENARIO(SCENARIO_HANG, 0);
    job.time_limit = 0.5;
    assert_fails(job, "hung: still at PC 8001", "last words");
}

static void bad_jobs_are_refused(void **state) {
    assert_fails((emulator_job){.program = scratch_path("none.exe")}, "No such file", "");
    assert_fails((emulator_job){.program = scratch_text("text.exe", "text")}, "not a PS-EXE", "");
    static const char cut[3000] = "PS-X EXE";
    assert_fails((emulator_job){.program = scratch_file("cut.exe", cut, sizeof cut)}, "length", "");
    emulator_job job = SCENARIO(SCENARIO_ECHO);
    job.input_size = EMULATOR_RAM_BYTES;
    assert_fails(job, "2097152 bytes", "room for");
}

static void the_stopwatch_outlasts_its_counter(void **state) {
    const uint32_t turns[] = {1000, 262140, 20000000};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        emulator_job job = SCENARIO(SCENARIO_STOPWATCH, turns[i]);
        job.pal = i == 1;
        emulator_result result = run_on_console(job);
        assert_in_range(*(const uint32_t *)result.output, 2 * turns[i], 2 * turns[i] + 80);
        emulator_result_free(&result);
    }
}

static void a_silent_program_runs_for_its_frames(void **state) {
    for (int pal = 0; pal < 2; pal++) {
        emulator_result result = run_on_console(
            (emulator_job){.program = EMULATOR_PROGRAM("frame_counter"), .frames = 30, .pal = pal});
        assert_true(result.vram[0] >= 30);
        assert_int_equal(result.vram[1], pal);
        emulator_result_free(&result);
    }
}

static size_t count_runs_files(const char *pattern) {
    char *path = format_text("%s/%s", getenv("TMPDIR"), pattern);
    glob_t found;
    glob(path, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    free(path);
    return count;
}

static void an_interrupted_run_cleans_up(void **state) {
    pid_t runner = fork();
    if (runner == 0) {
        emulator_run(&SCENARIO(SCENARIO_HANG, 0), &(emulator_result){0}, &(report){0});
        _exit(0);
    }
    int status = 0;
    while (count_runs_files("*/sound.wav") == 0) {
        assert_int_equal(waitpid(runner, &status, WNOHANG), 0);
        usleep(1000);
    }
    kill(runner, SIGTERM);
    waitpid(runner, &status, 0);
    assert_true(WIFSIGNALED(status));
}

static int nothing_is_left(void **state) {
    return count_runs_files("*") == 0 && wait(NULL) == -1 && errno == ECHILD ? 0 : -1;
}

#define TEST(function) cmocka_unit_test_teardown(function, nothing_is_left)

int main(void) {
    const char *folder = scratch_path("runs");
    mkdir(folder, S_IRWXU);
    setenv("TMPDIR", folder, 1);
    const struct CMUnitTest tests[] = {
        TEST(parallel_runs_keep_their_own_input_and_text),
        TEST(vram_and_display_origin_come_back),
        TEST(a_crash_gives_its_cause),
        TEST(a_hang_gives_its_place_and_last_words),
        TEST(bad_jobs_are_refused),
        TEST(the_stopwatch_outlasts_its_counter),
        TEST(a_silent_program_runs_for_its_frames),
        TEST(an_interrupted_run_cleans_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
