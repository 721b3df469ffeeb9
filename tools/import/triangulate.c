// Ear clipping, in the plane onto which the polygon casts its largest shadow.
#include "import/triangulate.h"

#include <string.h>

typedef struct point {
    double x, y;
    uint32_t vertex;
} point;

// Positive for a left turn.
static double turn(point a, point b, point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool coincide(point a, point b) {
    return a.x == b.x && a.y == b.y;
}

// Leaves the polygon running anticlockwise. Returns twice its area.
static double flatten(const scene_vertex *vertices, const uint32_t *corners, int count,
                      point *out) {
    vec3s origin = vertices[corners[0]].position, area = {0};
    for (int i = 2; i < count; i++) {
        area = glms_vec3_add(area, area_vector(origin, vertices[corners[i - 1]].position,
                                               vertices[corners[i]].position));
    }
    vec3s normal = unit_or_zero(area);
    vec3s right =
        unit_or_zero(glms_vec3_cross(fabsf(normal.y) < 0.9f ? GLMS_YUP : GLMS_XUP, normal));
    vec3s up = glms_vec3_cross(normal, right);
    for (int i = 0; i < count; i++) {
        vec3s offset = glms_vec3_sub(vertices[corners[i]].position, origin);
        out[i] = (point){glms_vec3_dot(offset, right), glms_vec3_dot(offset, up), corners[i]};
    }
    return glms_vec3_dot(area, normal);
}

// A corner that coincides with one of the ear's does not block it: holes are joined to an outline
// by an edge that runs there and back.
static bool is_ear(const point *ring, int count, int tip, size_t *steps) {
    point a = ring[(tip + count - 1) % count], b = ring[tip], c = ring[(tip + 1) % count];
    bool clear = turn(a, b, c) > 0;
    for (const point *other = ring; clear && other < ring + count; other++, ++*steps) {
        clear = turn(c, a, *other) < 0 || turn(a, b, *other) < 0 || turn(b, c, *other) < 0 ||
                coincide(*other, a) || coincide(*other, b) || coincide(*other, c);
    }
    return clear;
}

// Where there is no ear, the corner whose loss changes the outline least.
static int flattest_corner(const point *ring, int count, double *area) {
    int best = 0;
    *area = INFINITY;
    for (int i = 0; i < count; i++) {
        double own = fabs(turn(ring[(i + count - 1) % count], ring[i], ring[(i + 1) % count]));
        best = own < *area ? i : best;
        *area = fmin(own, *area);
    }
    return best;
}

bool triangulate(const scene_vertex *vertices, const uint32_t *corners, int count, uint32_t *out,
                 size_t *steps) {
    if (count == 3) {
        memcpy(out, corners, 3 * sizeof *out);
        return true;
    }
    point ring[MAX_POLYGON_CORNERS];
    double area = flatten(vertices, corners, count, ring), overlap = 0;
    bool is_quad = count == 4; // two triangles are all that a twisted one can be
    for (int tip = 1; count >= 3; count--, out += 3) {
        int tried = 0;
        for (; tried < count && !is_ear(ring, count, tip, steps); tried++, ++*steps) {
            tip = (tip + 1) % count;
        }
        if (tried == count) {
            double lost;
            tip = flattest_corner(ring, count, &lost);
            overlap += lost;
        }
        for (int i = 0; i < 3; i++) {
            out[i] = ring[(tip + count - 1 + i) % count].vertex;
        }
        memmove(&ring[tip], &ring[tip + 1], (size_t)(count - 1 - tip) * sizeof *ring);
        // Skipping a corner spares a round polygon a fan of slivers. A quad is cut from its first.
        tip = (tip + (count > 4)) % (count - 1);
    }
    return is_quad || overlap <= area / 1000;
}
