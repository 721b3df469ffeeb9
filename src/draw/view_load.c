#include "draw/enter.h"
#include "shade/choice.h"
#include "vertex/frame.h"

gtl_status gtl_view_load(gtl_gte *gte, const gtl_view *view, const gtl_transform *to_world) {
    gtl_view_frame frame;
    gtl_locate_object(gte, view, to_world, 0);
    if (!gtl_enter_frame(gte, &frame, view->world.lights, false)) {
        gtl_frame_measure(gte, &frame, &view->rig, &to_world->matrix);
    }
    load_rig_registers(gte, frame.lights, view->light_colors);
    gtl_projection_load(gte, view->centre, view->focal_length);
    gtl_gte_write(gte, GTL_ZSF3, GTL_ONE / 3);
    gtl_gte_write(gte, GTL_ZSF4, GTL_ONE / 4);
    return gtl_fog_load(gte, &view->fog);
}
