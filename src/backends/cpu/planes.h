/* Loads and stores SIMD vectors in planar buffers. */
#ifndef WELKIN_CPU_PLANES_H
#define WELKIN_CPU_PLANES_H

#include "kernels.h"

FN vfloat get_lane_indices(void) { return (vfloat){LANE_INDICES}; }

FN vfloat4 load_planes(Planes planes, int index) {
    return (vfloat4){load_lanes(get_plane_address(planes, 0, index)), load_lanes(get_plane_address(planes, 1, index)),
                     load_lanes(get_plane_address(planes, 2, index)), load_lanes(get_plane_address(planes, 3, index))};
}

FN void store_planes(Planes planes, int index, vfloat4 value) {
    store_lanes(get_plane_address(planes, 0, index), value.x);
    store_lanes(get_plane_address(planes, 1, index), value.y);
    store_lanes(get_plane_address(planes, 2, index), value.z);
    store_lanes(get_plane_address(planes, 3, index), value.w);
}

FN vfloat3 load_colors(Planes planes, int index) { return xyz(load_planes(planes, index)); }

FN void store_colors(Planes planes, int index, vfloat3 value) {
    store_lanes(get_plane_address(planes, 0, index), value.x);
    store_lanes(get_plane_address(planes, 1, index), value.y);
    store_lanes(get_plane_address(planes, 2, index), value.z);
}

FN Ray load_ray(Planes rays, int index) {
    vfloat4 ray = load_planes(rays, index);
    return make_ray(xyz(ray), ray.w);
}

/* Stores x, y, z and w interleaved per lane: 4 * LANES floats. */
FN void store_interleaved(void *destination, vfloat4 value) {
    vfloat xz_low = zip_low(value.x, value.z), xz_high = zip_high(value.x, value.z);
    vfloat yw_low = zip_low(value.y, value.w), yw_high = zip_high(value.y, value.w);
    vfloat quarters[4] = {zip_low(xz_low, yw_low), zip_high(xz_low, yw_low), zip_low(xz_high, yw_high),
                          zip_high(xz_high, yw_high)};
    for (int i = 0; i < 4; i++) memcpy((char *)destination + i * sizeof(vfloat), &quarters[i], sizeof(vfloat));
}

#endif
