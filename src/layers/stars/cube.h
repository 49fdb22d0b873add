/* Maps directions to faces and cells of the celestial cube map. */
#ifndef WELKIN_LAYERS_STARS_CUBE_H
#define WELKIN_LAYERS_STARS_CUBE_H

/* Faces are +X, -X, +Y, -Y, +Z, -Z. On each, x and y follow the next two axes in turn, from -1 to 1. */
STRUCT(StarPixel) {
    vfloat face;
    vfloat x;
    vfloat y;
    vfloat cos_squared; /* of the angle from the face's centre */
    vfloat footprint_rad;
    vfloat sin_elevation;
};

FN vfloat3 transform_to_star_axes(StarAxes axes, vfloat3 direction) {
    return R3(dot3(direction, axes.x), dot3(direction, axes.y), dot3(direction, axes.z));
}

FN StarPixel make_star_pixel(vfloat3 celestial, Ray ray) {
    vmask is_x_major = abs_(celestial.x) >= max_(abs_(celestial.y), abs_(celestial.z));
    vmask is_y_major = abs_(celestial.y) >= abs_(celestial.z);
    vfloat3 face_vector = vselect3(is_x_major, R3(celestial.y, celestial.z, celestial.x),
                                   vselect3(is_y_major, R3(celestial.z, celestial.x, celestial.y), celestial));
    vfloat inverse_depth = 1.0f / abs_(face_vector.z);
    StarPixel pixel;
    pixel.face = vselect(is_x_major, 0.0f, vselect(is_y_major, 2.0f, 4.0f)) + vselect(face_vector.z < 0.0f, 1.0f, 0.0f);
    pixel.x = face_vector.x * inverse_depth;
    pixel.y = face_vector.y * inverse_depth;
    pixel.cos_squared = face_vector.z * face_vector.z;
    pixel.footprint_rad = ray.footprint_rad;
    pixel.sin_elevation = ray.direction.y;
    return pixel;
}

/* The celestial direction of the point at (x, y) from the pixel, on the pixel's face. */
FN vfloat3 get_face_direction(StarPixel pixel, vfloat x, vfloat y) {
    vfloat3 v = normalize3(R3(pixel.x + x, pixel.y + y, 1.0f - 4.0f * fract_(0.5f * pixel.face)));
    return vselect3(pixel.face < 2.0f, R3(v.z, v.x, v.y), vselect3(pixel.face < 4.0f, R3(v.y, v.z, v.x), v));
}

/* 0 for a point source behind the moon or below the horizon, else 1. `celestial` is its airless direction. */
FN vfloat compute_source_visibility(StarsUniforms stars, vfloat3 celestial) {
    vmask is_occulted = length3(sub3(celestial, stars.moon)) < stars.moon_radius_rad;
    return vselect(or_(is_occulted, dot3(celestial, stars.zenith) < stars.sin_airless_horizon), 0.0f, 1.0f);
}

/* Converts a small offset on the face to a vector whose length is the subtended angle in radians. */
FN vfloat3 convert_face_offset_to_angle(StarPixel pixel, vfloat x, vfloat y) {
    return scale3(R3(x, y, pixel.x * y - pixel.y * x), pixel.cos_squared);
}

/* A cell's list in star_grid, and the pixel's offset from the cell's centre. */
STRUCT(StarList) {
    vfloat column;
    vfloat row;
    vfloat count;
    vfloat x;
    vfloat y;
};

FN StarList fetch_star_list(Texture grid, StarPixel pixel, vfloat grid_size, vfloat cell_size, vfloat first_row) {
    vfloat half_size = 0.5f * grid_size;
    vfloat column = floor_(clamp_(pixel.x * half_size + half_size, 0.0f, grid_size - 0.5f));
    vfloat row = floor_(clamp_(pixel.y * half_size + half_size, 0.0f, grid_size - 0.5f));
    vfloat4 cell = fetch_inside_(grid, pixel.face * grid_size + column, first_row + row);
    StarList list;
    list.column = cell.x;
    list.row = cell.y;
    list.count = cell.z;
    list.x = pixel.x + 1.0f - (column + 0.5f) * cell_size;
    list.y = pixel.y + 1.0f - (row + 0.5f) * cell_size;
    return list;
}

FN vfloat4 fetch_star_entry(Texture grid, StarList list, float index) {
    return fetch_inside_(grid, list.column + index, list.row);
}

#endif
