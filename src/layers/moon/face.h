/* A procedural near side, from the positions and sizes in the IAU's Gazetteer of Planetary Nomenclature. */
#include "shading/noise.h"

#define KM_PER_MOON_DEGREE 30.32f

/* Selenographic coordinates, in degrees, and a pixel's footprint there. */
STRUCT(MoonPosition) {
    vfloat latitude;
    vfloat longitude;
    vfloat cos_latitude;
    vfloat footprint_deg;
};

FN vfloat2 compute_selenographic_offset(MoonPosition position, float latitude, float longitude) {
    return R2((position.longitude - longitude) * position.cos_latitude, position.latitude - latitude);
}

/* An elliptical metaball: 1 at the centre, about 0.2 on the nominal outline, and 0 slightly outside it. */
FN vfloat evaluate_basin(MoonPosition position, float latitude, float longitude, float width_km, float height_km) {
    vfloat2 offset = compute_selenographic_offset(position, latitude, longitude);
    vfloat x = offset.x * (1.5f * KM_PER_MOON_DEGREE / width_km);
    vfloat y = offset.y * (1.5f * KM_PER_MOON_DEGREE / height_km);
    vfloat falloff = max_(1.0f - x * x - y * y, 0.0f);
    return falloff * falloff;
}

/* Returns the mare basalts: in x the darker, bluer high-titanium type, and in y the lighter, browner type. */
FN vfloat2 evaluate_maria(MoonPosition site) {
    vfloat dark = evaluate_basin(site, 8.3f, 29.5f, 760.0f, 640.0f); /* Tranquillitatis */
    dark += 0.7f * evaluate_basin(site, 13.0f, 38.5f, 330.0f, 400.0f);
    dark += 0.8f * evaluate_basin(site, 17.0f, 24.5f, 300.0f, 260.0f);
    dark += 0.6f * evaluate_basin(site, 3.0f, 41.0f, 330.0f, 240.0f);
    dark += 1.1f * evaluate_basin(site, 16.8f, 59.0f, 540.0f, 430.0f);   /* Crisium */
    dark += 0.9f * evaluate_basin(site, -2.5f, 51.0f, 520.0f, 560.0f);   /* Fecunditatis */
    dark += 0.8f * evaluate_basin(site, 13.2f, 4.1f, 340.0f, 250.0f);    /* Vaporum */
    dark += 0.6f * evaluate_basin(site, 10.0f, -8.3f, 400.0f, 330.0f);   /* Aestuum */
    dark += 1.1f * evaluate_basin(site, -24.3f, -38.8f, 400.0f, 400.0f); /* Humorum */
    dark += evaluate_basin(site, 21.0f, -59.0f, 860.0f, 1150.0f);        /* Procellarum */
    dark += evaluate_basin(site, 2.0f, -50.0f, 720.0f, 700.0f);
    dark += 0.9f * evaluate_basin(site, -6.0f, -38.0f, 560.0f, 480.0f);
    dark += 0.65f * evaluate_basin(site, 20.0f, -39.0f, 620.0f, 560.0f);
    dark += 0.6f * evaluate_basin(site, 33.0f, -25.0f, 600.0f, 680.0f);  /* western Imbrium */
    dark += 0.7f * evaluate_basin(site, -10.5f, -22.3f, 420.0f, 380.0f); /* Cognitum */
    dark += 0.5f * evaluate_basin(site, -22.0f, -22.0f, 360.0f, 380.0f); /* western Nubium */
    dark += evaluate_basin(site, -5.4f, -68.4f, 160.0f, 190.0f);         /* Grimaldi */
    dark += 0.6f * evaluate_basin(site, 12.7f, 86.5f, 360.0f, 230.0f);   /* Marginis */
    dark += 0.6f * evaluate_basin(site, -1.7f, 87.0f, 330.0f, 330.0f);   /* Smythii */
    vfloat pale = evaluate_basin(site, 33.5f, -15.5f, 1120.0f, 960.0f);  /* Imbrium */
    pale += 0.8f * evaluate_basin(site, 45.0f, -31.7f, 260.0f, 210.0f);  /* Iridum */
    pale += 1.2f * evaluate_basin(site, 27.0f, 18.2f, 650.0f, 660.0f);   /* Serenitatis */
    pale += 0.3f * evaluate_basin(site, 27.0f, 2.0f, 260.0f, 230.0f);    /* Putredinis */
    pale += 0.8f * evaluate_basin(site, -15.2f, 34.6f, 330.0f, 350.0f);  /* Nectaris */
    pale += 0.4f * evaluate_basin(site, -4.5f, 27.0f, 280.0f, 400.0f);   /* Asperitatis */
    pale += 0.6f * evaluate_basin(site, -14.5f, 51.5f, 280.0f, 440.0f);  /* southern Fecunditatis */
    pale += 0.9f * evaluate_basin(site, -20.6f, -15.0f, 640.0f, 600.0f); /* Nubium */
    pale += 0.42f * evaluate_basin(site, -6.0f, -13.0f, 460.0f, 620.0f);
    pale += 0.45f * evaluate_basin(site, -15.0f, -31.0f, 400.0f, 380.0f);
    pale += 0.65f * evaluate_basin(site, 5.5f, -26.0f, 1000.0f, 860.0f); /* Insularum */
    pale += 0.4f * evaluate_basin(site, 19.0f, -24.0f, 700.0f, 380.0f);
    pale += 0.42f * evaluate_basin(site, 2.0f, -1.0f, 460.0f, 230.0f); /* Medii */
    pale += 0.25f * evaluate_basin(site, 11.0f, 13.0f, 300.0f, 230.0f);
    pale += 0.9f * evaluate_basin(site, 40.0f, -55.0f, 760.0f, 720.0f);  /* northern Procellarum */
    pale += 0.45f * evaluate_basin(site, 52.0f, -47.0f, 560.0f, 330.0f); /* Roris */
    pale += 0.4f * evaluate_basin(site, 59.0f, -18.0f, 760.0f, 230.0f);  /* Frigoris */
    pale += 0.4f * evaluate_basin(site, 57.0f, 12.0f, 620.0f, 240.0f);
    pale += 0.3f * evaluate_basin(site, 53.0f, 36.0f, 420.0f, 260.0f);
    pale += 0.35f * evaluate_basin(site, 37.6f, 30.8f, 440.0f, 260.0f);            /* Somniorum */
    pale += 0.35f * evaluate_basin(site, -31.5f, -27.5f, 300.0f, 190.0f);          /* Epidemiarum */
    pale += 0.3f * evaluate_basin(site, 4.5f, 67.0f, 240.0f, 380.0f);              /* Undarum and Spumans */
    pale += 0.27f * evaluate_basin(site, -46.0f, 88.0f, 600.0f, 700.0f);           /* Australe */
    pale += 0.5f * evaluate_basin(site, 56.9f, 81.5f, 230.0f, 230.0f);             /* Humboldtianum */
    vfloat mountains = 0.55f * evaluate_basin(site, 20.0f, -1.0f, 330.0f, 200.0f); /* Apennines */
    mountains += 0.6f * evaluate_basin(site, 25.0f, 5.5f, 170.0f, 300.0f);
    mountains += 0.6f * evaluate_basin(site, 37.0f, 9.0f, 190.0f, 380.0f);    /* Caucasus */
    mountains += 0.35f * evaluate_basin(site, 17.5f, 11.0f, 380.0f, 130.0f);  /* Haemus */
    mountains += 0.35f * evaluate_basin(site, 14.5f, -24.0f, 420.0f, 130.0f); /* Carpathians */
    return R2(dark, max_(pale - mountains, 0.0f));
}

/* A young crater's albedo: a bright core in an ejecta blanket. Filtering by the footprint conserves its integral. */
FN vfloat evaluate_crater_ejecta(MoonPosition position, float latitude, float longitude, float diameter_km) {
    vfloat2 offset = compute_selenographic_offset(position, latitude, longitude);
    float radius = 0.6f * diameter_km / KM_PER_MOON_DEGREE;
    vfloat filtered_radius_squared = radius * radius + position.footprint_deg * position.footprint_deg;
    vfloat q = (offset.x * offset.x + offset.y * offset.y) / filtered_radius_squared;
    vfloat blanket = 1.0f / (1.0f + 0.14f * q);
    return (radius * radius / filtered_radius_squared) * (0.65f / (1.0f + q * q * q) + 0.35f * blanket * blanket);
}

/* A ray system: streaks along great circles from the unit vector `crater`, out to `max_chord`. */
FN vfloat evaluate_ray_system(vfloat3 normal, float3 crater, float max_chord, vfloat sharpness, uint seed) {
    vfloat3 tangent = sub3(normal, scale3(crater, dot3(normal, crater)));
    vfloat chord = length3(sub3(normal, crater));
    vfloat3 bearing = scale3(tangent, rsqrt_(dot3(tangent, tangent) + 1e-6f));
    vfloat streak = 0.5f + 0.6f * sample_value_noise_3d(scale3(bearing, 3.7f), seed) +
                    0.4f * sample_value_noise_3d(scale3(bearing, 12.0f), seed);
    vfloat radial_falloff = max_(1.0f - chord / max_chord, 0.0f);
    vfloat strength =
        mix_(0.2f * radial_falloff, smoothstep_(0.0f, 0.3f, streak - 0.58f + 0.24f * radial_falloff * radial_falloff),
             sharpness);
    return radial_falloff * strength * smoothstep_(0.04f, 0.12f, chord / max_chord);
}

FN vfloat evaluate_named_craters(MoonPosition site, vfloat3 normal) {
    vfloat albedo = 1.3f * evaluate_crater_ejecta(site, -43.3f, -11.2f, 85.0f); /* Tycho */
    albedo += 0.9f * evaluate_crater_ejecta(site, 9.6f, -20.1f, 110.0f);        /* Copernicus */
    albedo += 0.8f * evaluate_crater_ejecta(site, 8.1f, -38.0f, 42.0f);         /* Kepler */
    albedo += 1.6f * evaluate_crater_ejecta(site, 23.7f, -47.5f, 44.0f);        /* Aristarchus */
    albedo += 1.0f * evaluate_crater_ejecta(site, 16.1f, 46.9f, 40.0f);         /* Proclus */
    albedo += 0.5f * evaluate_crater_ejecta(site, -8.9f, 61.0f, 132.0f);        /* Langrenus */
    albedo += 0.6f * evaluate_crater_ejecta(site, -32.5f, 54.1f, 130.0f);       /* Stevinus */
    albedo += 0.6f * evaluate_crater_ejecta(site, -24.6f, -63.8f, 90.0f);       /* Byrgius */
    albedo += 0.5f * evaluate_crater_ejecta(site, 73.5f, -10.2f, 110.0f);       /* Anaxagoras */
    albedo += 0.9f * evaluate_crater_ejecta(site, 16.3f, 15.9f, 30.0f);         /* Menelaus */
    albedo += 0.7f * evaluate_crater_ejecta(site, 14.5f, 9.1f, 38.0f);          /* Manilius */
    albedo += 0.4f * evaluate_crater_ejecta(site, 33.9f, 1.2f, 55.0f);          /* Aristillus */
    vfloat sharpness = 1.0f - smoothstep_(2.0f, 7.0f, site.footprint_deg);
    albedo += 0.5f * evaluate_ray_system(normal, F3(0.7139f, -0.1414f, -0.6858f), 1.15f, sharpness, 21u); /* Tycho */
    albedo += 0.36f * evaluate_ray_system(normal, F3(0.9259f, -0.3388f, 0.1668f), 0.38f, 0.6f * sharpness,
                                          22u); /* Copernicus */
    return albedo + 0.3f * evaluate_ray_system(normal, F3(0.7801f, -0.6095f, 0.1409f), 0.22f, 0.6f * sharpness,
                                               23u); /* Kepler */
}

/* Random craters of one size class, at most one per lattice cell. Returns the slope in xyz and the freshness in w. */
FN vfloat4 sample_crater_octave(vfloat3 normal, float frequency, vfloat density, uint seed) {
    vfloat3 position = scale3(normal, frequency);
    vfloat3 cell = R3(floor_(position.x), floor_(position.y), floor_(position.z));
    vuint hash =
        hash_u32(to_vuint(cell.x) * LATTICE_X + to_vuint(cell.y) * LATTICE_Y + to_vuint(cell.z) * LATTICE_Z + seed);
    vfloat rank = to_vfloat(hash & 255u) / 255.0f;
    vfloat size = to_vfloat((hash >> 8u) & 63u) / 63.0f;
    vfloat radius = 0.14f + 0.2f * size * size;
    vfloat jitter_scale = (1.0f - 2.8f * radius) / 63.0f;
    vfloat3 jitter = R3(to_vfloat((hash >> 14u) & 63u), to_vfloat((hash >> 20u) & 63u), to_vfloat(hash >> 26u));
    vfloat3 offset = sub3(sub3(position, cell), add3(splat3(1.4f * radius), scale3(jitter, jitter_scale)));
    vfloat r = length3(offset) / radius;
    vfloat outside = sat_((1.4f - r) * 2.5f);
    vfloat presence = sat_((density - rank) * 8.0f);
    vfloat slope = mix_(r * r, -0.5f * outside * outside, smoothstep_(0.85f, 1.05f, r));
    vfloat freshness =
        outside * (0.4f + 0.6f * min_(r * r, 1.0f)) * max_(1.0f - 6.0f * rank, 0.07f) * min_(0.04f * frequency, 1.0f);
    return scale4(with_w(scale3(offset, slope / (radius * max_(r, 0.1f))), freshness), presence);
}

/* Zero-mean fBm: low frequencies in x and high in y. Here and below, octaves finer than `footprint` fade to their
   mean. */
FN vfloat2 sample_moon_fbm(vfloat3 normal, vfloat footprint) {
    vfloat2 sum = R2(0.0f, 0.0f);
    vfloat3 position = transform_to_next_octave(scale3(normal, 4.0f));
    float frequency = 8.0f;
    float weight = 1.0f;
    for (int i = 0; i < 6; i++) {
        vfloat octave_weight = compute_octave_weight(1.5f * footprint * frequency);
        if (!any_(octave_weight > 0.0f)) break;
        vfloat octave = octave_weight * sample_value_noise_3d(position, 31u);
        sum = R2(sum.x + weight * octave, sum.y + (1.0f - weight) * octave);
        position = transform_to_next_octave(position);
        frequency *= 2.02f;
        weight *= 0.62f;
    }
    return sum;
}

/* Sums all size classes of craters, dense in the highlands and sparse in the maria. */
FN vfloat4 sample_crater_octaves(vfloat3 normal, vfloat mare_fraction, vfloat footprint) {
    vfloat4 sum = splat4(0.0f);
    float frequency = 3.7f;
    for (int i = 0; i < 14; i++) {
        vfloat octave_weight = smoothstep_(0.4f, 0.12f, footprint * frequency);
        if (!any_(octave_weight > 0.0f)) break;
        vfloat density = mix_(min_(0.16f * frequency, 1.2f), min_(0.006f * frequency, 0.3f), mare_fraction);
        sum = add4(sum, scale4(sample_crater_octave(normal, frequency, density, 41u + to_uint(i)), octave_weight));
        frequency *= 1.27f;
    }
    return sum;
}

/* Albedo relative to the near side's mean, and the surface slope. */
STRUCT(MoonSurface) {
    vfloat3 albedo;
    vfloat3 slope;
};

#define MOON_MARE_THRESHOLD 0.19f
#define MOON_MARE_EDGE_WIDTH 0.24f
#define MOON_LOW_TITANIUM_ALBEDO F3(0.62f, 0.6f, 0.57f)
#define MOON_HIGH_TITANIUM_ALBEDO F3(0.39f, 0.4f, 0.42f)
#define MOON_HIGHLAND_ALBEDO F3(1.14f, 1.12f, 1.08f)

/* `footprint` is a pixel's width in lunar radii. */
FN MoonSurface sample_moon_surface(vfloat3 normal, vfloat footprint) {
    MoonPosition site;
    site.cos_latitude = sqrt_(normal.x * normal.x + normal.y * normal.y);
    site.latitude = compute_atan2(site.cos_latitude, normal.z) * (1.0f / DEGREE);
    site.longitude = compute_atan2(normal.x, normal.y) * (1.0f / DEGREE);
    site.footprint_deg = 35.0f * footprint;
    vfloat2 fbm = sample_moon_fbm(normal, footprint);

    /* Domain warping, so that the maria's outlines are not ellipses. */
    MoonPosition warped = site;
    warped.latitude += 4.0f * sample_value_noise_2d(0.13f * site.longitude, 0.13f * site.latitude, 32u) + 1.5f * fbm.x;
    warped.longitude += 4.5f * sample_value_noise_2d(0.15f * site.longitude, 0.15f * site.latitude, 33u) - 1.5f * fbm.x;
    vfloat2 basalts = evaluate_maria(warped);
    vfloat basalt = basalts.x + basalts.y;
    basalt += (0.3f * fbm.x + 0.12f * fbm.y) * sat_(0.2f + 6.0f * basalt);
    vfloat mare_fraction =
        smoothstep_(-1.0f, 1.0f, (basalt - MOON_MARE_THRESHOLD) / (MOON_MARE_EDGE_WIDTH + 0.02f * site.footprint_deg));
    vfloat plato = smoothstep_(0.1f, 0.4f, evaluate_basin(site, 51.6f, -9.4f, 101.0f, 101.0f)) /
                   (1.0f + 0.3f * site.footprint_deg * site.footprint_deg);
    mare_fraction = max_(mare_fraction, plato);

    vfloat titanium = sat_(0.25f + 0.7f * (basalts.x - 0.25f * basalts.y) + 0.9f * fbm.x);
    vfloat3 mare = mix3(MOON_LOW_TITANIUM_ALBEDO, MOON_HIGH_TITANIUM_ALBEDO, titanium);
    vfloat3 highland = scale3(MOON_HIGHLAND_ALBEDO, 1.0f + 0.3f * fbm.x - 0.13f * normal.z);
    vfloat4 crater_sum = sample_crater_octaves(normal, mare_fraction, footprint);
    vfloat ejecta = evaluate_named_craters(site, normal) * (1.0f + 0.7f * (fbm.x + fbm.y));
    vfloat3 base_albedo = scale3(mix3(highland, mare, mare_fraction), 1.0f + mix_(0.3f, 0.12f, mare_fraction) * fbm.y);

    MoonSurface surface;
    surface.albedo = add3(base_albedo, splat3(mix_(1.25f, 0.8f, mare_fraction) * ejecta + 0.3f * crater_sum.w));
    surface.slope = add3(scale3(xyz(crater_sum), 0.26f), splat3(mix_(0.07f, 0.01f, mare_fraction) * (fbm.x + fbm.y)));
    return surface;
}
