/* Image-based lighting from a cubemap: RGBA floats, six faces in a column, in OpenGL's face order and orientation. */
#ifndef WELKIN_BAKE_CUBE_LIGHT_H
#define WELKIN_BAKE_CUBE_LIGHT_H

#include "bake/engine.h"
#include "core/harmonics.h"

/* Computes the RGB spherical harmonic coefficients of radiance in world axes, ordered as welkin_light.ambient_sh. */
void wk_project_harmonics(const float *cube, int side, const Engine *engine,
                          double coefficients[SH_COEFFICIENT_COUNT * 3]);

typedef struct LightTree LightTree;

/* `side` is a power of two. Release the tree with free; nullptr when out of memory. */
LightTree *wk_light_tree_create(const float *cube, int side);

/* Computes one row of a cubemap `side` texels wide: radiance convolved with the GGX lobe, with the view direction along
   the normal (Karis 2013, "Real Shading in Unreal Engine 4"). `roughness` is perceptual: sqrt(alpha). */
void wk_prefilter_row(const LightTree *tree, float roughness, int side, int row, float *rgba);

#endif
