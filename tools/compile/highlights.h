// A pack's highlights, and the texture and palettes that some of them come from.
#ifndef TOOLS_COMPILE_HIGHLIGHTS_H
#define TOOLS_COMPILE_HIGHLIGHTS_H

#include "compile/highlight_plan.h"
#include "pack/builder.h"
#include "texture/texture_set.h"

// Gives each of the pack's materials its `shine`. The texture and palettes go in the room that the
// set has left; a highlight that finds none is worked out at the vertices, with a warning.
void compile_highlights(const scene *world, const highlight_plan *plan, texture_set *set,
                        pack_builder *pack, report *log);

#endif
