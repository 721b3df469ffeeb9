// WebP, through libwebp.
#include <webp/decode.h>

#include "base/memory.h"
#include "image/codec.h"

static bool check_status(VP8StatusCode status, const char *name, report *log) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        out_of_memory();
    }
    if (status == VP8_STATUS_NOT_ENOUGH_DATA) {
        return report_error(log, "%s: the image is cut off", name);
    }
    return status == VP8_STATUS_OK || report_error(log, "%s: the image is damaged", name);
}

bool image_measure_webp(const void *data, size_t size, const char *name, image *out, report *log) {
    WebPBitstreamFeatures features;
    if (!check_status(WebPGetFeatures(data, size, &features), name, log)) {
        return false;
    }
    *out = (image){.width = features.width, .height = features.height};
    return !features.has_animation ||
           report_error(log, "%s: the image is an animation; save one frame of it", name);
}

bool image_decode_webp(const void *data, size_t size, const char *name, image *out, report *log) {
    int width, height;
    WebPGetInfo(data, size, &width, &height);
    image picture = image_create(width, height);
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = true;
    config.output.u.RGBA = (WebPRGBABuffer){
        .rgba = (uint8_t *)picture.pixels,
        .stride = width * (int)sizeof(rgba),
        .size = sizeof(rgba) * (size_t)width * (size_t)height,
    };
    if (!check_status(WebPDecode(data, size, &config), name, log)) {
        image_free(&picture);
        return false;
    }
    *out = picture;
    return true;
}
