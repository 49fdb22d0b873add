/* The ray-marching passes that fill the atmosphere's LUTs. */

/* A ray and its light. Steps are uniform in a warped coordinate, the signed square root of the distance from the ray's
   lowest point, so they are shortest where the density is highest. */
STRUCT(AtmosphereRay) {
    vfloat radius_km; /* of the origin, from the planet's centre */
    vfloat sin_elevation;
    vfloat light_sine;
    vfloat light_cosine; /* of the angle between the ray and the light */
    vfloat length_km;
    vfloat lowest_km;
    vfloat warped_start;
    vfloat warped_step;
    vmask hits_ground;
};

STRUCT(AtmosphereSegment) {
    vfloat distance_km;
    vfloat height_km;
    vfloat light_sine;
    vfloat4 rayleigh; /* the fraction that each constituent scatters, after extinction within the segment */
    vfloat4 mie;
    vfloat4 transmittance;
};

FN AtmosphereRay make_atmosphere_ray(Medium medium, vfloat height_km, vfloat sin_elevation, vmask hits_ground,
                                     float step_count) {
    AtmosphereRay ray;
    ray.radius_km = medium.radius_km + height_km;
    ray.sin_elevation = sin_elevation;
    ray.hits_ground = hits_ground;
    vfloat to_perigee = -ray.radius_km * sin_elevation;
    vfloat top_km = get_atmosphere_top_km(medium);
    vfloat to_horizon_km2 = height_km * (2.0f * medium.radius_km + height_km);
    vfloat to_ground =
        to_horizon_km2 / max_(to_perigee + sqrt_(max_(to_perigee * to_perigee - to_horizon_km2, 0.0f)), 1e-6f);
    vfloat to_top_km2 = max_(top_km - height_km, 1.0f) * (2.0f * medium.radius_km + top_km + height_km);
    ray.length_km = vselect(hits_ground, to_ground, to_perigee + sqrt_(to_perigee * to_perigee + to_top_km2));
    ray.lowest_km = clamp_(to_perigee, 0.0f, ray.length_km);
    ray.warped_start = -sqrt_(ray.lowest_km);
    ray.warped_step = (sqrt_(ray.length_km - ray.lowest_km) - ray.warped_start) * (1.0f / step_count);
    ray.light_sine = broadcast(0.0f);
    ray.light_cosine = broadcast(0.0f);
    return ray;
}

FN AtmosphereRay set_ray_light(AtmosphereRay ray, vfloat light_sine, vfloat cos_azimuth) {
    AtmosphereRay result = ray;
    vfloat cos_product =
        sqrt_(max_((1.0f - ray.sin_elevation * ray.sin_elevation) * (1.0f - light_sine * light_sine), 0.0f));
    result.light_sine = light_sine;
    result.light_cosine = ray.sin_elevation * light_sine + cos_product * cos_azimuth;
    return result;
}

/* (1 - exp(-depth)) / depth, safe at 0. */
FN vfloat compute_segment_mean_transmittance(vfloat depth, vfloat transmittance) {
    return vselect(depth < 0.01f, 1.0f - 0.5f * depth, (1.0f - transmittance) / max_(depth, 0.01f));
}

FN AtmosphereSegment integrate_atmosphere_segment(Medium medium, AtmosphereRay ray, int index) {
    vfloat start = ray.warped_start + ray.warped_step * to_float(index);
    vfloat end = start + ray.warped_step;
    vfloat start_km = start * abs_(start);
    vfloat end_km = end * abs_(end);
    vfloat length_km = end_km - start_km;
    vfloat middle = 0.5f * (start + end);
    /* Averages the midpoints in distance and in the warped coordinate, which cancels most of the quadrature error for
       an exponential density. */
    vfloat t = ray.lowest_km + 0.25f * (start_km + end_km) + 0.5f * middle * abs_(middle);
    vfloat radius_change_km2 = t * (t + 2.0f * ray.radius_km * ray.sin_elevation);
    vfloat radius_km = sqrt_(ray.radius_km * ray.radius_km + radius_change_km2);

    AtmosphereSegment segment;
    segment.distance_km = t;
    segment.height_km = max_(ray.radius_km - medium.radius_km + radius_change_km2 / (radius_km + ray.radius_km), 0.0f);
    segment.light_sine = (ray.radius_km * ray.light_sine + t * ray.light_cosine) / radius_km;
    vfloat2 density = compute_densities(medium, segment.height_km);
    vfloat rayleigh = density.x * length_km * (1.0f / medium.rayleigh_height_km);
    vfloat mie = density.y * length_km * (1.0f / medium.mie_height_km);
    vfloat4 depth = compute_extinction(medium, rayleigh, mie, compute_ozone_density(segment.height_km) * length_km);
    vfloat4 transmittance = exp4(scale4(depth, -1.0f));
    vfloat4 mean_transmittance = R4(compute_segment_mean_transmittance(depth.x, transmittance.x),
                                    compute_segment_mean_transmittance(depth.y, transmittance.y),
                                    compute_segment_mean_transmittance(depth.z, transmittance.z),
                                    compute_segment_mean_transmittance(depth.w, transmittance.w));
    vfloat4 mie_scattering = add4(scale4(medium.mie_scattering, mie), scale4(medium.high_mie_scattering, rayleigh));
    segment.rayleigh = mul4(mean_transmittance, scale4(medium.rayleigh_scattering, rayleigh));
    segment.mie = mul4(mean_transmittance, mie_scattering);
    segment.transmittance = transmittance;
    return segment;
}

#define RAYLEIGH_PHASE_SCALE 0.05968310f /* 3 / (16 pi) */

FN vfloat4 get_isotropic_scattering(AtmosphereSegment segment) {
    return add4(segment.rayleigh, scale4(segment.mie, 1.0f - FORWARD_PEAK_FRACTION));
}
FN vfloat evaluate_rayleigh_phase(vfloat cos_angle) { return RAYLEIGH_PHASE_SCALE * (1.0f + cos_angle * cos_angle); }

FN vfloat compute_light_sine_at_ground(Medium medium, AtmosphereRay ray) {
    return min_((ray.radius_km * ray.light_sine + ray.length_km * ray.light_cosine) / medium.radius_km, 1.0f);
}

/* Integrals along one ray: single-scattered radiance, and the fraction of isotropic radiance scattered to its
   origin. */
STRUCT(SingleScattering) {
    vfloat4 radiance;
    vfloat4 transfer;
};

#define SCATTERING_STEP_COUNT 12

FN SingleScattering march_single_scattering(Medium medium, AtmosphereRay ray) {
    SingleScattering sum;
    sum.radiance = splat4(0.0f);
    sum.transfer = splat4(0.0f);
    vfloat4 transmittance = splat4(1.0f);
    vfloat rayleigh_phase = evaluate_rayleigh_phase(ray.light_cosine);
    for (int i = 0; i < SCATTERING_STEP_COUNT; i++) {
        AtmosphereSegment segment = integrate_atmosphere_segment(medium, ray, i);
        vfloat4 scattering = add4(scale4(segment.rayleigh, rayleigh_phase),
                                  scale4(segment.mie, (1.0f - FORWARD_PEAK_FRACTION) * ISOTROPIC_PHASE));
        vfloat4 light = compute_light_transmittance(medium, segment.height_km, segment.light_sine);
        sum.radiance = add4(sum.radiance, mul4(transmittance, mul4(scattering, light)));
        sum.transfer = add4(sum.transfer, mul4(transmittance, get_isotropic_scattering(segment)));
        transmittance = mul4(transmittance, segment.transmittance);
    }
    transmittance = vselect4(ray.hits_ground, transmittance, splat4(0.0f));
    sum.radiance =
        add4(sum.radiance,
             mul4(transmittance, compute_direct_ground_radiance(medium, compute_light_sine_at_ground(medium, ray))));
    sum.transfer = add4(sum.transfer, mul4(transmittance, medium.ground_albedo));
    return sum;
}

#define SCATTERING_SKY_RING_COUNT 9
#define SCATTERING_GROUND_RING_COUNT 4
#define SCATTERING_AZIMUTH_COUNT 4

#define SCATTERING_MAX_TRANSFER 0.95f /* keeps the geometric series convergent */

/* Directions are densest at the horizon and towards the light, the only source in deep twilight. Higher scattering
   orders are summed as a geometric series. */
FN vfloat4 multiple_scattering_lut(Medium medium, vfloat2 uv) {
    vfloat light_sine = decode_scattering_lut_elevation(convert_texcoord_to_unit(uv.x, to_float(SCATTERING_LUT_WIDTH)));
    vfloat unit_v = convert_texcoord_to_unit(uv.y, to_float(SCATTERING_LUT_HEIGHT));
    vfloat height_km = max_(unit_v * unit_v * get_atmosphere_top_km(medium), 0.001f);
    vfloat horizon_sine = -sqrt_(height_km * (2.0f * medium.radius_km + height_km)) / (medium.radius_km + height_km);
    vfloat4 radiance = splat4(0.0f);
    vfloat4 transfer = splat4(0.0f);
    for (int ring = -SCATTERING_GROUND_RING_COUNT; ring < SCATTERING_SKY_RING_COUNT; ring++) {
        float ring_count = ring < 0 ? -to_float(SCATTERING_GROUND_RING_COUNT) : to_float(SCATTERING_SKY_RING_COUNT);
        float ring_fraction = (to_float(ring) + 0.5f) / ring_count;
        vfloat span = (ring < 0 ? -1.0f : 1.0f) - horizon_sine;
        AtmosphereRay ray =
            make_atmosphere_ray(medium, height_km, horizon_sine + span * (ring_fraction * ring_fraction), span < 0.0f,
                                to_float(SCATTERING_STEP_COUNT));
        for (int i = 0; i < SCATTERING_AZIMUTH_COUNT; i++) {
            float azimuth_fraction = (to_float(i) + 0.5f) / to_float(SCATTERING_AZIMUTH_COUNT);
            vfloat cos_azimuth = cos_(broadcast(1.5707963f * azimuth_fraction * (1.0f + azimuth_fraction)));
            vfloat weight =
                span * (ring_fraction * (0.5f + azimuth_fraction) / (ring_count * to_float(SCATTERING_AZIMUTH_COUNT)));
            SingleScattering single = march_single_scattering(medium, set_ray_light(ray, light_sine, cos_azimuth));
            radiance = add4(radiance, scale4(single.radiance, weight));
            transfer = add4(transfer, scale4(single.transfer, weight));
        }
    }
    vfloat4 clamped_transfer = R4(min_(transfer.x, SCATTERING_MAX_TRANSFER), min_(transfer.y, SCATTERING_MAX_TRANSFER),
                                  min_(transfer.z, SCATTERING_MAX_TRANSFER), min_(transfer.w, SCATTERING_MAX_TRANSFER));
    vfloat4 mean = add4(div4(radiance, sub4(splat4(1.0f), clamped_transfer)), splat4(1e-14f));
    vfloat4 log2_mean = R4(log2_(mean.x), log2_(mean.y), log2_(mean.z), log2_(mean.w));
    return add4(scale4(log2_mean, 0.6931472f), splat4(SCATTERING_LUT_LOG_BIAS));
}

/* Returns the uneclipsed fraction of sunlight at `distance_km` along `ray`. The moon's shadow is assumed to be centred
   on the line from the observer to the sun, so the atmosphere outside it lights the horizon at every azimuth. */
FN vfloat compute_eclipse_visibility(SkyViewLight light, AtmosphereRay ray, vfloat distance_km) {
    if (light.occluder_radius <= 0.0f) return broadcast(1.0f);
    float sun_radius_at_moon_km = 1750.0f;
    vfloat lateral_offset =
        distance_km * sqrt_(max_(1.0f - ray.light_cosine * ray.light_cosine, 0.0f)) / sun_radius_at_moon_km;
    vfloat separation = sqrt_(light.separation * light.separation + lateral_offset * lateral_offset);
    vfloat3 visible = compute_visible_sunlight(separation, 1.0f, light.occluder_radius);
    return visible.y;
}

/* Returns Rayleigh scattering, multiple scattering and the ground; or, if `is_mie_band`, single Mie scattering. */
FN vfloat4 march_sky_view(SkyViewInputs inputs, SkyViewLight light, AtmosphereRay ray, bool is_mie_band,
                          Texture scattering_lut) {
    vfloat4 radiance = splat4(0.0f);
    vfloat4 transmittance = splat4(1.0f);
    vfloat rayleigh_phase = evaluate_rayleigh_phase(ray.light_cosine);
    for (int i = 0; i < to_int(inputs.step_count); i++) {
        AtmosphereSegment segment = integrate_atmosphere_segment(inputs.medium, ray, i);
        vfloat visibility = compute_eclipse_visibility(light, ray, segment.distance_km);
        vfloat4 direct =
            scale4(compute_light_transmittance(inputs.medium, segment.height_km, segment.light_sine), visibility);
        vfloat4 source = mul4(direct, segment.mie);
        if (!is_mie_band) {
            vfloat4 multiple_scattering =
                sample_multiple_scattering(inputs.medium, segment.height_km, segment.light_sine, scattering_lut);
            if (light.occluder_radius > 0.0f)
                multiple_scattering = scale4(multiple_scattering, visibility + 3.0f * UMBRA_LIGHT_FRACTION);
            source = add4(mul4(direct, scale4(segment.rayleigh, rayleigh_phase)),
                          mul4(multiple_scattering, get_isotropic_scattering(segment)));
        }
        radiance = add4(radiance, mul4(transmittance, source));
        transmittance = mul4(transmittance, segment.transmittance);
    }
    if (is_mie_band) return radiance;
    vfloat4 ground =
        compute_ground_radiance(inputs.medium, compute_light_sine_at_ground(inputs.medium, ray), scattering_lut);
    vfloat visibility = compute_eclipse_visibility(light, ray, ray.length_km) + 0.5f * UMBRA_LIGHT_FRACTION;
    return add4(radiance, scale4(mul4(transmittance, ground), vselect(ray.hits_ground, visibility, 0.0f)));
}

#define SKY_VIEW_MAX_RADIANCE 60000.0f /* fits a half float */

/* Bands are aligned to rows, and the row width is a multiple of LANES, so all lanes are in the same band. */
FN vfloat4 sky_view_lut(SkyViewInputs inputs, vfloat2 uv, Texture scattering_lut) {
    vfloat lut_row = floor_(uv.y * to_float(SKY_VIEW_HEIGHT));
    vfloat band = floor_((lut_row + 0.5f) / SKY_VIEW_BAND_ROWS);
    SkyViewLight light = inputs.sun;
    if (any_(band >= SKY_VIEW_MOON_BAND)) light = inputs.moon;
    if (light.spectrum.y <= 0.0f) return splat4(0.0f);

    vfloat row = lut_row - band * SKY_VIEW_BAND_ROWS;
    vfloat sin_half_azimuth = convert_texcoord_to_unit(uv.x, to_float(SKY_VIEW_WIDTH));
    vfloat sin_elevation = decode_sky_view_elevation(row, inputs.horizon_tangent);
    AtmosphereRay ray = make_atmosphere_ray(inputs.medium, broadcast(inputs.height_km), sin_elevation,
                                            row > SKY_VIEW_SKY_ROWS - 0.5f, inputs.step_count);
    ray = set_ray_light(ray, broadcast(light.sin_elevation), 1.0f - 2.0f * sin_half_azimuth * sin_half_azimuth);
    vfloat4 spectrum = march_sky_view(inputs, light, ray, any_(fract_(0.5f * band) > 0.25f), scattering_lut);
    return with_w(min3(max3(convert_spectrum_to_rgb(mul4(spectrum, light.spectrum)), 0.0f), SKY_VIEW_MAX_RADIANCE),
                  1.0f);
}
