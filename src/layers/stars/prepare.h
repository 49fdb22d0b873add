/* Computes the stars' per-frame uniforms. */
#include "cube.h"
#include "shading/integrated_rate.h"
#include "shading/sky_setup.h"

FN float3 transform_celestial_to_world(CelestialState celestial_state, float x, float y, float z) {
    return add3(add3(scale3(celestial_state.celestial_x, x), scale3(celestial_state.celestial_y, y)),
                scale3(celestial_state.celestial_z, z));
}

FN float convert_magnitude_to_lux(float magnitude) { return STAR_MAGNITUDE_0_LX * exp2_(-1.3287712f * magnitude); }

FN StarPlanet prepare_star_planet(StarsUniforms stars, float4 planet, float3 color, float strength) {
    float3 airless_direction = normalize3(xyz(planet));
    float visibility = compute_source_visibility(stars, transform_to_star_axes(stars.celestial, airless_direction));
    StarPlanet apparent;
    apparent.direction = refract_direction(stars.refraction, airless_direction);
    apparent.illuminance = scale3(max3(mix3(splat3(1.0f), color, stars.saturation), 0.0f),
                                  visibility * strength * stars.exposure * convert_magnitude_to_lux(planet.w));
    return apparent;
}

#define SIRIUS_MAGNITUDE (-1.46f)
/* A point source's peak luminance times the squared pixel footprint, over its illuminance. */
#define STAR_PEAK_FACTOR 0.2f
/* By day a source is skipped while its peak is below this fraction of the sky, or below MIN_EXPOSED_PEAK. */
#define MIN_DAYTIME_CONTRAST 0.02f
#define MIN_EXPOSED_PEAK 2e-4f

/* Returns the squared pixel footprint, in rad^2, below which a source of 1 lx is visible by day. The sky luminance is a
   lower bound: single scattering at the zenith. */
FN float compute_daytime_pixel_limit(FrameContext context) {
    AtmosphereState atmosphere = context.daylight.atmosphere;
    float4 zenith_depth = compute_optical_depth(atmosphere.medium, atmosphere.refraction.height_km, 1.0f);
    float sunlight_lx = get_luminance(get_sun_illuminance_lx(context)) * get_visible_sun_fraction(context.daylight);
    float sky_cd_m2 = 0.1f * sunlight_lx * min_(zenith_depth.y, 0.2f) * sqrt_(max_(context.celestial.sun.y, 0.0f));
    return STAR_PEAK_FACTOR / max_(MIN_DAYTIME_CONTRAST * sky_cd_m2, MIN_EXPOSED_PEAK / context.exposure);
}

/* Scintillation frequencies at `twinkle_speed` 1. */
#define STAR_TWINKLE_FIRST_HZ 1.7f
#define STAR_TWINKLE_SECOND_HZ 3.1f
#define STAR_TWINKLE_CHROMATIC_HZ 4.73f

FN StarsUniforms prepare_stars_uniforms(StarsParams p, FrameContext context) {
    CelestialState celestial_state = context.celestial;
    StarsUniforms stars;
    stars.celestial.x = celestial_state.celestial_x;
    stars.celestial.y = celestial_state.celestial_y;
    stars.celestial.z = celestial_state.celestial_z;
    stars.galactic.x = transform_celestial_to_world(celestial_state, -0.0548756f, -0.8734371f, -0.4838350f);
    stars.galactic.y = transform_celestial_to_world(celestial_state, 0.4941094f, -0.4448296f, 0.7469822f);
    stars.galactic.z = transform_celestial_to_world(celestial_state, -0.8676661f, -0.1980764f, 0.4559838f);
    stars.ecliptic_pole = transform_celestial_to_world(celestial_state, 0.0f, -0.3977772f, 0.9174821f);

    stars.exposure = context.exposure * p.brightness;
    stars.night_weight =
        max_(smoothstep_(0.06f, 0.0f, celestial_state.sun.y), smoothstep_(1e-3f, 4e-3f, stars.exposure));
    float pixel_limit = p.brightness * compute_daytime_pixel_limit(context);
    float min_magnitude = min_(min_(celestial_state.venus.w, celestial_state.jupiter.w), celestial_state.mars.w);
    stars.star_pixel_limit = pixel_limit * convert_magnitude_to_lux(SIRIUS_MAGNITUDE);
    stars.planet_pixel_limit =
        max_(pixel_limit * p.planets * convert_magnitude_to_lux(min_magnitude), stars.star_pixel_limit);

    bool has_ground = context.daylight.atmosphere.altitude_km > 0.0f;
    stars.refraction = context.daylight.atmosphere.refraction;
    stars.sin_horizon = has_ground ? stars.refraction.horizon_sine : -2.0f;
    stars.sin_airless_horizon = has_ground ? compute_airless_horizon_sine(stars.refraction) : -2.0f;
    stars.zenith = transform_to_star_axes(stars.celestial, F3(0.0f, 1.0f, 0.0f));
    stars.moon = transform_to_star_axes(stars.celestial, celestial_state.moon);
    stars.moon_radius_rad = context.daylight.moon_occluder_rad;
    stars.saturation = p.saturation;
    stars.halo = p.halo;
    stars.faint_stars = p.faint_stars;
    stars.milky_way = p.milky_way;
    stars.line_color = scale3(decode_srgb(p.line_color),
                              0.3f * p.constellations * stars.night_weight * min_(stars.exposure, context.gain));
    stars.twinkle = p.twinkle * min_(get_observer_refractivity(stars.refraction) / SEA_LEVEL_REFRACTIVITY, 1.0f);
    stars.twinkle_phases = F3(compute_cycle_phase(scale_integrated_rate(p.twinkle_speed, STAR_TWINKLE_FIRST_HZ)),
                              compute_cycle_phase(scale_integrated_rate(p.twinkle_speed, STAR_TWINKLE_SECOND_HZ)),
                              compute_cycle_phase(scale_integrated_rate(p.twinkle_speed, STAR_TWINKLE_CHROMATIC_HZ)));
    stars.low_res_spacing_rad = stars.night_weight > 0.0f ? 0.006f : 1.0f;

    stars.mercury = prepare_star_planet(stars, celestial_state.mercury, F3(1.14f, 0.98f, 0.8f), p.planets);
    stars.venus = prepare_star_planet(stars, celestial_state.venus, F3(1.05f, 1.0f, 0.87f), p.planets);
    stars.mars = prepare_star_planet(stars, celestial_state.mars, F3(1.55f, 0.89f, 0.5f), p.planets);
    stars.jupiter = prepare_star_planet(stars, celestial_state.jupiter, F3(1.08f, 0.99f, 0.85f), p.planets);
    stars.saturn = prepare_star_planet(stars, celestial_state.saturn, F3(1.2f, 0.97f, 0.68f), p.planets);
    return stars;
}
