#include "simplify/simplify.h"

#include <stdlib.h>
#include <sys/param.h>

#include "scene/labels.h"
#include "simplify/families.h"

// The search for the error halves its range of exponents this often.
enum { SEARCH_STEPS = 10, LEAST_ERROR_EXPONENT = -20, MOST_ERROR_EXPONENT = 2 };

typedef struct search {
    const scene *world;
    const family *families;
    triangle_counter count;
    size_t limit;
    reduction best; // null until one is within the limit
    size_t best_count;
} search;

// Takes `tried` over, as the best if it is within the limit. Returns by how much it is not.
static size_t consider(search *work, reduction tried) {
    size_t count = triangles_in(work->families, tried);
    if (count <= work->limit) {
        scene reduced = reduced_scene(work->world, work->families, tried);
        count = work->count(&reduced);
        free_geometry(&reduced);
    }
    if (count > work->limit) {
        reduction_free(tried);
        return count - work->limit;
    }
    reduction_free(work->best);
    work->best = tried;
    work->best_count = count;
    return 0;
}

// It stops short once it is past the limit.
static reduction reduced_by(const search *work, float error) {
    reduction kept = NULL;
    size_t total = 0;
    for (ptrdiff_t i = 0; i < arrlen(work->families) && total <= work->limit; i++) {
        const family *kin = &work->families[i];
        arrput(kept, shape_reduced(&kin->form, error / kin->scale, 0));
        total += triangles_of(kin, kept[i]);
    }
    return kept;
}

// The best so far, with up to `spare` triangles given back.
static reduction with_more(const search *work, float error, size_t spare) {
    reduction kept = NULL;
    for (ptrdiff_t i = 0; i < arrlen(work->families); i++) {
        const family *kin = &work->families[i];
        size_t before = triangles_of(kin, work->best[i]), allowed = before + spare;
        uint32_t *indices =
            shape_reduced(&kin->form, error / kin->scale, allowed / MAX(arrlenu(kin->nodes), 1));
        size_t after = triangles_of(kin, indices);
        if (after > before && after <= allowed) {
            spare -= after - before;
        } else {
            arrfree(indices);
            ARRAY_APPEND(indices, work->best[i]);
        }
        arrput(kept, indices);
    }
    return kept;
}

// Counts move in steps, so the least error that fits leaves some of the limit over.
static void spend_the_rest(search *work, float error) {
    size_t spare = work->limit - work->best_count, excess;
    while (spare && (excess = consider(work, with_more(work, error, spare)))) {
        spare -= MIN(MAX(excess, spare / 4), (spare + 1) / 2);
    }
}

// Null if nothing would be left.
static reduction find_reduction(const scene *world, const family *families, triangle_counter count,
                                size_t limit) {
    search work = {.world = world, .families = families, .count = count, .limit = limit};
    float size = 0, low = LEAST_ERROR_EXPONENT, high = MOST_ERROR_EXPONENT;
    FOR_EACH (kin, families) {
        size = fmaxf(size, kin->form.extent * kin->scale);
    }
    for (int step = 0; step < SEARCH_STEPS; step++) {
        float middle = (low + high) / 2;
        *(consider(&work, reduced_by(&work, size * exp2f(middle))) ? &low : &high) = middle;
    }
    while (arrlen(work.best) < arrlen(families)) {
        arrput(work.best, NULL);
    }
    spend_the_rest(&work, size * exp2f(high));
    if (!triangles_in(families, work.best)) {
        reduction_free(work.best);
        return NULL;
    }
    return work.best;
}

// Without some vertices of its own, baked light would lose its pools and shadows.
static size_t kept_for_baking(const scene *world, size_t limit) {
    for (ptrdiff_t i = 0; i < arrlen(world->nodes); i++) {
        if (world->nodes[i].is_static) {
            return MIN(limit / 8, (size_t)world->settings.baking.extra_triangles);
        }
    }
    return 0;
}

static void adopt(scene *world, const family *families, reduction kept, report *log) {
    for (ptrdiff_t i = 0; i < arrlen(kept); i++) {
        if (!arrlen(kept[i])) {
            char *label = node_label(world, families[i].nodes[0]);
            report_warning_about(log, label, "%s: within %d triangles, nothing is left of %s",
                                 scene_path(world), world->settings.max_triangles, label);
            free(label);
        }
    }
    scene reduced = reduced_scene(world, families, kept);
    free_geometry(world);
    *world = reduced;
}

bool simplify_scene(scene *world, triangle_counter count, report *log) {
    const size_t limit = (size_t)world->settings.max_triangles;
    const bool own_fit = scene_triangle_count(world) <= limit;
    if (!limit || (own_fit && count(world) <= limit)) {
        return true;
    }
    family *families = find_families(world);
    const size_t aim = limit - kept_for_baking(world, limit);
    reduction kept = find_reduction(world, families, count, aim);
    if (!kept && !own_fit) {
        kept = find_reduction(world, families, scene_triangle_count, aim);
    }
    const bool done = kept || own_fit;
    if (kept) {
        adopt(world, families, kept, log);
    }
    reduction_free(kept);
    families_free(families);
    return done || report_error(log, "%s: within %d triangles, nothing is left of the scene",
                                scene_path(world), world->settings.max_triangles);
}
