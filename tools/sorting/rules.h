// What the views of a scene ask of its nudges.
#ifndef TOOLS_SORTING_RULES_H
#define TOOLS_SORTING_RULES_H

#include "sorting/rest_scene.h"

// Stored face `front` shows as it should where nudge[back] - nudge[front] >= need.
typedef struct order_rule {
    uint32_t front, back;
    float need;
    float weight; // how much of the pictures depends on it
    float scale;  // of the two faces: a shortfall this large spoils most views of them
} order_rule;

typedef struct rule_set {
    order_rule *rules; // array
    float *exposure;   // array: how much of the pictures each stored face fills, as a weight
    float *covering;   // array: how much of that has another face behind it
} rule_set;

// `margin` is the depth by which two faces must differ to fall in different slots.
rule_set gather_rules(const rest_scene *rest, size_t stored_count, float margin);
void rule_set_free(rule_set *set);

#endif
