#include "albedo_fit.h"
#include "eclipse.h"
#include "shading/sky_setup.h"

#define LUX_AT_MAGNITUDE_0 2.54e-6f
/* The soft ceiling on the disc's exposed radiance, so that surface detail survives tone mapping. */
#define MOON_MAX_DISPLAY_RADIANCE 0.25f
#define EARTHSHINE_COLOR F3(0.78f, 1.0f, 1.45f)

FN float compute_moon_phase_angle(CelestialState celestial) {
    return compute_atan2(-dot3(celestial.moon, celestial.moon_to_sun),
                         length3(cross3(celestial.moon, celestial.moon_to_sun)));
}

/* Sets the moon's `direction`, with north up and no libration. */
FN CelestialState set_moon_direction(CelestialState previous, float3 direction) {
    CelestialState celestial = previous;
    celestial.moon = direction;
    celestial.moon_meridian = scale3(direction, -1.0f);
    celestial.moon_east = get_horizontal_right(direction);
    celestial.moon_north = cross3(celestial.moon_east, direction);
    celestial.moon_to_earth = celestial.moon_meridian;
    return celestial;
}

#define MOON_FULL_MAGNITUDE (-12.73f)
#define MOON_MAGNITUDE_PER_DEG 0.026f
#define MOON_MAGNITUDE_PER_DEG4 4e-9f

/* Lights the moon from `to_sun`, sets its magnitude from Allen's phase law, and disables lunar eclipses. */
FN CelestialState set_moon_light_direction(CelestialState previous, float3 to_sun) {
    CelestialState celestial = previous;
    celestial.moon_to_sun = to_sun;
    float phase_deg = compute_moon_phase_angle(celestial) / DEGREE;
    float squared = phase_deg * phase_deg;
    celestial.moon_magnitude =
        MOON_FULL_MAGNITUDE + MOON_MAGNITUDE_PER_DEG * phase_deg + MOON_MAGNITUDE_PER_DEG4 * squared * squared;
    celestial.earth_radius_rad = 0.0f;
    return celestial;
}

/* Applies the layer's overrides to the `ephemeris` moon. If the sun is overridden, the phase follows it. */
FN CelestialState apply_moon_overrides(MoonParams p, CelestialState ephemeris, float4 diurnal_rotation) {
    CelestialState celestial = ephemeris;
    bool is_moon_overridden = p.has_elevation + p.has_azimuth > 0.5f;
    if (is_moon_overridden)
        celestial =
            set_moon_direction(ephemeris, pin_direction(diurnal_rotation, ephemeris.moon, F2(p.azimuth, p.has_azimuth),
                                                        F2(p.elevation, p.has_elevation)));
    if (p.has_lit_fraction > 0.5f) {
        float3 sunward = sub3(celestial.sun, scale3(celestial.moon, dot3(celestial.sun, celestial.moon)));
        float3 side = normalize3(add3(sunward, scale3(celestial.moon_east, 1e-4f)));
        float cos_elongation = 1.0f - 2.0f * p.lit_fraction;
        return set_moon_light_direction(celestial, add3(scale3(celestial.moon, cos_elongation),
                                                        scale3(side, sqrt_(1.0f - cos_elongation * cos_elongation))));
    }
    /* The directions to the sun from the Earth and from the moon differ by under 0.003 rad. */
    bool is_sun_overridden = length3(sub3(normalize3(celestial.moon_to_sun), normalize3(celestial.sun))) > 0.0045f;
    if (or_(is_moon_overridden, is_sun_overridden)) return set_moon_light_direction(celestial, celestial.sun);
    return celestial;
}

#define EARTH_SHADOW_ENLARGEMENT 1.012f /* by the atmosphere: about 1 part in 85 */

/* Returns the angular radius of the Earth as an occluder of the sun, or 0 without an eclipse. */
FN float compute_earth_occluder_rad(CelestialState celestial) {
    float radius = EARTH_SHADOW_ENLARGEMENT * celestial.earth_radius_rad;
    float separation_rad = length3(sub3(celestial.moon_to_earth, celestial.moon_to_sun));
    return vselect(separation_rad < radius * (1.0f + MOON_OVER_EARTH_RADIUS) + celestial.sun_radius_rad, radius, 0.0f);
}

/* Returns the fraction of sunlight at `offset_radii` lunar radii from the disc's centre, away from the shadow's
   axis. */
FN float3 compute_sunlight_on_moon(CelestialState celestial, float offset_radii) {
    float earth = compute_earth_occluder_rad(celestial);
    if (earth <= celestial.sun_radius_rad) return splat3(1.0f);
    float separation_rad =
        length3(sub3(celestial.moon_to_earth, celestial.moon_to_sun)) + offset_radii * MOON_OVER_EARTH_RADIUS * earth;
    return compute_sunlight_past_earth(abs_(separation_rad), celestial.sun_radius_rad, earth);
}

FN float3 transform_to_moon_space(CelestialState celestial, float3 v) {
    return F3(dot3(v, celestial.moon_meridian), dot3(v, celestial.moon_east), dot3(v, celestial.moon_north));
}

#define ECLIPSE_ROW_COUNT 16
#define ECLIPSE_COLUMN_COUNT 4

/* The mean sunlight over the visible disc, weighted by albedo. Rows run across the direction of the shadow's axis,
   evenly spaced in angle so that they resolve a sliver at the limb; each has four Gauss points. */
FN float3 compute_mean_sunlight_on_moon(CelestialState celestial) {
    float earth_radius_rad = compute_earth_occluder_rad(celestial);
    if (earth_radius_rad <= celestial.sun_radius_rad) return splat3(1.0f);
    float3 eye = transform_to_moon_space(celestial, scale3(celestial.moon, -1.0f));
    float3 earth = transform_to_moon_space(celestial, celestial.moon_to_earth);
    float3 sun = transform_to_moon_space(celestial, celestial.moon_to_sun);
    float3 column_axis = normalize3(cross3(eye, add3(sub3(sun, earth), F3(0.0f, 0.0f, 1e-7f))));
    float3 row_axis = cross3(column_axis, eye);
    float4 sum = splat4(0.0f);
    for (int i = 0; i < ECLIPSE_ROW_COUNT * ECLIPSE_COLUMN_COUNT; i++) {
        int column = i % ECLIPSE_COLUMN_COUNT;
        float angle = (to_float(i / ECLIPSE_COLUMN_COUNT) + 0.5f) * (PI / to_float(ECLIPSE_ROW_COUNT));
        float offset = (column < 2 ? 0.339981f : 0.861136f) * (column % 2 == 0 ? -1.0f : 1.0f);
        float half_chord = sin_(angle);
        float3 in_row = add3(scale3(column_axis, offset), scale3(eye, sqrt_(1.0f - offset * offset)));
        float3 normal = add3(scale3(row_axis, cos_(angle)), scale3(in_row, half_chord));
        float weight = (column < 2 ? 0.652145f : 0.347855f) * half_chord * half_chord * estimate_moon_albedo(normal);
        float3 light = compute_sunlight_at_normal(normal, sun, earth, celestial.sun_radius_rad, earth_radius_rad);
        sum = add4(sum, scale4(with_w(light, 1.0f), weight));
    }
    return scale3(xyz(sum), 1.0f / sum.w);
}

#define MOON_STOPS_PER_MAGNITUDE 1.3287712f /* log2(100) / 5 */

FN float compute_uneclipsed_moonlight_lx(MoonParams p, CelestialState celestial) {
    return p.brightness * LUX_AT_MAGNITUDE_0 * exp2_(-MOON_STOPS_PER_MAGNITUDE * celestial.moon_magnitude);
}

/* Near the sun the moon is invisible in the glare, and the sun layer renders any eclipse at its own size. */
FN float compute_moon_opacity(MoonParams p, CelestialState celestial) {
    return p.disc * smoothstep_(0.04f, 0.07f, length3(sub3(celestial.sun, celestial.moon)));
}

FN FrameContext update_moon_context(MoonParams p, FrameContext previous) {
    FrameContext context = previous;
    CelestialState celestial = apply_moon_overrides(p, previous.celestial, previous.diurnal_rotation);
    context.celestial = celestial;
    context.daylight.moon_sunlit = compute_mean_sunlight_on_moon(celestial);
    context.daylight.moonlight_lx =
        mul3(scale_to_luminance(decode_srgb(p.color), compute_uneclipsed_moonlight_lx(p, celestial)),
             context.daylight.moon_sunlit);
    context.daylight.moon_occluder_rad = celestial.moon_radius_rad * p.size * compute_moon_opacity(p, celestial);
    /* A magnified moon simulates a telephoto lens exposed for the lunar surface. */
    context.daylight.moon_glare = vselect(p.true_brightness > 0.5f, 1.0f, max_(0.8f / max_(p.size, 1.0f), 0.25f));
    context.daylight.sun_visible = compute_sunlight_past_moon(celestial);
    return context;
}

/* Returns the extraterrestrial illuminance in linear Rec. 709, ignoring eclipses. */
FN float3 compute_moonlight_rgb_lx(MoonParams p, CelestialState celestial) {
    float3 color = max3(convert_spectrum_to_rgb(convert_rgb_to_spectrum(decode_srgb(p.color))), 0.0f);
    return scale_to_luminance(color, compute_uneclipsed_moonlight_lx(p, celestial));
}

FN ApparentDisc refract_moon(FrameContext context) {
    return refract_disc(context.daylight.atmosphere.refraction, context.celestial.moon,
                        context.celestial.moon_radius_rad);
}

FN Beam compute_moon_beam(MoonParams p, FrameContext context) {
    ApparentDisc disc = refract_moon(context);
    Beam beam;
    beam.direction = disc.centre;
    beam.radius_rad = context.celestial.moon_radius_rad * disc.flattening;
    beam.color =
        scale3(mul3(compute_moonlight_rgb_lx(p, context.celestial), context.daylight.moon_sunlit), disc.flattening);
    return beam;
}

/* Returns a Lommel-Seeliger sphere's brightness relative to full phase. `phase_angle` is clamped near new moon, where
   the result tends to 0. */
FN float evaluate_sphere_phase_law(float phase_angle) {
    float quarter_angle = 0.25f * clamp_(phase_angle, 0.01f, 3.0f);
    float sin_half_angle = sin_(2.0f * quarter_angle);
    return 1.0f - sin_half_angle * sin_half_angle / cos_(2.0f * quarter_angle) * 0.6931472f *
                      log2_(cos_(quarter_angle) / sin_(quarter_angle));
}

FN float apply_soft_ceiling(float value, float ceiling) {
    return value / sqrt_(1.0f + value * value / (ceiling * ceiling));
}

/* Returns the illuminance of face.h's surface over that of a smooth one of albedo 1: a fit to 700 renders, accurate to
   5%. */
FN float estimate_disc_mean_albedo(MoonUniforms uniforms, float lit_fraction) {
    float3 half_vector = normalize3(add3(add3(uniforms.local_sun, uniforms.local_eye), F3(1e-6f, 0.0f, 0.0f)));
    float east = half_vector.y;
    float north = half_vector.z;
    float unlit_fraction = 1.0f - lit_fraction;
    float unlit_squared = unlit_fraction * unlit_fraction;
    float east_term = 0.064f + east * east * (0.165f - 0.235f * unlit_fraction) + 0.136f * north * north * north;
    float north_term = 0.122f * north - 0.23f + unlit_squared * (0.601f * unlit_fraction - 0.458f);
    float libration_term = 0.258f * east - 0.298f * unlit_fraction * unlit_squared;
    float near_full = exp_(-16.0f * unlit_fraction); /* accurate to 1% near full phase, where eclipses occur */
    return 0.914f - 0.019f * near_full + 0.169f * unlit_squared * unlit_squared + east * east_term +
           north * north_term + uniforms.local_eye.y * libration_term;
}

#define MOON_EXTINCTION_COMPENSATION 0.9f
#define MOON_ECLIPSE_CEILING_EXPONENT 0.135f
#define MOON_DISPLAY_TINT F3(1.05f, 1.0f, 1.1f)
#define EARTHSHINE_MAX_DISPLAY_RADIANCE 0.011f

/* The eye perceives lunar surface detail and the night sky at once, which no single exposure captures. Display-referred
   output therefore compresses the disc's radiance into the display's range. */
FN MoonUniforms compress_moon_radiance(MoonUniforms previous, FrameContext context, float earthshine) {
    MoonUniforms uniforms = previous;
    uniforms.shadow_contrast = mix_(0.9f, 0.5f, smoothstep_(0.002f, 0.1f, uniforms.max_sunlight));
    /* Compensates for most of the extinction that is applied later; otherwise a rising moon would be invisible. */
    float transmittance = max_(safe_pow(estimate_transmittance(context.daylight.atmosphere, uniforms.centre.y).x,
                                        MOON_EXTINCTION_COMPENSATION),
                               1e-3f);
    float ceiling =
        MOON_MAX_DISPLAY_RADIANCE * safe_pow(uniforms.max_sunlight, MOON_ECLIPSE_CEILING_EXPONENT) / transmittance;
    float sunlit = get_luminance(previous.sunlit);
    uniforms.headroom = apply_soft_ceiling(sunlit, 8.0f * ceiling) / max_(apply_soft_ceiling(sunlit, ceiling), 1e-20f);
    uniforms.sunlit = scale3(MOON_DISPLAY_TINT, apply_soft_ceiling(sunlit, ceiling));
    uniforms.earthlit =
        scale3(EARTHSHINE_COLOR,
               apply_soft_ceiling(previous.earthlit.y, EARTHSHINE_MAX_DISPLAY_RADIANCE * earthshine + 1e-6f));
    uniforms.illuminance = splat3(0.0f);
    return uniforms;
}

#define EARTHSHINE_CD_M2 0.35f /* at new moon */

FN MoonUniforms set_moon_radiance(MoonUniforms previous, MoonParams p, FrameContext context) {
    CelestialState celestial = context.celestial;
    MoonUniforms uniforms = previous;
    bool is_physical_radiance = or_(p.true_brightness > 0.5f, context.is_scene_referred == 1);
    float radius_rad = is_physical_radiance ? uniforms.radius_rad : celestial.moon_radius_rad;
    float phase_angle = compute_moon_phase_angle(celestial);
    float earth_phase = 0.5f - 0.5f * cos_(phase_angle);
    float lit_sr = PI * radius_rad * radius_rad * evaluate_sphere_phase_law(phase_angle);
    lit_sr *= estimate_disc_mean_albedo(uniforms, 1.0f - earth_phase);
    float earthshine = p.earthshine * earth_phase * earth_phase;
    float earthlit_cd_m2 =
        EARTHSHINE_CD_M2 * p.brightness * earthshine / (is_physical_radiance ? p.size * p.size : 1.0f);
    uniforms.max_sunlight = get_luminance(compute_sunlight_on_moon(celestial, 1.0f));
    float3 illuminance = scale3(compute_moonlight_rgb_lx(p, celestial), context.exposure);
    uniforms.sunlit = scale3(illuminance, uniforms.max_sunlight / lit_sr);
    uniforms.earthlit = scale3(EARTHSHINE_COLOR, context.exposure * earthlit_cd_m2);
    uniforms.illuminance = scale3(mul3(illuminance, context.daylight.moon_sunlit), uniforms.flattening);
    uniforms.shadow_contrast = 1.0f;
    uniforms.headroom = 1.0f;
    if (is_physical_radiance) return uniforms;
    return compress_moon_radiance(uniforms, context, earthshine);
}

FN MoonUniforms prepare_moon_uniforms(MoonParams p, FrameContext context) {
    CelestialState celestial = context.celestial;
    ApparentDisc disc = refract_moon(context);
    MoonUniforms uniforms;
    uniforms.centre = disc.centre;
    uniforms.right = get_horizontal_right(uniforms.centre);
    uniforms.up = cross3(uniforms.right, uniforms.centre);
    uniforms.local_right = transform_to_moon_space(celestial, uniforms.right);
    uniforms.local_up = transform_to_moon_space(celestial, cross3(uniforms.right, celestial.moon));
    uniforms.local_eye = transform_to_moon_space(celestial, scale3(celestial.moon, -1.0f));
    uniforms.local_sun = transform_to_moon_space(celestial, celestial.moon_to_sun);
    uniforms.local_earth = transform_to_moon_space(celestial, celestial.moon_to_earth);
    uniforms.radius_rad = celestial.moon_radius_rad * p.size;
    uniforms.flattening = disc.flattening;
    uniforms.opacity = compute_moon_opacity(p, celestial);
    uniforms.sun_radius_rad = celestial.sun_radius_rad;
    uniforms.earth_radius_rad = compute_earth_occluder_rad(celestial);
    float2 sunward =
        F2(dot3(uniforms.local_sun, uniforms.local_right) + 1e-6f, dot3(uniforms.local_sun, uniforms.local_up));
    float inverse = rsqrt_(sunward.x * sunward.x + sunward.y * sunward.y + 1e-20f);
    uniforms.sunward = F2(sunward.x * inverse, sunward.y * inverse);
    uniforms.phase_cosine = clamp_(dot3(uniforms.local_sun, uniforms.local_eye), -0.999f, 1.0f);
    uniforms.spread =
        make_point_spread(context.daylight.atmosphere, uniforms.centre, celestial.moon_radius_rad * disc.flattening);
    return set_moon_radiance(uniforms, p, context);
}
