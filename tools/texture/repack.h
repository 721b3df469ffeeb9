// Gathers the scattered parts of an atlas that triangles use into a smaller image.
#ifndef TOOLS_TEXTURE_REPACK_H
#define TOOLS_TEXTURE_REPACK_H

#include "texture/request.h"

typedef struct repacked_atlas repacked_atlas;

// Null where that would gain nothing. `axes` are the request's.
repacked_atlas *repack_atlas(const texture_request *request, const texture_axis axes[2]);
void repacked_atlas_free(repacked_atlas *atlas);

// The same triangles on the new image. The atlas owns it.
const texture_request *repacked_request(const repacked_atlas *atlas);

// From the old image to the new, for one of the request's triangles or any piece of one.
void repacked_uvs(const repacked_atlas *atlas, const vec2s uvs[3], vec2s moved[3]);

#endif
