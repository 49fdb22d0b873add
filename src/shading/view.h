/* Maps image coordinates to rays. x and y are in pixels from the top left corner, so pixel centres end in .5. */
#ifndef WELKIN_SHADING_VIEW_H
#define WELKIN_SHADING_VIEW_H

#include "frame_context.h"

/* A cube map is six perspective views. */
STRUCT(View) {
    float3 right;
    float3 up;
    float3 forward;
    float2 centre_px;
    float2 pitch; /* pixel pitch, in sprite widths, tangents or radians according to the projection */
};

FN Ray make_ray(vfloat3 direction, vfloat footprint_rad) {
    Ray ray;
    ray.direction = direction;
    ray.footprint_rad = footprint_rad;
    return ray;
}

FN vfloat2 get_offset_from_centre(View view, vfloat x, vfloat y) {
    return R2((x - view.centre_px.x) * view.pitch.x, (view.centre_px.y - y) * view.pitch.y);
}

FN vfloat3 transform_view_to_world(View view, vfloat x, vfloat y, vfloat z) {
    return add3(add3(scale3(view.forward, z), scale3(view.right, x)), scale3(view.up, y));
}

/* A view vector is linear in x and y, so it can be a vertex shader output. A sprite's holds the footprint in z. */
FN vfloat3 make_sprite_view_vector(View view, vfloat x, vfloat y) {
    vfloat2 p = get_offset_from_centre(view, x, y);
    return R3(p.x, p.y, view.pitch.y);
}

FN Ray make_sprite_ray_from_vector(vfloat3 view_vector) {
    return make_ray(R3(view_vector.x, view_vector.y, 0.0f), view_vector.z);
}
FN Ray make_sprite_ray(View view, vfloat x, vfloat y) {
    return make_sprite_ray_from_vector(make_sprite_view_vector(view, x, y));
}

/* Returns the vector from the camera to (x, y) on the image plane, in pixels. */
FN vfloat3 make_perspective_view_vector(View view, vfloat x, vfloat y) {
    return transform_view_to_world(view, x - view.centre_px.x, view.centre_px.y - y, broadcast(1.0f / view.pitch.y));
}

FN Ray make_perspective_ray_from_vector(vfloat3 view_vector) {
    vfloat footprint_rad = rsqrt_(dot3(view_vector, view_vector));
    return make_ray(scale3(view_vector, footprint_rad), footprint_rad);
}

FN Ray make_perspective_ray(View view, vfloat x, vfloat y) {
    return make_perspective_ray_from_vector(make_perspective_view_vector(view, x, y));
}

/* At a pole an engine's bilinear filter blurs only along meridians, so the footprint is widened to keep stars round.
   The widening is disabled in a panorama so coarse that it would vary across one star or the sun. */
FN vfloat compute_equirect_footprint(View view, vfloat sin_elevation) {
    vfloat pitch = max_(view.pitch.x, view.pitch.y);
    vfloat sin_squared = sin_elevation * sin_elevation;
    return pitch + pitch * clamp_(0.24f - 10.0f * pitch, 0.0f, 0.12f) * (sin_squared * sin_squared) *
                       (sin_squared * sin_squared);
}

FN Ray make_equirect_ray(View view, vfloat x, vfloat y) {
    vfloat2 p = get_offset_from_centre(view, x, y);
    vfloat cos_elevation = cos_(p.y);
    return make_ray(transform_view_to_world(view, sin_(p.x) * cos_elevation, sin_(p.y), cos_(p.x) * cos_elevation),
                    compute_equirect_footprint(view, sin_(p.y)));
}

/* Equidistant, with the zenith in the centre and the audience's front at the bottom. */
FN Ray make_dome_ray(View view, vfloat x, vfloat y) {
    vfloat2 p = get_offset_from_centre(view, x, y);
    vfloat zenith_angle = max_(sqrt_(p.x * p.x + p.y * p.y), 1e-9f);
    vfloat horizontal_scale = sin_(zenith_angle) / zenith_angle;
    return make_ray(transform_view_to_world(view, p.x * horizontal_scale, cos_(zenith_angle), -p.y * horizontal_scale),
                    broadcast(view.pitch.y));
}

/* 1 inside a dome master's circle and 0 in its corners. */
FN vfloat compute_dome_coverage(View view, vfloat x, vfloat y) {
    vfloat2 p = get_offset_from_centre(view, x, y);
    return sat_((0.25f * TWO_PI - sqrt_(p.x * p.x + p.y * p.y)) / view.pitch.y + 0.5f);
}

#endif
