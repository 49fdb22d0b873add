/* Conversion between display-referred sRGB and linear Rec. 709. Both transfer functions extend above 1. */
#ifndef WELKIN_SHADING_COLOR_H
#define WELKIN_SHADING_COLOR_H

#include "math_functions.h"

FN vfloat decode_srgb_channel(vfloat encoded) {
    return vselect(encoded <= 0.04045f, encoded * (1.0f / 12.92f),
                   srgb_pow_(encoded * (1.0f / 1.055f) + 0.055f / 1.055f));
}

FN vfloat encode_srgb_channel(vfloat linear_value) {
    return vselect(linear_value <= 0.0031308f, linear_value * 12.92f, 1.055f * srgb_root_(linear_value) - 0.055f);
}

/* Adds `linear_value` to the sRGB-encoded `c` in linear space. */
FN vfloat add_linear_to_srgb_channel(vfloat c, vfloat linear_value) {
    return encode_srgb_channel(decode_srgb_channel(c) + linear_value);
}

FN vfloat3 add_linear_to_srgb(vfloat3 c, vfloat3 light) {
    return R3(add_linear_to_srgb_channel(c.x, light.x), add_linear_to_srgb_channel(c.y, light.y),
              add_linear_to_srgb_channel(c.z, light.z));
}

FN vfloat3 decode_srgb(vfloat3 c) {
    return R3(decode_srgb_channel(c.x), decode_srgb_channel(c.y), decode_srgb_channel(c.z));
}
FN vfloat3 encode_srgb(vfloat3 c) {
    return R3(encode_srgb_channel(c.x), encode_srgb_channel(c.y), encode_srgb_channel(c.z));
}
FN vfloat get_luminance(vfloat3 c) { return dot3(c, F3(0.2126f, 0.7152f, 0.0722f)); }
FN vfloat3 scale_to_luminance(vfloat3 c, vfloat luminance) {
    return scale3(c, luminance / max_(get_luminance(c), 1e-6f));
}
FN vfloat get_max_channel(vfloat3 c) { return max_(max_(c.x, c.y), c.z); }

#endif
