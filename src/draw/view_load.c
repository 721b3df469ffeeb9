#include "draw/enter.h"
#include "light/rig_registers.h"
#include "vertex/frame.h"

gtl_status gtl_view_load(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world) {
    gtl_cull_object(gte, view, to_world, 0);
    if (!gtl_enter_object(gte, to_world, view->world.lights, false)) {
        gtl_view_frame frame;
        read_frame(gte, &frame);
        gtl_frame_measure(gte, &frame, &view->rig, &to_world->matrix);
        const matrix_words lights = words_of(frame.lights);
        load_matrix_words(gte, GTL_LLM, lights);
    }
    load_light_colors(gte, view->light_colors);
    gtl_projection_load(gte, view->centre, view->focal_length);
    gtl_gte_write(gte, GTL_ZSF3, GTL_ONE / 3);
    gtl_gte_write(gte, GTL_ZSF4, GTL_ONE / 4);
    return gtl_fog_load(gte, &view->fog);
}
