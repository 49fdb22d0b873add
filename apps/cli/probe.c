#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "query.h"
#include "scene/quantity.h"

static constexpr double RADIANS_PER_DEGREE = M_PI / 180;

typedef struct ProbeSample {
    double azimuth_deg, elevation_deg;
    double xyz_cd_m2[3];
} ProbeSample;

static bool parse_direction(const char *text, ProbeSample *sample) {
    const char *comma = strchr(text, ',');
    return comma && wk_parse_bearing((Span){text, comma}, &sample->azimuth_deg, nullptr) &&
           wk_parse_quantity(make_span(comma + 1), "deg", &sample->elevation_deg, nullptr) &&
           fabs(sample->elevation_deg) <= 90;
}

static welkin_status probe_direction(const welkin_frame *frame, const char *direction_text, double pixel_deg,
                                     ProbeSample *sample, welkin_error *error) {
    static const double rec709_to_xyz[3][3] = {
        {0.4123908, 0.3575843, 0.1804808}, {0.2126390, 0.7151687, 0.0721923}, {0.0193308, 0.1191948, 0.9505322}};
    if (!parse_direction(direction_text, sample))
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "--toward is \"%s\"; write an azimuth and an elevation from -90 to 90, as in 180,12.5",
                       direction_text);
    double azimuth = fmod(sample->azimuth_deg, 360) * RADIANS_PER_DEGREE;
    double elevation = sample->elevation_deg * RADIANS_PER_DEGREE;
    float rgb[3], direction[3] = {(float)(sin(azimuth) * cos(elevation)), (float)sin(elevation),
                                  (float)(-cos(azimuth) * cos(elevation))};
    TRY(welkin_probe(frame, direction, 1, (float)(pixel_deg * RADIANS_PER_DEGREE), rgb, error));
    for (int i = 0; i < 3; i++)
        sample->xyz_cd_m2[i] =
            rec709_to_xyz[i][0] * rgb[0] + rec709_to_xyz[i][1] * rgb[1] + rec709_to_xyz[i][2] * rgb[2];
    return WELKIN_OK;
}

static json_t *make_samples_json(const ProbeSample *samples, int sample_count) {
    json_t *array = json_array();
    for (int i = 0; i < sample_count; i++) {
        const double *xyz = samples[i].xyz_cd_m2;
        array = append_json_item(array, json_pack("{sf sf sf}", "X", xyz[0], "Y", xyz[1], "Z", xyz[2]));
    }
    return array;
}

static welkin_status print_samples(const Arguments *arguments, const ProbeSample *samples, int sample_count,
                                   welkin_error *error) {
    if (sample_count == 0) return wk_fail(error, WELKIN_BAD_INPUT, "name a direction, as in --toward 180,45");
    if (is_option_given(arguments, "json")) return print_json(make_samples_json(samples, sample_count), error);
    printf("%9s %9s %12s %12s %12s\n", "azimuth", "elevation", "X", "Y (cd/m^2)", "Z");
    for (const ProbeSample *sample = samples; sample < samples + sample_count; sample++)
        printf("%9g %9g %12g %12g %12g\n", sample->azimuth_deg, sample->elevation_deg, sample->xyz_cd_m2[0],
               sample->xyz_cd_m2[1], sample->xyz_cd_m2[2]);
    return WELKIN_OK;
}

static welkin_status report_samples(const Arguments *arguments, const welkin_frame *frame, welkin_error *error) {
    double pixel_deg = 0.05;
    TRY(parse_quantity_option(arguments, "spot", "deg", 0.001, 10, &pixel_deg, error));
    ProbeSample *samples = calloc((size_t)arguments->given_count + 1, sizeof *samples);
    if (!samples) return wk_fail_no_memory(error);
    int sample_count = 0;
    welkin_status status = WELKIN_OK;
    for (int i = 0; i < arguments->given_count && status == WELKIN_OK; i++)
        if (strcmp(arguments->given[i].name, "toward") == 0)
            status = probe_direction(frame, arguments->given[i].value, pixel_deg, &samples[sample_count++], error);
    if (status == WELKIN_OK) status = print_samples(arguments, samples, sample_count, error);
    free(samples);
    return status;
}

static welkin_status run_probe(const Arguments *arguments, welkin_error *error) {
    return query_sky(arguments, (OutputTraits){}, report_samples, error);
}

const Command probe_command = {
    .name = "probe",
    .usage = "SCENE --toward AZ,EL...",
    .summary = "Measure the sky's colour and luminance along some directions, as CIE XYZ",
    .examples = "welkin probe clear-sky --toward 0,90 --toward 180,10\n"
                "welkin probe clear-sky --set scene.sun_elevation=-4 --toward 270,5 --json\n",
    .operand = SCENE_OPERAND,
    .options = {{"toward", "AZ,EL", "Degrees clockwise from north, and above the horizon; may be repeated", 0},
                {"spot", "DEGREES", "The width of the pixel that is measured (default 0.05)", 0},
                TIME_OPTION,
                JSON_OPTION},
    .run = run_probe,
};
