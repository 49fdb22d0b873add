/* Hashes and value noise. Inputs are integers, so a seed gives the same pattern on every device. */
#ifndef WELKIN_SHADING_NOISE_H
#define WELKIN_SHADING_NOISE_H

#include "math_functions.h"

/* A lattice point's index is the dot product of its coordinates with these multipliers, plus a seed. */
#define LATTICE_X 0x8da6b343u
#define LATTICE_Y 0xd8163841u
#define LATTICE_Z 0xcb1ab31fu

/* Integer hash with full avalanche: every output bit depends on every input bit. */
FN vuint hash_u32(vuint n) {
    n = (n ^ (n >> 16u)) * 0x9e3779b1u;
    n = (n ^ (n >> 15u)) * 0x85ebca77u;
    return n ^ (n >> 16u);
}

/* Returns a value in [0, 1). */
FN vfloat hash_to_unit_float(vuint hash) { return to_vfloat(hash >> 8u) * 5.96046448e-8f; }

/* Returns a value within +-2^31. One multiply suffices: it mixes the high bits, and a float keeps only those. */
FN vfloat hash_lattice_point(vuint lattice_index) { return to_vfloat(lattice_index * (lattice_index ^ 0x2c1b3c6du)); }
#define LATTICE_SCALE 2.32830644e-10f

FN vfloat interpolate_lattice_cell(vuint left, vuint right, vfloat weight_x, vfloat weight_y) {
    return mix_(mix_(hash_lattice_point(left), hash_lattice_point(right), weight_x),
                mix_(hash_lattice_point(left + LATTICE_Y), hash_lattice_point(right + LATTICE_Y), weight_x), weight_y);
}

/* Value noise from -0.5 to 0.5 on a unit lattice. Its standard deviation is 0.214. */
FN vfloat sample_value_noise_2d(vfloat x, vfloat y, uint seed) {
    vfloat column = floor_(x);
    vfloat row = floor_(y);
    vuint lattice_index = to_vuint(column) * LATTICE_X + to_vuint(row) * LATTICE_Y + seed;
    return interpolate_lattice_cell(lattice_index, lattice_index + LATTICE_X, evaluate_hermite(x - column),
                                    evaluate_hermite(y - row)) *
           LATTICE_SCALE;
}

/* 2D value noise that is periodic in `turns`, from 0 to 1. `cell_count` per period must be an integer. */
FN vfloat sample_cylinder_noise(vfloat turns, float cell_count, vfloat y, uint seed) {
    vfloat x = min_(turns, 0.9999998f) * cell_count;
    vfloat column = floor_(x);
    vfloat row = floor_(y);
    vuint row_start = to_vuint(row) * LATTICE_Y + seed;
    vuint left = row_start + to_vuint(column) * LATTICE_X;
    vuint right = vselect_uint(column < cell_count - 1.5f, left + LATTICE_X, row_start);
    return interpolate_lattice_cell(left, right, evaluate_hermite(x - column), evaluate_hermite(y - row)) *
           LATTICE_SCALE;
}

/* 3D value noise. Its standard deviation is 0.185. */
FN vfloat sample_value_noise_3d(vfloat3 p, uint seed) {
    vfloat3 cell = R3(floor_(p.x), floor_(p.y), floor_(p.z));
    vuint lattice_index =
        to_vuint(cell.x) * LATTICE_X + to_vuint(cell.y) * LATTICE_Y + to_vuint(cell.z) * LATTICE_Z + seed;
    vfloat weight_x = evaluate_hermite(p.x - cell.x);
    vfloat weight_y = evaluate_hermite(p.y - cell.y);
    vfloat front = interpolate_lattice_cell(lattice_index, lattice_index + LATTICE_X, weight_x, weight_y);
    vfloat back = interpolate_lattice_cell(lattice_index + LATTICE_Z, lattice_index + (LATTICE_Z + LATTICE_X), weight_x,
                                           weight_y);
    return mix_(front, back, evaluate_hermite(p.z - cell.z)) * LATTICE_SCALE;
}

/* Doubles the frequency and rotates `p`, so that the octaves' lattices do not align. */
FN vfloat3 transform_to_next_octave(vfloat3 p) {
    vfloat rotated_y = 0.6f * p.x + 0.8f * p.y;
    return R3(1.616f * p.x - 1.212f * p.y, 1.616f * rotated_y - 1.212f * p.z, 1.212f * rotated_y + 1.616f * p.z);
}

/* Returns the seed of an uncorrelated pattern. */
FN uint derive_seed(uint seed) { return seed * 0x2c9277b5u + 0xac564b05u; }

/* Band-limits an octave: the weight falls from 1 at about 0.5 `cells_per_pixel` to 0 at about 1.5. */
FN vfloat compute_octave_weight(vfloat cells_per_pixel) { return sat_(1.45f - 1.0f * cells_per_pixel); }

#endif
