// Any number of lights as three.
//
// Each of the brightest three keeps a share of itself, which falls to nothing as the fourth
// brightest catches up, so that the two can swap unseen. All other light is summed, and dealt to
// the three with most for the emptiest. Lights merge as vectors; what cancels becomes ambient
// light, at a quarter, which is the mean of N.L over a sphere.
#include <gtelight/sources.h>

#include "light/inverse_root.h"

enum { SLOTS = 3 };

// The rest takes no more past this weight, that of 21 white lights, so its products fit a word.
enum { HEAVIEST = 1 << 16 };

// A light in words, which the console loads as fast as halves.
typedef struct candidate {
    uint32_t xy, z_blue, red_green;
    int32_t weight; // a quarter of its channels' sum
} candidate;

// Merged lights. Each one's direction counts by its weight.
typedef struct blend {
    gtl_point vector, color;
    int32_t weight;
} blend;

typedef struct gathering {
    candidate slots[SLOTS]; // brightest first; an empty one has no weight
    int32_t fourth_weight;
    blend rest;
    gtl_point scattered; // light without a direction
} gathering;

// From 0 to GTL_ONE.
ALWAYS_INLINE int32_t ratio(uint32_t part, uint32_t whole) {
    if (part >= whole) {
        return GTL_ONE;
    }
    while (whole >> 20) {
        part >>= 4, whole >>= 4;
    }
    return (int32_t)(part * GTL_ONE / whole);
}

ALWAYS_INLINE gtl_point sum_of(gtl_point a, gtl_point b) {
    return (gtl_point){add_i32(a.x, b.x), add_i32(a.y, b.y), add_i32(a.z, b.z)};
}

ALWAYS_INLINE gtl_point part_of(gtl_point whole, int32_t share) {
    return (gtl_point){whole.x * share >> 12, whole.y * share >> 12, whole.z * share >> 12};
}

ALWAYS_INLINE void scatter(gathering *all, gtl_point color, gtl_point kept) {
    all->scattered =
        sum_of(all->scattered, (gtl_point){color.x - kept.x, color.y - kept.y, color.z - kept.z});
}

ALWAYS_INLINE blend blend_of(gtl_gte *gte, candidate one, int32_t share) {
    blend part;
    part.weight = one.weight * share >> 12;
    part.color = scaled_triple(gte, (int32_t)one.red_green, high_half(one.red_green),
                               high_half(one.z_blue), share);
    part.vector =
        scaled_triple(gte, (int32_t)one.xy, high_half(one.xy), (int32_t)one.z_blue, part.weight);
    return part;
}

ALWAYS_INLINE void add_to_rest(gtl_gte *gte, blend *rest, candidate one, int32_t share) {
    if (rest->weight < HEAVIEST) {
        blend part = blend_of(gte, one, share);
        *rest = (blend){sum_of(rest->vector, part.vector), sum_of(rest->color, part.color),
                        rest->weight + part.weight};
    }
}

ALWAYS_INLINE candidate candidate_of(uint32_t xy, uint32_t z, gtl_point color) {
    return (candidate){
        xy, paired(z, (uint32_t)color.z), paired((uint32_t)color.x, (uint32_t)color.y),
        (int32_t)(magnitude(color.x) + magnitude(color.y) + magnitude(color.z) + 3) >> 2};
}

// Puts a light among the slots; it or the one that it displaces joins the rest.
ALWAYS_INLINE void rank(gtl_gte *gte, gathering *all, candidate light) {
    candidate *slot = &all->slots[SLOTS - 1], fourth = light;
    if (slot->weight < light.weight) {
        fourth = *slot;
        for (; slot > all->slots && slot[-1].weight < light.weight; slot--) {
            *slot = slot[-1];
        }
        *slot = light;
    }
    if (fourth.weight) {
        all->fourth_weight = max_i32(all->fourth_weight, fourth.weight);
        add_to_rest(gte, &all->rest, fourth, GTL_ONE);
    }
}

// The cone's edge is widened by the object's own width, so that even a hard one takes that long to
// cross. Inside the object, the strength tends to the cone's part of a sphere.
__attribute__((noinline)) static int32_t cone_strength(gtl_gte *gte, const gtl_light_source *spot,
                                                       direction way, uint32_t radius) {
    gtl_vec3 axis = spot->to_light;
    int32_t cosine = ((way.x >> 3) * axis.x >> 11) + ((way.y >> 3) * axis.y >> 11) +
                     ((way.z >> 3) * axis.z >> 11);
    int32_t outer = spot->cos_outer, inner = max_i32(spot->cos_inner, outer);
    uint32_t sine_squared = (uint32_t)max_i32((1 << 30) - 1 - outer * outer, 1);
    inverse_root root = inverse_root_of(gte, sine_squared);
    uint32_t sine =
        multiply_high((uint32_t)root.scale << 16, sine_squared << 1) >> (14 - root.shift);
    int32_t margin = 1 + ((int32_t)sine * ratio(radius, way.length) >> 12);
    int32_t low = outer - margin, high = min_i32(inner + margin, GTL_CONE_ONE);
    int32_t t = ratio((uint32_t)max_i32(cosine - low, 0), (uint32_t)(high - low));
    int32_t outside = way.length ? ratio(way.length, radius) : 0;
    return ((t * t >> 12) * outside + ((GTL_CONE_ONE - outer) >> 4) * (GTL_ONE - outside)) >> 12;
}

// A point or spot light, at this offset from the object.
ALWAYS_INLINE candidate placed_light(gtl_gte *gte, gathering *all, const gtl_light_source *source,
                                     gtl_point offset, gtl_point color, uint32_t radius) {
    direction way = direction_of(gte, offset.x, offset.y, offset.z);
    int32_t strength = GTL_ONE;
    if (source->range) {
        int32_t out = ratio(way.length, source->range), left = GTL_ONE - (out * out >> 12);
        strength = left * left >> 12;
    }
    if (source->type == GTL_LAMP_SPOT) {
        strength = strength * cone_strength(gte, source, way, radius) >> 12;
    }
    color = scaled_triple(gte, color.x, color.y, color.z, strength);
    if (way.length <= radius) {
        // A source that enters the object loses its direction, which flips at the centre.
        int32_t outside = way.length ? ratio(way.length, radius) : 0;
        gtl_point kept = scaled_triple(gte, color.x, color.y, color.z, outside);
        scatter(all, color, kept);
        color = kept;
    }
    return candidate_of(paired((uint32_t)unit_element(way.x), (uint32_t)unit_element(way.y)),
                        (uint32_t)unit_element(way.z), color);
}

// Saturating, so that a source past the world's limit stays on its own side.
ALWAYS_INLINE int32_t difference(int32_t a, int32_t b) {
    int32_t wrapped = subtract_i32(a, b);
    if (((a ^ b) & (a ^ wrapped)) < 0) {
        return a < 0 ? -INT32_MAX : INT32_MAX;
    }
    return wrapped;
}

// Returns whether it gives any light that has a direction.
__attribute__((noinline)) static bool add_source(gtl_gte *gte, gathering *all,
                                                 const gtl_light_source *source,
                                                 const gtl_gather_def *def) {
    gtl_point color = {max_i32(source->color[0], 0), max_i32(source->color[1], 0),
                       max_i32(source->color[2], 0)};
    candidate light;
    if (source->type == GTL_LAMP_DIRECTIONAL) {
        gtl_vec3_words to_light = gtl_vec3_to_words(&source->to_light);
        light = candidate_of(to_light.xy, to_light.z, color);
    } else {
        gtl_point offset = {difference(source->position.x, def->centre.x),
                            difference(source->position.y, def->centre.y),
                            difference(source->position.z, def->centre.z)};
        light = placed_light(gte, all, source, offset, color, def->radius);
    }
    rank(gte, all, light);
    return light.weight;
}

// Replaces a slot's light by `kept` of itself and `dealt` of the rest.
ALWAYS_INLINE void merge(gtl_gte *gte, gathering *all, candidate *slot, int32_t kept,
                         int32_t dealt) {
    blend own = blend_of(gte, *slot, kept);
    // By a quarter of the share, so that even directions eight times too long fit a word.
    gtl_point vector = part_of(all->rest.vector, dealt >> 2);
    gtl_point color = sum_of(own.color, part_of(all->rest.color, dealt));
    int32_t weight = own.weight + (all->rest.weight * dealt >> 12);
    direction way = direction_of(gte, own.vector.x + 4 * vector.x, own.vector.y + 4 * vector.y,
                                 own.vector.z + 4 * vector.z);
    gtl_point aligned = part_of(color, way.length ? ratio(way.length, (uint32_t)weight) : 0);
    scatter(all, color, aligned);
    slot->xy = paired((uint32_t)unit_element(way.x), (uint32_t)unit_element(way.y));
    slot->z_blue = gtl_pair_word((int16_t)unit_element(way.z), saturate_i16(aligned.z));
    slot->red_green = gtl_pair_word(saturate_i16(aligned.x), saturate_i16(aligned.y));
}

__attribute__((noinline)) static void deal_out_the_rest(gtl_gte *gte, gathering *all) {
    const int32_t fourth = all->fourth_weight;
    int32_t kept[SLOTS], room[SLOTS], all_room = 0;
    for (int i = 0; i < SLOTS; i++) {
        // A light a quarter brighter than the fourth is kept whole.
        kept[i] = ratio(4 * (uint32_t)(all->slots[i].weight - fourth), (uint32_t)fourth);
        if (kept[i] < GTL_ONE) {
            add_to_rest(gte, &all->rest, all->slots[i], GTL_ONE - kept[i]);
        }
    }
    const int32_t least = all->rest.weight / 4 + 1;
    for (int i = 0; i < SLOTS; i++) {
        room[i] = 1 + least * GTL_ONE / (least + (all->slots[i].weight * kept[i] >> 12));
        all_room += room[i];
    }
    for (int i = 0; i < SLOTS; i++) {
        merge(gte, all, &all->slots[i], kept[i], room[i] * GTL_ONE / all_room);
    }
}

__attribute__((noinline)) static void begin(gtl_gte *gte, gathering *all,
                                            const gtl_light_rig *base) {
    all->slots[0] = all->slots[1] = all->slots[2] = (candidate){0, 0, 0, 0};
    all->rest.vector = all->rest.color = all->scattered = (gtl_point){0, 0, 0};
    all->fourth_weight = all->rest.weight = 0;
    for (const gtl_light *light = base->lights; light < base->lights + SLOTS; light++) {
        gtl_point color = {light->color[0], light->color[1], light->color[2]};
        if (color.x | color.y | color.z) {
            gtl_vec3_words to_light = gtl_vec3_to_words(&light->to_light);
            rank(gte, all, candidate_of(to_light.xy, to_light.z, color));
        }
    }
}

ALWAYS_INLINE bool is_beyond(int32_t a, int32_t b, uint32_t range) {
    return magnitude(subtract_i32(a, b)) >= range;
}

ALWAYS_INLINE bool counts(const gtl_light_source *source, gtl_point centre,
                          const gtl_gather_def *def) {
    const uint32_t range = source->range;
    if (range &&
        (is_beyond(source->position.x, centre.x, range) ||
         is_beyond(source->position.z, centre.z, range) ||
         is_beyond(source->position.y, centre.y, range)) &&
        source->type != GTL_LAMP_DIRECTIONAL) {
        return false;
    }
    return !(source->flags & def->left_out_flags);
}

static int32_t add_ambient(int32_t ambient, int32_t scattered) {
    return clamp_i32(ambient, -(1 << 30), 1 << 30) + scattered / 4;
}

bool gtl_light_rig_gather(gtl_gte *gte, gtl_light_rig *rig, const gtl_gather_def *def) {
    static const gtl_light_rig darkness;
    const gtl_light_rig *base = def->base ? def->base : &darkness;
    const gtl_light_source *source = def->sources;
    const gtl_point centre = def->centre;
    gathering all;
    bool begun = false, lit = false;
    for (size_t left = def->source_count; left; left--, source++) {
        if (counts(source, centre, def)) {
            if (!begun) {
                begin(gte, &all, base);
                begun = true;
            }
            lit |= add_source(gte, &all, source, def);
        }
    }
    if (!lit && !(begun && all.scattered.x | all.scattered.y | all.scattered.z)) {
        if (rig != base) {
            *rig = *base;
        }
        return false;
    }
    if (all.fourth_weight) {
        deal_out_the_rest(gte, &all);
    }
    for (int i = 0; i < SLOTS; i++) {
        candidate slot = all.slots[i];
        rig->lights[i] =
            (gtl_light){{(int16_t)slot.xy, (int16_t)(slot.xy >> 16), (int16_t)slot.z_blue, 0},
                        {(int16_t)slot.red_green, (int16_t)(slot.red_green >> 16),
                         (int16_t)(slot.z_blue >> 16)}};
    }
    rig->ambient[0] = add_ambient(base->ambient[0], all.scattered.x);
    rig->ambient[1] = add_ambient(base->ambient[1], all.scattered.y);
    rig->ambient[2] = add_ambient(base->ambient[2], all.scattered.z);
    return true;
}
