// The kinds of light and of highlight, for the fixed-point calls and the float models alike.
#ifndef GTELIGHT_LIGHT_KINDS_H
#define GTELIGHT_LIGHT_KINDS_H

typedef enum gtl_lamp_type { GTL_LAMP_DIRECTIONAL, GTL_LAMP_POINT, GTL_LAMP_SPOT } gtl_lamp_type;

typedef enum gtl_specular {
    GTL_SPECULAR_NONE,
    GTL_SPECULAR_PHONG,
    GTL_SPECULAR_BLINN
} gtl_specular;

#endif
