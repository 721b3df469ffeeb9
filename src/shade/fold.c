// Point and spot lights as part of an object's rig.
#include "light/rig_registers.h"
#include "shade/lighting.h"
#include "vertex/frame.h"

static bool gather(gtl_gte *gte, const draw_lighting *lighting, const gtl_light_rig *base,
                   const gtl_light_source *sources, uint32_t count, folded_rig *out) {
    const gtl_gather_def def = {
        base, sources, count, lighting->centre, lighting->radius, out->left_out_flags};
    return gtl_light_rig_gather(gte, &out->rig, &def);
}

static const gtl_light_rig *fold(gtl_gte *gte, const face_run *run, uint32_t left_out_flags) {
    const gtl_view *view = run->view;
    draw_lighting *lighting = run->lighting;
    const bool baked = left_out_flags & GTL_SOURCE_BAKED;
    folded_rig *folded = &lighting->folded[baked];
    if (folded->left_out_flags != left_out_flags) {
        const gtl_light_rig *base = baked ? &view->rig_over_baked : lighting->rig;
        folded->left_out_flags = left_out_flags;
        if (lighting->object) {
            gtl_place_object(gte, lighting);
        }
        bool adds = view->source_count &&
                    gather(gte, lighting, base, view->sources, view->source_count, folded);
        if (view->has_torch && !(view->torch.flags & left_out_flags)) {
            adds |= gather(gte, lighting, adds ? &folded->rig : base, &view->torch, 1, folded);
        }
        folded->adds_light = adds;
    }
    return folded->adds_light ? &folded->rig : NULL;
}

static void load(gtl_gte *gte, const draw_lighting *lighting, const gtl_light_rig *rig) {
    uint32_t directions[5], colors[8];
    const gtl_transform *to_world = lighting->to_world;
    if (to_world && !lighting->frame->rigid) {
        const gtl_light_rig local = gtl_rig_for_scaled_object(rig, &to_world->matrix);
        rig_to_registers(&local, directions, colors);
        to_world = NULL;
    } else {
        rig_to_registers(rig, directions, colors);
    }
    matrix_words lights = words_of(directions);
    load_matrix_words(gte, GTL_LLM, lights);
    load_light_colors(gte, colors);
    const gtl_transform *turns[] = {to_world, lighting->rigid};
    for (int i = 0; i < 2; i++) {
        if (turns[i]) {
            load_columns(gte, words_of(turns[i]));
            lights = turned_lights(gte);
            load_matrix_words(gte, GTL_LLM, lights);
        }
    }
}

const gtl_fold_stage gtl_stage_point_lights = {fold, load};
