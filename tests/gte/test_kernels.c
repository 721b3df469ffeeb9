// Holds every kernel equal to single GTE commands. A plain program, as it also runs on Arm under
// qemu-user, where cmocka is not installed.
#include <fenv.h>
#include <gtelight/simd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "gte/batch_states.h"
#include "library/random_surface.h"
#include "simd/kernel_set.h"

#define REQUIRE(condition) require(condition, #condition, __LINE__)

enum { MOST_VERTICES = 1024, FENCE_SIZE = 65536, ROUNDS = 3000 };

static const struct {
    void (*call)(gtl_gte *, const gtl_vertex_batch *);
    bool projects;
    uint32_t light;
} jobs[JOB_COUNT] = {
    [JOB_PROJECT] = {gtl_project_batch, true, 0},
    [JOB_LIGHT] = {gtl_light_batch, false, GTL_NCCS},
    [JOB_PROJECT_LIT] = {gtl_project_lit_batch, true, GTL_NCCS},
    [JOB_PROJECT_FOGGED] = {gtl_project_fogged_batch, true, GTL_NCDS},
};

// What is being tested. `emulated` takes the place of the selected kernels.
static struct {
    const char *name;
    gtl_gte fresh;
    const kernel_set *emulated;
    int round;
    batch_job job;
} subject;

static void require(bool holds, const char *condition, int line) {
    if (!holds) {
        printf("%s, round %d, job %d: line %d wants %s\n", subject.name, subject.round, subject.job,
               line, condition);
        exit(EXIT_FAILURE);
    }
}

// Memory that starts or ends at an unreadable page, so that a stray access crashes.
static void *fenced_array(int index, size_t size, bool at_end) {
    static char *arenas[6];
    if (!arenas[index]) {
        char *map =
            mmap(NULL, 3 * (size_t)FENCE_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        REQUIRE(map != MAP_FAILED);
        arenas[index] = map + FENCE_SIZE;
        REQUIRE(mprotect(arenas[index], FENCE_SIZE, PROT_READ | PROT_WRITE) == 0);
    }
    return arenas[index] + (at_end ? FENCE_SIZE - size : 0);
}

static void *fenced_copy(int index, const void *source, size_t size, bool at_end) {
    return memcpy(fenced_array(index, size, at_end), source, size);
}

static void execute_on(gtl_gte *gte, gtl_vec3 vector, uint32_t command) {
    gtl_gte_write(gte, GTL_VXY0, gtl_pair_word(vector.x, vector.y));
    gtl_gte_write(gte, GTL_VZ0, vector.z);
    gtl_gte_execute(gte, command);
}

static struct {
    gtl_vec3 positions[MOST_VERTICES], normals[MOST_VERTICES];
    gtl_color tints[MOST_VERTICES];
} input;

static void randomise_input(size_t count, random_state *random) {
    for (size_t i = 0; i < count; i++) {
        input.positions[i] = random_vector(random);
        input.normals[i] = random_vector(random);
        input.tints[i] = gtl_color_from_word(random_word(random));
    }
}

// The arrays that the job does not use are null.
static gtl_vertex_batch fenced_batch(batch_job job, size_t count, random_state *random) {
    bool at_end = random_word(random) & 1, in_place = random_word(random) & 1;
    gtl_vertex_batch batch = {.count = count};
    if (jobs[job].projects) {
        batch.positions = fenced_copy(0, input.positions, count * sizeof(gtl_vec3), at_end);
        batch.screen = fenced_array(1, count * sizeof(gtl_xy), at_end);
        batch.depth = fenced_array(2, count * sizeof(uint16_t), at_end);
    }
    if (jobs[job].light) {
        gtl_color *tints = fenced_copy(3, input.tints, count * sizeof(gtl_color), at_end);
        batch.normals = fenced_copy(4, input.normals, count * sizeof(gtl_vec3), at_end);
        batch.tints = tints;
        batch.colors = in_place ? tints : fenced_array(5, count * sizeof(gtl_color), at_end);
    }
    return batch;
}

// Returns whether a kernel ran, which shows in FLAG: any single command clears it.
static bool check_job(gtl_gte gte, batch_job job, size_t count, random_state *random) {
    subject.job = job;
    gtl_vertex_batch batch = fenced_batch(job, count, random);
    gtl_gte_write(&gte, GTL_FLAG, UINT32_MAX);
    gtl_gte reference = gte;
    if (subject.emulated) {
        gtl_run_batch(&gte, &batch, job, subject.emulated);
    } else {
        jobs[job].call(&gte, &batch);
    }
    bool kernel_ran = gtl_gte_read(&gte, GTL_FLAG) == gtl_gte_read(&reference, GTL_FLAG);
    for (unsigned reg = GTL_RT; reg < GTL_FLAG; reg++) {
        REQUIRE(gtl_gte_read(&gte, reg) == gtl_gte_read(&reference, reg));
    }
    for (size_t i = 0; i < count; i++) {
        if (jobs[job].projects) {
            execute_on(&reference, input.positions[i], GTL_RTPS);
            REQUIRE(gtl_xy_word(batch.screen[i]) == gtl_gte_read(&reference, GTL_SXY2));
            REQUIRE(batch.depth[i] == gtl_gte_read(&reference, GTL_SZ3));
        }
        if (jobs[job].light) {
            gtl_gte_write(&reference, GTL_RGBC, gtl_color_word(input.tints[i]));
            execute_on(&reference, input.normals[i], jobs[job].light);
            REQUIRE(gtl_color_word(batch.colors[i]) == gtl_gte_read(&reference, GTL_RGB2));
        }
    }
    return kernel_ran;
}

static gtl_surface random_surface(gtl_gte *gte, random_state *random, bool wild) {
    static gtl_highlight_table table;
    gtl_highlight_table_init(&table, 1 << random_between(random, 0, 7));
    gtl_light_rig rig = random_rig_of(random, random_between(random, 0, 3));
    if (wild) {
        rig.lights[0].to_light = random_vector(random);
        random_light_color(random, INT16_MAX, rig.lights[0].color);
        rig.ambient[1] = (int32_t)random_word(random);
    }
    gtl_surface_def def = {.rig = &rig, .table = &table, .to_eye = random_unit(random)};
    def.specular = (gtl_specular)random_between(random, 0, 2);
    def.specular_color = gtl_color_from_word(random_word(random));
    gtl_surface surface;
    gtl_surface_init(gte, &surface, &def);
    return surface;
}

static void surfaces_equal_single_commands(bool has_kernels) {
    static gtl_color colors[MOST_VERTICES], highlights[MOST_VERTICES];
    random_state random = {7};
    for (subject.round = 0; subject.round < ROUNDS / 3; subject.round++) {
        const size_t count = 1 + subject.round % 250, size = count * sizeof *colors;
        const bool wild = subject.round % 3 == 0, at_end = random_word(&random) & 1;
        gtl_gte gte = subject.fresh, reference = gte;
        gtl_surface surface = random_surface(&gte, &random, wild);
        randomise_input(MOST_VERTICES / 2, &random);
        for (size_t i = 0; !wild && i < count; i++) {
            input.normals[i] = random_unit(&random);
        }
        const uint32_t choice = random_word(&random);
        gtl_surface_batch batch = {
            .count = count,
            .normals = fenced_copy(0, input.normals, count * sizeof(gtl_vec3), at_end),
            .tints = choice & 1 ? input.tints : NULL,
            .baked = choice & 2 ? fenced_copy(1, &input.tints[count], size, at_end) : NULL,
            .colors = colors,
            .highlights = choice & 4 ? highlights : NULL,
            .tint = input.tints[0]};
        gtl_simd_select(&reference, GTL_SIMD_SCALAR);
        gtl_surface_light_batch(&reference, &surface, &batch);

        batch.colors = fenced_copy(2, input.tints, size, at_end);
        batch.tints = batch.tints ? batch.colors : NULL;
        batch.highlights = batch.highlights ? memset(fenced_array(3, size, at_end), 0, size) : NULL;
        if (subject.emulated) {
            // The registers as the pass would have them.
            gtl_gte_write(&reference, GTL_RBK, surface.colors[0]);
            gtl_gte_write(&reference, GTL_GBK, surface.colors[1]);
            gtl_gte_write(&reference, GTL_BBK, surface.colors[2]);
            for (int i = 0; i < 5; i++) {
                gtl_gte_write(&reference, GTL_RT + i, surface.rig.distant.cones[i]);
            }
            if (!gtl_run_surface_kernel(&reference, &surface, &batch, subject.emulated)) {
                REQUIRE(wild || count < FEWEST_FOR_KERNELS);
                continue;
            }
        } else {
            gtl_gte_write(&gte, GTL_FLAG, GTL_FLAG_SX);
            gtl_surface_light_batch(&gte, &surface, &batch);
            bool kernel_ran = gtl_gte_read(&gte, GTL_FLAG) & GTL_FLAG_SX;
            REQUIRE(wild || kernel_ran == (has_kernels && count >= FEWEST_FOR_KERNELS));
        }
        REQUIRE(memcmp(batch.colors, colors, size) == 0);
        REQUIRE(!batch.highlights || memcmp(batch.highlights, highlights, size) == 0);
    }
}

static void ordinary_scenes_run_on_the_kernels(bool has_kernels) {
    random_state random = {1};
    for (subject.round = 0; subject.round < ROUNDS / 3; subject.round++) {
        gtl_gte gte = subject.fresh;
        load_ordinary_state(&gte, &random);
        size_t count = subject.round % 250;
        randomise_input(count, &random);
        for (batch_job job = 0; job < JOB_COUNT; job++) {
            bool kernel_ran = check_job(gte, job, count, &random);
            REQUIRE(count < FEWEST_FOR_KERNELS || kernel_ran == has_kernels);
        }
    }
}

static void extreme_states_are_exact_on_either_path(bool has_kernels) {
    random_state random = {2};
    int kernel_runs = 0;
    for (subject.round = 0; subject.round < ROUNDS; subject.round++) {
        gtl_gte gte = subject.fresh;
        load_extreme_state(&gte, &random);
        size_t count = random_between(&random, FEWEST_FOR_KERNELS, 120);
        randomise_input(count, &random);
        for (batch_job job = 0; job < JOB_COUNT; job++) {
            kernel_runs += check_job(gte, job, count, &random);
        }
    }
    int percent = 100 * kernel_runs / (ROUNDS * JOB_COUNT);
    REQUIRE(!has_kernels || (percent > 25 && percent < 75));
}

// Each vertex lies far to the side, yet on the screen, so that a quotient that is one out
// moves it by up to half a pixel.
static void check_every_depth(int32_t h, random_state *random) {
    gtl_gte gte = subject.fresh;
    for (unsigned i = 0; i < 3; i++) {
        gtl_gte_write(&gte, GTL_RT + 2 * i, GTL_ONE);
    }
    gtl_gte_write(&gte, GTL_H, h);
    gtl_gte_write(&gte, GTL_TRZ, 32768);
    gtl_gte_write(&gte, GTL_OFX, random_between(random, -(15000 << 16), -(14999 << 16)));
    gtl_gte_write(&gte, GTL_OFY, random_between(random, 0, UINT16_MAX));
    for (subject.round = 0; subject.round < 65536; subject.round += MOST_VERTICES) {
        for (int i = 0; i < MOST_VERTICES; i++) {
            int depth = subject.round + i;
            int64_t unit = depth > h / 2 ? depth : h / 2;
            int64_t x = unit * random_between(random, 14000, 16000) / h;
            int64_t y = unit * random_between(random, 500, 1000) / h;
            input.positions[i] =
                (gtl_vec3){(int16_t)(x < INT16_MAX ? x : INT16_MAX),
                           (int16_t)(y < INT16_MAX ? y : INT16_MAX), (int16_t)(depth - 32768), 0};
        }
        REQUIRE(check_job(gte, JOB_PROJECT, MOST_VERTICES, random));
    }
}

static void every_depth_is_exact_in_every_rounding_mode(void) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    const int32_t focal_lengths[] = {1, 321, 4096, 20001, INT16_MAX};
    random_state random = {3};
    feclearexcept(FE_ALL_EXCEPT);
    for (size_t mode = 0; mode < sizeof modes / sizeof *modes; mode++) {
        REQUIRE(fesetround(modes[mode]) == 0);
        for (size_t i = 0; i < sizeof focal_lengths / sizeof *focal_lengths; i++) {
            check_every_depth(focal_lengths[i], &random);
        }
    }
    REQUIRE(!fetestexcept(FE_ALL_EXCEPT & ~FE_INEXACT));
}

static void check_limit(gtl_gte gte, batch_job job, gtl_vec3 worst, bool within) {
    random_state random = {4};
    randomise_input(MOST_LANES, &random);
    input.positions[0] = input.normals[0] = worst;
    REQUIRE(check_job(gte, job, MOST_LANES, &random) == within);
}

// The last state within each documented limit and the first past it, on their worst inputs.
static void kernels_run_up_to_their_limits(void) {
    for (int excess = 0; excess <= 1; excess++) {
        subject.round = excess;
        for (unsigned reg = GTL_RT; reg <= GTL_LCM; reg += 8) {
            gtl_gte gte = subject.fresh;
            gtl_gte_write(&gte, reg, gtl_pair_word(INT16_MIN, (int16_t)(-INT16_MAX - excess)));
            check_limit(gte, JOB_PROJECT_LIT, (gtl_vec3){INT16_MIN, INT16_MIN, 0, 0}, !excess);
        }
        for (unsigned axis = 0; axis < 2; axis++) {
            gtl_gte gte = subject.fresh;
            gtl_gte_write(&gte, GTL_TRX + axis, INT16_MAX);
            gtl_gte_write(&gte, GTL_TRZ, 256);
            gtl_gte_write(&gte, GTL_H, 256);
            gtl_gte_write(&gte, GTL_OFX + axis, (-15360 - excess) * 65536);
            check_limit(gte, JOB_PROJECT, (gtl_vec3){0}, !excess);
        }
        gtl_gte gte = subject.fresh;
        gtl_gte_write(&gte, GTL_H, INT16_MAX + excess);
        check_limit(gte, JOB_PROJECT, (gtl_vec3){0}, !excess);
    }
}

static void check_subject(bool has_kernels) {
    ordinary_scenes_run_on_the_kernels(has_kernels);
    surfaces_equal_single_commands(has_kernels);
    extreme_states_are_exact_on_either_path(has_kernels);
    if (has_kernels) {
        every_depth_is_exact_in_every_rounding_mode();
        kernels_run_up_to_their_limits();
    }
    printf("%s: exact\n", subject.name);
}

int main(void) {
    gtl_gte_init(&subject.fresh);
    gtl_simd best = gtl_simd_selected(&subject.fresh);
    for (gtl_simd simd = GTL_SIMD_BEST; simd <= GTL_SIMD_COUNT; simd++) {
        subject.name = gtl_simd_name(simd);
        gtl_simd before = gtl_simd_selected(&subject.fresh);
        bool available = gtl_simd_available(simd);
        REQUIRE(gtl_simd_select(&subject.fresh, simd) == available);
        if (available && simd != GTL_SIMD_BEST) {
            REQUIRE(gtl_simd_selected(&subject.fresh) == simd);
            check_subject(simd != GTL_SIMD_SCALAR);
        } else {
            REQUIRE(gtl_simd_selected(&subject.fresh) == before);
        }
    }
    REQUIRE(gtl_simd_selected(&subject.fresh) == best);
#ifdef __aarch64__
    REQUIRE(best == GTL_SIMD_NEON);
#endif
#ifdef __x86_64__
    REQUIRE(gtl_simd_available(GTL_SIMD_AVX2) == !!__builtin_cpu_supports("avx2"));
    REQUIRE(gtl_simd_available(GTL_SIMD_AVX512) == !!__builtin_cpu_supports("avx512bw"));
    extern const kernel_set emulated_avx512_kernels;
    subject.name = "avx512 through SIMDe";
    subject.emulated = &emulated_avx512_kernels;
    check_subject(true);
#endif
    return EXIT_SUCCESS;
}
