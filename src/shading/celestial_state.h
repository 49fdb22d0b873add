/* The positions of the sun, moon, planets and stars: the ephemeris evaluated for one date and location.

   Directions are topocentric unit vectors, without refraction, in world space: Y is up, north is -Z and east is +X.
   Every member is smooth in time, so a table of them can be interpolated. */
#ifndef WELKIN_SHADING_CELESTIAL_STATE_H
#define WELKIN_SHADING_CELESTIAL_STATE_H

STRUCT(CelestialState) {
    float3 sun;
    float sun_radius_rad;
    float sun_distance_au;

    float3 moon;
    float moon_radius_rad;
    float moon_magnitude; /* visual, without extinction or eclipse; 0 is 2.54e-6 lx */
    /* Selenographic axes: to longitude 0 on the equator, to 90 degrees east (Mare Crisium's side), and north. */
    float3 moon_meridian;
    float3 moon_east;
    float3 moon_north;
    float3 moon_to_sun;
    /* For lunar eclipses: the Earth as seen from the moon's centre. From the point at the unit normal n, it lies
       along moon_to_earth - n * 0.2724 * sin(earth_radius_rad). */
    float3 moon_to_earth;
    float earth_radius_rad;

    /* A direction, and the visual magnitude in w. */
    float4 mercury;
    float4 venus;
    float4 mars;
    float4 jupiter;
    float4 saturn;

    /* The J2000 equatorial axes: to right ascension 0, to 6 hours, and to the north pole. */
    float3 celestial_x;
    float3 celestial_y;
    float3 celestial_z;
};

#endif
