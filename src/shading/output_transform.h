/* Composites the layers' samples and converts the result to an output pixel. */
#ifndef WELKIN_SHADING_OUTPUT_TRANSFORM_H
#define WELKIN_SHADING_OUTPUT_TRANSFORM_H

#include "frame_context.h"
#include "tone_mapping.h"

STRUCT(OutputTransform) {
    float3 background; /* linear in a physical scene, else display-referred, like the layers' colours */
    int transparent;   /* 1 for a sprite with no background */
    int sprite;
    int physical;
    float stops; /* exposure of a stylised scene */
};

/* A composite holds the accumulated colour in xyz and the accumulated transmittance in w. */
FN vfloat4 begin_composite(OutputTransform transform) {
    return with_w(scale3(transform.background, transform.sprite == 1 ? 0.0f : 1.0f), 1.0f);
}

FN vfloat4 composite_over(vfloat4 composite, LayerSample layer) {
    return with_w(add3(layer.emitted, mul3(layer.transmittance, xyz(composite))), composite.w * layer.transmittance.y);
}

/* Converts a stylised layer's sample for a physical scene. `white_radiance` is its luminance times the exposure. */
FN LayerSample convert_display_to_scene_linear(LayerSample layer, float white_radiance) {
    return make_layer_sample(scale3(decode_srgb(layer.emitted), white_radiance), layer.transmittance);
}

/* Returns the display-referred colour and alpha of a stylised scene's `composite`. */
FN vfloat4 resolve_alpha(OutputTransform transform, vfloat4 composite, bool premultiplied) {
    vfloat3 color = xyz(composite);
    if (transform.stops != 0.0f) color = encode_srgb(scale3(decode_srgb(color), exp2_(transform.stops)));
    if (transform.sprite == 0) return with_w(color, 1.0f);
    vfloat opacity = 1.0f - composite.w;
    vfloat alpha = sat_(max_(opacity, get_max_channel(color)));
    if (transform.transparent == 0) return with_w(add3(color, scale3(transform.background, 1.0f - alpha)), 1.0f);
    if (premultiplied) return with_w(color, opacity);
    return with_w(scale3(color, 1.0f / max_(alpha, 0.002f)), alpha);
}

/* sRGB values, not yet clamped. */
FN vfloat4 apply_display_output(OutputTransform transform, vfloat4 composite, bool premultiplied) {
    if (transform.physical == 1) return with_w(encode_srgb(apply_tone_curve(xyz(composite))), 1.0f);
    return resolve_alpha(transform, composite, premultiplied);
}

FN vfloat4 apply_linear_output(OutputTransform transform, vfloat4 composite, bool premultiplied) {
    if (transform.physical == 1) return with_w(max3(xyz(composite), 0.0f), 1.0f);
    vfloat4 encoded = resolve_alpha(transform, composite, premultiplied);
    return with_w(decode_srgb(max3(xyz(encoded), 0.0f)), encoded.w);
}

/* Returns the offset to add to value * 255 before truncation. The increments are the inverse powers of the plastic
   number (Roberts, 2018), a low-discrepancy sequence that distributes thresholds evenly over any region. */
FN vfloat compute_dither_offset(vuint column, vuint row) {
    return to_vfloat(column * 0xc13fa9a9u + row * 0x91e10da6u) * (0.9997f * LATTICE_SCALE) + 0.5f;
}

#endif
