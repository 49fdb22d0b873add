/* The tone curve of physical scenes. */
#ifndef WELKIN_SHADING_TONE_MAPPING_H
#define WELKIN_SHADING_TONE_MAPPING_H

#include "color.h"

/* Linear output is exposed so that sunlit snow is about 1. A displayed sky needs this additional gain. */
#define TONE_GAIN 2.8f
/* Daylight white balance: maps sunlight, which is warmer than the display's white point, to nearly white. */
#define DAYLIGHT_BALANCE F3(0.912f, 0.998f, 1.06f)

FN vfloat apply_tone_shoulder(vfloat x) { return x * rsqrt_(1.0f + x * x); }

#define GREEN_CAST_LIMIT 0.4f /* soft limit of the corrected excess, relative to max(red, blue) */
#define GREEN_CAST_STRENGTH 0.62f

/* The transition from a blue sky to a yellow horizon is slightly green, which an adapted eye perceives as white.
   Desaturates weak greens; saturated ones, such as an aurora's, barely change. */
FN vfloat3 remove_green_cast(vfloat3 color) {
    vfloat excess = max_(color.y - 0.5f * (color.x + color.z), 0.0f);
    vfloat soft_limit = GREEN_CAST_LIMIT * max_(color.x, color.z);
    vfloat shift = GREEN_CAST_STRENGTH * soft_limit * excess / max_(soft_limit + excess, 1e-12f);
    return R3(color.x + shift, color.y - shift, color.z + shift);
}

#define TONE_RATIO_LINEAR F3(0.64f, 0.76f, 0.69f)
#define TONE_RATIO_QUADRATIC F3(0.36f, 0.24f, 0.31f)
#define TONE_HIGHLIGHT_START 0.6f
#define TONE_HIGHLIGHT_COMPRESSION 0.36f
#define TONE_HIGHLIGHT_CROSSTALK 0.012f
#define TONE_MIN_KNEE 0.3f
#define TONE_KNEE_PER_PURITY 78.0f

/* Maps `exposed` linear RGB to linear values from 0 to 1. The maximum channel gets a soft shoulder and the others keep
   their ratios to it, which preserves hue. Highlights blend to a per-channel curve, as on film; otherwise the sun would
   be no brighter than its aureole. */
FN vfloat3 apply_tone_curve(vfloat3 exposed) {
    vfloat3 balanced = remove_green_cast(mul3(exposed, DAYLIGHT_BALANCE));
    vfloat max_channel = max_(get_max_channel(balanced), 1e-12f);
    vfloat3 ratios = scale3(balanced, 1.0f / max_channel);
    ratios = mul3(ratios, add3(TONE_RATIO_LINEAR, mul3(ratios, TONE_RATIO_QUADRATIC))); /* film-like saturation */
    vfloat peak = TONE_GAIN * min_(max_channel, 1e6f);
    vfloat highlight_excess = max_(peak - TONE_HIGHLIGHT_START, 0.0f);
    vfloat3 hue_preserving = scale3(ratios, apply_tone_shoulder(peak));
    if (!any_(highlight_excess > 0.0f)) return hue_preserving;
    vfloat compressed_excess =
        2.0f * log2_(1.0f + TONE_HIGHLIGHT_COMPRESSION * highlight_excess); /* the setting sun stays saturated */
    vfloat3 channels = add3(scale3(ratios, peak - highlight_excess + compressed_excess),
                            splat3(TONE_HIGHLIGHT_CROSSTALK * compressed_excess));
    vfloat3 per_channel =
        R3(apply_tone_shoulder(channels.x), apply_tone_shoulder(channels.y), apply_tone_shoulder(channels.z));
    /* Saturated reds and oranges would shift most in hue, so they have the highest knee. */
    vfloat purity = 2.0f + min_(min_(ratios.x, ratios.y), ratios.z) - (ratios.x + ratios.y + ratios.z);
    vfloat desaturation_knee = TONE_MIN_KNEE + TONE_KNEE_PER_PURITY * purity * purity * purity;
    return mix3(hue_preserving, per_channel,
                highlight_excess * highlight_excess /
                    ((highlight_excess + 0.5f) * (highlight_excess + desaturation_knee)));
}

#endif
