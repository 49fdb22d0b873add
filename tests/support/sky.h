/* Shared by the physical sky's tests: light and probe queries, and reference CSV files. */
#ifndef WELKIN_TESTS_SKY_H
#define WELKIN_TESTS_SKY_H

#include <stdio.h>

#include <welkin/light.h>

#include "image.h"

#define RADIANS (3.14159265358979323846 / 180)

typedef struct Rgb {
    double red, green, blue;
} Rgb;

typedef struct Chromaticity {
    double x, y;
} Chromaticity;

/* Prepares a minimal frame, for light and probe queries only. */
welkin_frame *prepare_query_frame(const welkin_scene *scene);
welkin_light query_light(const welkin_scene *scene);
/* Returns linear RGB in cd/m^2 along one ray. */
Rgb probe_direction(const welkin_frame *frame, double azimuth_deg, double elevation_deg);
Rgb probe_scene(const welkin_scene *scene, double azimuth_deg, double elevation_deg);
double compute_luminance(Rgb color);
Chromaticity compute_chromaticity(Rgb color);
Rgb get_rgb(Image image, int x, int y);
Image render_linear_image(const welkin_scene *scene, int width, int height);
double get_azimuth_deg(welkin_beam beam);
double get_elevation_deg(welkin_beam beam);
/* Sets camera.yaw, camera.pitch and camera.fov. */
void aim_camera(welkin_scene *scene, double azimuth_deg, double elevation_deg, double fov_deg);

typedef struct IlluminanceSums {
    double total, horizontal; /* luminance integrated over the sphere, and onto a horizontal plane, in pixel units */
} IlluminanceSums;

/* Integrates a half-float render of `scene`, whose view must be equirect. */
IlluminanceSums integrate_panorama(const welkin_scene *scene, int width);

/* Opens a reference CSV file and skips its header. Skips the test if the file is missing. */
FILE *open_reference_csv(const char *name);
/* Parses the first `count` cells of the next row into `cells`. At end of file, closes `file` and returns 0. */
int read_csv_row(FILE *file, double *cells, int count);

#endif
