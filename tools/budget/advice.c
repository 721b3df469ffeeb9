#include "budget/advice.h"

#define FEWER_TRIANGLES "try a lower --max-triangles"
#define NO_HIGHLIGHTS "try --specular none"

static const char *shading_setting(const gtl_pack *pack) {
    const int16_t *torch = pack->scene->torch.color;
    if (pack->source_count > 0 && pack->counts.baked == 0) {
        return "try --bake, or for what moves, fold_lamps: true";
    }
    if (pack->counts.shines > 0) {
        return NO_HIGHLIGHTS;
    }
    if (pack->source_count > 0 || (torch[0] | torch[1] | torch[2])) {
        return "try a shorter range for dynamic and carried lights, or a lower --max-triangles";
    }
    return FEWER_TRIANGLES;
}

static const char *overlay_setting(const gtl_pack *pack) {
    if (pack->counts.reflections == 0) {
        return NO_HIGHLIGHTS;
    }
    return pack->counts.shines > 0 ? NO_HIGHLIGHTS ", or material.reflection on fewer objects"
                                   : "try material.reflection on fewer objects";
}

static const char *cpu_setting(cpu_stage stage, const gtl_pack *pack) {
    switch (stage) {
    case CPU_CULL:
        return "try fewer objects and materials, or a lower --max-triangles";
    case CPU_SHADE:
        return shading_setting(pack);
    case CPU_CLIP:
        return "try an --eye farther from large faces";
    case CPU_SUBDIVIDE:
        return "try a larger --subdivision, or --subdivision off";
    case CPU_OVERLAY:
        return overlay_setting(pack);
    case CPU_PLAYER:
        return "every frame pays that";
    default:
        return FEWER_TRIANGLES;
    }
}

static const char *fill_setting(const gtl_pack *pack) {
    gtl_fog fog = pack->scene->fog;
    if (pack->texture_count > 0 && fog.far_depth && (fog.color.r | fog.color.g | fog.color.b)) {
        return "try black fog, or a later fog.near";
    }
    return pack->texture_count > 0 && pack->counts.shines > 0
               ? NO_HIGHLIGHTS
               : "try fewer surfaces that lie behind one another";
}

static char *sentence(const char *processor, double total, const char *stage, double cycles,
                      const char *setting) {
    return format_text("the %s takes %.0f%% of a frame at 30 Hz (%d%% fits), and its largest "
                       "stage, %s, takes %.0f%%: %s",
                       processor, 100 * total / CYCLES_AT_30_HZ, FITTING_PERCENT, stage,
                       100 * cycles / CYCLES_AT_30_HZ, setting);
}

char *budget_advice(const frame_budget *frame, const gtl_pack *pack) {
    const gpu_cycles *gpu = &frame->gpu;
    if (gpu->total > frame->cpu.total) {
        bool mostly_pieces = 2 * frame->stats.pieces > frame->stats.drawn + frame->stats.pieces;
        return gpu->fill > gpu->set_up
                   ? sentence("GPU", gpu->total, "fill", gpu->fill, fill_setting(pack))
                   : sentence("GPU", gpu->total, "set-up", gpu->set_up,
                              cpu_setting(mostly_pieces ? CPU_SUBDIVIDE : CPU_EMIT, pack));
    }
    const uint32_t *stages = frame->cpu.stages;
    cpu_stage largest = 0;
    for (cpu_stage stage = 0; stage < CPU_STAGES; stage++) {
        largest = stages[stage] > stages[largest] ? stage : largest;
    }
    return sentence("CPU", frame->cpu.total, cpu_stage_name(largest), stages[largest],
                    cpu_setting(largest, pack));
}
