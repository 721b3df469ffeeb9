// The lights and cameras that models carry on their nodes.
#ifndef TOOLS_IMPORT_ATTACHMENTS_H
#define TOOLS_IMPORT_ATTACHMENTS_H

#include "scene/scene.h"

enum { MAX_MODEL_LIGHTS = 256 };

typedef struct attachment {
    int node;
    vec3s ahead;       // where it points, in the node's space
    float fov;         // a camera's, vertical; 0 for a light
    scene_light light; // without position or direction; `color` is as expose_lights takes it
} attachment;

// Uses the lights if the scene has been given none, and likewise the first camera.
void adopt_attachments(scene *world, const attachment *attachments, report *log);

#endif
