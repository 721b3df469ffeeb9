#include "shade/lighting.h"
#include "shade/passes.h"

const gtl_baked_stage gtl_stage_baked_light = {gtl_shade_baked, gtl_shade_baked_tinted};
