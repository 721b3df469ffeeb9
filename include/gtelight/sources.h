// Directional, point and spot lights, and the rig of three that stands in for any number of them.
#ifndef GTELIGHT_SOURCES_H
#define GTELIGHT_SOURCES_H

#include <gtelight/light.h>
#include <gtelight/light_kinds.h>

GTL_BEGIN_DECLS

enum {
    GTL_SOURCE_PER_VERTEX = 1 << 0, // meant to be evaluated for each vertex, not folded into a rig
    GTL_SOURCE_BAKED = 1 << 1,      // baked meshes already hold its light
};

// The scale of a cone's cosines; at GTL_ONE a narrow cone would have few steps.
#define GTL_CONE_ONE 32767

// At distance d, a source with a range has (1 - (d / range)^2)^2 of its strength, and none beyond.
// A spot's is further times t^2, where t rises from 0 at `cos_outer` to 1 at `cos_inner`.
// It has no padding and no pointers.
typedef struct gtl_light_source {
    gtl_point position; // point and spot; within 2^29 of the origin
    uint32_t range;     // 0 does not fade; at most INT32_MAX
    gtl_vec3 to_light;  // directional; for a spot, back along its axis. Of length GTL_ONE
    int16_t color[3];   // GTL_ONE is full strength; a negative channel counts as zero
    uint8_t type;       // a gtl_lamp_type
    uint8_t flags;      // GTL_SOURCE_ bits
    int16_t cos_outer, cos_inner;
} gtl_light_source;

GTL_STATIC_ASSERT(sizeof(gtl_light_source) == 36, "packs hold it");

// Sets a spot's cosines from the angles between its axis and its edge, and its axis and the end of
// its full strength. A full turn is GTL_TURN.
void gtl_light_source_set_cone(gtl_light_source *source, int32_t angle, int32_t inner_angle);

// Whether any of the sphere is within the source's range. It ignores a spot's cone.
bool gtl_light_source_reaches(const gtl_light_source *source, gtl_point centre, uint32_t radius);

typedef struct gtl_gather_def {
    const gtl_light_rig *base; // null for darkness
    const gtl_light_source *sources;
    size_t source_count;

    // The object's bounds, in the sources' space and within 2^29 of its origin.
    gtl_point centre;
    uint32_t radius;

    uint32_t left_out_flags; // a source is left out if it has any of these GTL_SOURCE_ bits
} gtl_gather_def;

// Makes a rig of the light at an object's centre. Up to three lights are kept as they are. Of more,
// the brightest three keep their places, and the rest bend and brighten the dimmest of those or add
// to the ambient light. The light on any normal changes smoothly as sources and object move, even
// through each other.
//
// Returns false where no source adds anything, so that `rig` equals the base. `rig` may be the
// base. Changes FLAG and the data registers.
bool gtl_light_rig_gather(gtl_gte *gte, gtl_light_rig *rig, const gtl_gather_def *def);

GTL_END_DECLS

#endif
