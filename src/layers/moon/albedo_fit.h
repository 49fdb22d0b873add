/* A smooth approximation of face.h, for integrals over the disc in prepare. */

/* Approximates the albedo of sample_moon_surface by a quintic in the east and north components of `normal`. It is a
   least-squares fit to the disc's illuminance under shadows of every position angle and depth, and is within 1.4% of
   each. Refit it if face.h changes. */
FN float estimate_moon_albedo(float3 normal) {
    float east = normal.y;
    float north = normal.z;
    float4 powers = F4(1.0f, east, east * east, east * east * east);
    float fourth = powers.z * powers.z;
    float term0 = dot4(powers, F4(0.814f, 0.087f, -1.077f, 0.097f)) + fourth * (1.419f - 0.193f * east);
    float term1 = dot4(powers, F4(-0.353f, 0.464f, -1.092f, -0.253f)) + fourth * 0.94f;
    float term2 = dot4(powers, F4(0.831f, 1.46f, 0.827f, -1.305f));
    float term3 = dot4(powers, F4(-0.455f, -0.41f, 2.066f, 0.0f));
    float term4 = -0.517f - 1.961f * east;
    return term0 + north * (term1 + north * (term2 + north * (term3 + north * (term4 + north * 0.755f))));
}
