#include "contenders.h"

#include <dlfcn.h>
#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

static contender named(const char *name) {
    contender who = {.computes = true};
    snprintf(who.name, sizeof who.name, "%s", name);
    load_scene(&who.gte);
    return who;
}

#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
static void
move_words(size_t count, const uint64_t *restrict positions, const uint64_t *restrict normals,
           const uint32_t *restrict tints, uint32_t *restrict screen, uint16_t *restrict depth,
           uint32_t *restrict colors) {
    for (size_t i = 0; i < count; i++) {
        screen[i] = (uint32_t)positions[i];
        depth[i] = (uint16_t)(positions[i] >> 32);
        colors[i] = (uint32_t)(normals[i] ^ normals[i] >> 32) ^ tints[i];
    }
}

static void move_bytes(gtl_gte *gte, const gtl_vertex_batch *batch) {
    (void)gte;
    move_words(batch->count, (const void *)batch->positions, (const void *)batch->normals,
               (const void *)batch->tints, (void *)batch->screen, batch->depth,
               (void *)batch->colors);
}

contender byte_mover(void) {
    contender who = named("moving the bytes");
    who.project_lit = move_bytes;
    who.computes = false;
    return who;
}

static void execute_on(gtl_gte *gte, const gtl_vec3 *vector, uint32_t command) {
    gtl_gte_write(gte, GTL_VXY0, gtl_pair_word(vector->x, vector->y));
    gtl_gte_write(gte, GTL_VZ0, (uint32_t)vector->z);
    gtl_gte_execute(gte, command);
    volatile uint32_t flag = gtl_gte_read(gte, GTL_FLAG);
    (void)flag;
}

static void issue_commands(gtl_gte *gte, const gtl_vertex_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        execute_on(gte, &batch->positions[i], GTL_RTPS);
        batch->screen[i] = gtl_xy_from_word(gtl_gte_read(gte, GTL_SXY2));
        batch->depth[i] = (uint16_t)gtl_gte_read(gte, GTL_SZ3);
        gtl_gte_write(gte, GTL_RGBC, gtl_color_word(batch->tints[i]));
        execute_on(gte, &batch->normals[i], GTL_NCCS);
        batch->colors[i] = gtl_color_from_word(gtl_gte_read(gte, GTL_RGB2));
    }
}

contender single_commands(void) {
    contender who = named("gtl_gte_execute");
    who.project_lit = issue_commands;
    return who;
}

contender batch_calls(gtl_simd simd) {
    contender who = named(gtl_simd_name(simd));
    gtl_simd_select(&who.gte, simd);
    return who;
}

static void *required(void *found) {
    if (!found) {
        errx(EXIT_FAILURE, "%s", dlerror());
    }
    return found;
}

contender load_peer(const char *path) {
    // Given a bare name, dlopen would search the system's folders.
    char full_path[PATH_MAX];
    if (!realpath(path, full_path)) {
        err(EXIT_FAILURE, "%s", path);
    }
    void *library = required(dlopen(full_path, RTLD_NOW | RTLD_LOCAL));
    __typeof__(gte_peer_load) *load = required(dlsym(library, "gte_peer_load"));
    contender who = named(basename(path));
    who.peer = required(dlsym(library, "gte_peer_project_lit"));
    uint32_t control[31];
    for (unsigned i = 0; i < 31; i++) {
        control[i] = gtl_gte_read(&who.gte, GTL_RT + i);
    }
    load(control);
    return who;
}

bool has_call(const contender *who, batch_call *call) {
    return call == gtl_project_lit_batch || !(who->peer || who->project_lit);
}

void run_call(contender *who, batch_call *call, const gtl_vertex_batch *batch) {
    if (who->peer) {
        who->peer(batch->count, (const void *)batch->positions, (const void *)batch->normals,
                  (const void *)batch->tints, (void *)batch->screen, batch->depth,
                  (void *)batch->colors);
    } else {
        (who->project_lit ? who->project_lit : call)(&who->gte, batch);
    }
}
