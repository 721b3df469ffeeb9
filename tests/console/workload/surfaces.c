#include "console/workload/workload.h"
#include "library/random_surface.h"

enum { MOST_VERTICES = 210, MARGIN = 3, PLACES = MOST_VERTICES + 2 * MARGIN, SOURCES = 9 };

static gtl_vec3 positions[MOST_VERTICES], normals[MOST_VERTICES];
static gtl_color tints[MOST_VERTICES], baked[MOST_VERTICES], colors[PLACES], highlights[PLACES];
static gtl_light_source sources[SOURCES];
static gtl_highlight_table table;

static bool one_in(workload *work, uint32_t chances) {
    return random_word(&work->random) % chances == 0;
}

static void fill_with_noise(workload *work, void *object, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word = (uint32_t)random_signed(work, 32);
        for (size_t i = 0; i < 4; i++) {
            ((uint8_t *)object)[at + i] = (uint8_t)(word >> 8 * i);
        }
    }
}

// Every fourth turn has noise for its lights and vectors.
static bool is_wild(const workload *work) {
    return work->turn % 4 == 3;
}

static gtl_light_rig make_lights(workload *work, int32_t size) {
    gtl_light_rig rig = random_rig_of(&work->random, random_between(&work->random, 0, 3));
    for (int i = 0; i < SOURCES; i++) {
        gtl_lamp_type type = (gtl_lamp_type)random_between(&work->random, 0, 2);
        sources[i] = random_source(&work->random, type, size);
        if (is_wild(work) && one_in(work, 2)) {
            fill_with_noise(work, &sources[i], sizeof *sources);
        }
    }
    if (is_wild(work) && one_in(work, 2)) {
        fill_with_noise(work, &rig, sizeof rig);
    }
    return rig;
}

static gtl_surface_batch make_batch(workload *work, int32_t size) {
    size_t count = (size_t)random_between(&work->random, 0, one_in(work, 4) ? MOST_VERTICES : 40);
    gtl_surface_batch batch = {count, normals, positions, .colors = &colors[MARGIN]};
    batch.tints = one_in(work, 2) ? NULL : one_in(work, 2) ? tints : batch.colors;
    batch.baked = one_in(work, 3) ? baked : NULL;
    batch.highlights = one_in(work, 2) ? &highlights[MARGIN] : NULL;
    batch.tint = gtl_color_from_word(random_word(&work->random));
    batch.skipped_sources = one_in(work, 4) ? random_word(&work->random) : 0;
    batch.anchored = one_in(work, 2);
    for (size_t i = 0; i < count + 2 * MARGIN; i++) {
        colors[i] = highlights[i] = gtl_color_from_word(GUARD_WORD);
    }
    for (size_t i = 0; i < count; i++) {
        positions[i] = random_position(&work->random, size);
        normals[i] = is_wild(work) ? random_vector(work, 16) : random_unit(&work->random);
        normals[i].pad = (int16_t)(random_word(&work->random) % count);
        tints[i] = batch.colors[i] = gtl_color_from_word(random_word(&work->random));
        baked[i] = gtl_color_from_word(random_word(&work->random) & 0xFF7F3FFF);
    }
    return batch;
}

// Moves one input to where the scratchpad ends, or nearly; the harness fails a read beyond it.
static void move_to_memory_end(workload *work, gtl_surface_batch *batch) {
    gtl_vec3 *end = memory_end();
    if (one_in(work, 2)) {
        gtl_vec3 *moved = end - batch->count - random_between(&work->random, 0, 3);
        for (size_t i = 0; i < batch->count; i++) {
            moved[i] = normals[i];
        }
        batch->normals = moved;
        return;
    }
    const gtl_color **array = one_in(work, 2) ? &batch->tints : &batch->baked;
    gtl_color *moved = (gtl_color *)end - batch->count;
    for (size_t i = 0; i < batch->count; i++) {
        moved[i] = baked[i];
    }
    *array = moved;
}

void work_surfaces(workload *work) {
    int32_t size = 32000 >> random_between(&work->random, 0, 11);
    gtl_light_rig rig = make_lights(work, size);
    if (work->turn % 8 == 0 || work->turn == work->job->first_turn) {
        int32_t shininess = GTL_ONE << random_between(&work->random, 0, 7);
        shininess += one_in(work, 8) ? GTL_ONE / 2 : 0;
        GUARDED(gtl_highlight_table_init_fixed)(&table, shininess);
        record_bytes(work, "table", &table, sizeof table);
    }
    gtl_surface_def def = {.rig = &rig, .sources = sources, .table = &table};
    def.source_count = one_in(work, 2) ? 0 : (size_t)random_between(&work->random, 1, 5);
    def.specular = (gtl_specular)random_between(&work->random, 0, 2);
    def.specular_color = gtl_color_from_word(random_word(&work->random));
    def.local_viewer = one_in(work, 3);
    def.to_eye = is_wild(work) ? random_vector(work, 16) : random_unit(&work->random);
    def.eye = random_offset(&work->random, 4 * size);
    const bool backlit = one_in(work, 3);
    if (backlit) {
        def.specular = GTL_SPECULAR_BLINN;
        put_eye_opposite_light(&work->random, &def, size);
    }
    gtl_surface_batch batch =
        make_batch(work, backlit ? size >> random_between(&work->random, 1, 10) : size);
    if (batch.count && one_in(work, 4)) {
        def.eye = (gtl_point){positions[0].x, positions[0].y, positions[0].z};
    }
    if (batch.count <= 120 && one_in(work, 3)) {
        move_to_memory_end(work, &batch);
    }

    gtl_gte_state before, after;
    gtl_surface surface;
    load_noise(work);
    gtl_gte_save(&work->gte, &before);
    GUARDED(gtl_surface_init)(&work->gte, &surface, &def);
    RECORD(gtl_surface_sources_in_range(&surface, def.eye, (uint32_t)size));
    GUARDED(gtl_surface_light_batch)(&work->gte, &surface, &batch);
    gtl_gte_save(&work->gte, &after);
    bool registers_kept = true;
    for (int reg = GTL_RT; reg < GTL_FLAG; reg++) {
        registers_kept &=
            (reg >= GTL_LLM && reg < GTL_RFC) || after.registers[reg] == before.registers[reg];
    }
    REQUIRE(registers_kept);
    for (size_t i = 0; i < batch.count + 2 * MARGIN; i++) {
        RECORD(gtl_color_word(colors[i]));
        RECORD(gtl_color_word(highlights[i]));
        if (i < MARGIN || i >= batch.count + MARGIN) {
            REQUIRE(gtl_color_word(colors[i]) == GUARD_WORD &&
                    gtl_color_word(highlights[i]) == GUARD_WORD);
        }
    }
}

void work_gathering(workload *work) {
    int32_t size = 1 << random_between(&work->random, 1, 26);
    gtl_light_rig rig = make_lights(work, size);
    gtl_gather_def def = {.sources = sources};
    def.source_count = (size_t)random_between(&work->random, 0, SOURCES);
    def.centre = random_offset(&work->random, size);
    def.radius = (uint32_t)random_between(&work->random, 0, size);
    if (one_in(work, 2)) { // lights of nearly equal weight
        for (int i = 0; i < SOURCES; i++) {
            const gtl_light *like = &rig.lights[i % 2];
            sources[i].range = one_in(work, 2) ? 0 : 20 * (uint32_t)size;
            for (int channel = 0; channel < 3; channel++) {
                sources[i].color[channel] = like->color[(channel + i) % 3];
            }
        }
    }
    def.left_out_flags = one_in(work, 4) ? GTL_SOURCE_BAKED : 0;
    sources[1].flags = GTL_SOURCE_BAKED;
    if (one_in(work, 8)) {
        def.centre = sources[0].position;
    }
    if (is_wild(work) && one_in(work, 2)) {
        def.radius = (uint32_t)random_signed(work, 32);
    }
    const gtl_light_rig apart = rig;
    def.base = one_in(work, 8) ? NULL : one_in(work, 2) ? &apart : &rig;

    gtl_gte_state before;
    load_noise(work);
    gtl_gte_save(&work->gte, &before);
    RECORD(GUARDED(gtl_light_rig_gather)(&work->gte, &rig, &def));
    require_control_registers(work, &before);
    for (int i = 0; i < 3; i++) {
        RECORD_BYTES(rig.lights[i].to_light);
        record_bytes(work, "color", rig.lights[i].color, sizeof rig.lights[i].color);
        RECORD(rig.ambient[i]);
    }
}
