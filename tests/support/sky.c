#include "sky.h"

#include <string.h>

#include "reference_data.h"

welkin_frame *prepare_query_frame(const welkin_scene *scene) {
    return prepare_test_frame(scene, (welkin_shot){.width = 16, .height = 16, .threads = 1});
}

welkin_light query_light(const welkin_scene *scene) {
    welkin_frame *frame = prepare_query_frame(scene);
    welkin_light illuminance;
    assert_int_equal(welkin_frame_light(frame, &illuminance, nullptr), WELKIN_OK);
    welkin_frame_destroy(frame);
    return illuminance;
}

Rgb probe_direction(const welkin_frame *frame, double azimuth_deg, double elevation_deg) {
    double azimuth = azimuth_deg * RADIANS, cos_elevation = cos(elevation_deg * RADIANS);
    float direction[3] = {(float)(sin(azimuth) * cos_elevation), (float)sin(elevation_deg * RADIANS),
                          (float)(-cos(azimuth) * cos_elevation)};
    float rgb[3];
    assert_int_equal(welkin_probe(frame, direction, 1, 1e-5f, rgb, nullptr), WELKIN_OK);
    return (Rgb){rgb[0], rgb[1], rgb[2]};
}

Rgb probe_scene(const welkin_scene *scene, double azimuth_deg, double elevation_deg) {
    welkin_frame *frame = prepare_query_frame(scene);
    Rgb color = probe_direction(frame, azimuth_deg, elevation_deg);
    welkin_frame_destroy(frame);
    return color;
}

double compute_luminance(Rgb color) { return 0.2126 * color.red + 0.7152 * color.green + 0.0722 * color.blue; }

Chromaticity compute_chromaticity(Rgb color) {
    double x = 0.4124 * color.red + 0.3576 * color.green + 0.1805 * color.blue, y = compute_luminance(color);
    double z = 0.0193 * color.red + 0.1192 * color.green + 0.9505 * color.blue;
    return (Chromaticity){x / (x + y + z), y / (x + y + z)};
}

Rgb get_rgb(Image image, int x, int y) {
    const float *pixel = get_pixel(image, x, y);
    return (Rgb){pixel[0], pixel[1], pixel[2]};
}

Image render_linear_image(const welkin_scene *scene, int width, int height) {
    welkin_shot shot = {.width = width, .height = height, .threads = 1};
    return render_image(scene, shot, WELKIN_RGBA_FLOAT, WELKIN_STRAIGHT);
}

double get_azimuth_deg(welkin_beam beam) { return atan2f(beam.direction[0], -beam.direction[2]) / RADIANS; }
double get_elevation_deg(welkin_beam beam) { return asinf(beam.direction[1]) / RADIANS; }

void aim_camera(welkin_scene *scene, double azimuth_deg, double elevation_deg, double fov_deg) {
    set_number(scene, "camera.yaw", azimuth_deg);
    set_number(scene, "camera.pitch", elevation_deg);
    set_number(scene, "camera.fov", fov_deg);
}

FILE *open_reference_csv(const char *name) {
    char header[1024];
    FILE *file = open_reference_file("reference", name);
    assert_non_null(fgets(header, sizeof header, file));
    return file;
}

int read_csv_row(FILE *file, double *cells, int count) {
    char line[1024];
    if (!fgets(line, sizeof line, file)) {
        assert_int_equal(fclose(file), 0);
        return 0;
    }
    const char *cell = line;
    for (int i = 0; i < count; i++) {
        cells[i] = strtod(cell, nullptr);
        cell += strcspn(cell, ",");
        if (*cell) cell++;
    }
    return 1;
}

IlluminanceSums integrate_panorama(const welkin_scene *scene, int width) {
    welkin_shot shot = {.width = width, .height = width / 2, .threads = 1};
    Image image = render_image(scene, shot, WELKIN_RGBA_HALF, WELKIN_STRAIGHT);
    IlluminanceSums sum = {0, 0};
    double pixel_rad = 360 * RADIANS / width;
    for (int y = 0; y < image.height; y++) {
        double zenith = (y + 0.5) * pixel_rad, area_sr = 2 * sin(pixel_rad / 2) * sin(zenith) * pixel_rad;
        for (int x = 0; x < width; x++) {
            double illuminance = compute_luminance(get_rgb(image, x, y)) * area_sr;
            sum.total += illuminance;
            sum.horizontal += illuminance * fmax(cos(zenith), 0);
        }
    }
    free_image(image);
    return sum;
}
