#include "float3.h"

// `shared_half` is null where the half vector differs from point to point.
static float specular_term(const gtl_lighting *lighting, const gtl_finish *finish,
                           const gtl_surface_point *point, gtl_float3 to_light,
                           const gtl_float3 *shared_half) {
    if (finish->model == GTL_SPECULAR_NONE) {
        return 0;
    }
    gtl_float3 to_eye = lighting->distant_viewer
                            ? lighting->to_eye
                            : gtl_unit_vector(subtract3(lighting->eye, point->position));
    if (finish->model == GTL_SPECULAR_PHONG) {
        return gtl_phong_term(point->normal, to_light, to_eye, finish->shininess);
    }
    gtl_float3 half = shared_half ? *shared_half : gtl_half_vector(to_light, to_eye);
    return gtl_blinn_term(point->normal, to_light, half, finish->shininess);
}

void gtl_shade(const gtl_lighting *lighting, const gtl_finish *finish,
               const gtl_surface_point *points, size_t count, gtl_float3 *colors) {
    for (size_t i = 0; i < count; i++) {
        colors[i] = multiply3(points[i].color, lighting->ambient);
    }
    for (size_t j = 0; j < lighting->lamp_count; j++) {
        const gtl_lamp *lamp = &lighting->lamps[j];
        gtl_float3 half;
        const gtl_float3 *shared_half = NULL;
        if (lighting->distant_viewer && lamp->type == GTL_LAMP_DIRECTIONAL) {
            half = gtl_half_vector(lamp->to_light, lighting->to_eye);
            shared_half = &half;
        }
        for (size_t i = 0; i < count; i++) {
            const gtl_surface_point *point = &points[i];
            gtl_ray ray = gtl_lamp_ray(lamp, point->position);
            float diffuse = gtl_diffuse_term(point->normal, ray.to_light);
            float specular = specular_term(lighting, finish, point, ray.to_light, shared_half);
            gtl_float3 reflected =
                add3(scale3(point->color, diffuse), scale3(finish->color, specular));
            colors[i] = add3(colors[i], multiply3(scale3(lamp->color, ray.strength), reflected));
        }
    }
}
