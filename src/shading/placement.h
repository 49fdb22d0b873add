/* Positions a sprite sun at any direction in a sky. */
#ifndef WELKIN_SHADING_PLACEMENT_H
#define WELKIN_SHADING_PLACEMENT_H

#include "color.h"
#include "frame_context.h"

STRUCT(Placement) {
    float3 direction;
    float3 right; /* this axis and the next have length `scale` */
    float3 up;
    float scale;
    int in_sky;
};

#if LANES == 1
/* `radius` is the disc's radius in a sprite of side 1. In a sky the disc subtends `diameter_deg`. */
FN Placement place_sprite(FrameContext context, float azimuth_deg, float elevation_deg, float diameter_deg,
                          float radius) {
    bool in_sky = context.sprite == 0;
    float azimuth = in_sky ? azimuth_deg * DEGREE : 0.0f;
    float elevation = in_sky ? elevation_deg * DEGREE : 0.0f;
    float quarter_angle = 0.25f * diameter_deg * DEGREE;
    Placement placement;
    placement.in_sky = 1 - context.sprite;
    placement.scale = in_sky ? radius * cos_(quarter_angle) / sin_(quarter_angle) : 1.0f;
    placement.direction = make_direction(azimuth, elevation);
    placement.right = scale3(F3(cos_(azimuth), 0.0f, sin_(azimuth)), placement.scale);
    placement.up = cross3(placement.right, placement.direction);
    return placement;
}

/* Returns the directional light of a placed sprite. `color` is display-referred. */
FN Beam make_placed_beam(float azimuth_deg, float elevation_deg, float diameter_deg, float3 color, float energy) {
    Beam beam;
    beam.direction = make_direction(azimuth_deg * DEGREE, elevation_deg * DEGREE);
    beam.color = scale3(decode_srgb(color), energy);
    beam.radius_rad = 0.5f * diameter_deg * DEGREE;
    return beam;
}

/* Converts a length near the sprite's centre to the units of Ray.footprint_rad. */
FN float convert_sprite_length(Placement placement, FrameContext context, float sprite_length) {
    return context.sprite == 1 ? sprite_length : 2.0f * sprite_length / placement.scale;
}
#endif

/* Returns the sprite coordinates of `ray` in xy and its footprint in z. The projection is stereographic, so it
   preserves circles of any size. */
FN vfloat3 project_to_sprite(Placement placement, Ray ray) {
    if (placement.in_sky == 0) return R3(ray.direction.x, ray.direction.y, ray.footprint_rad);
    vfloat projection_scale = 1.0f / max_(1.0f + dot3(ray.direction, placement.direction), 1e-6f);
    vfloat3 position = R3(dot3(ray.direction, placement.right), dot3(ray.direction, placement.up),
                          ray.footprint_rad * placement.scale);
    /* The antipode would otherwise project to the centre. */
    position.x = vselect(projection_scale > 1e3f, placement.scale, position.x);
    return scale3(position, projection_scale);
}

#endif
