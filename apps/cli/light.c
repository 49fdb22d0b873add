#include <jansson.h>
#include <stdio.h>

#include "query.h"

static json_t *make_vector_json(const float v[3]) { return json_pack("[fff]", v[0], v[1], v[2]); }

static json_t *make_beam_json(const welkin_beam *beam) {
    return json_pack("{so so sf sf}", "direction", make_vector_json(beam->direction), "color",
                     make_vector_json(beam->color), "illuminance_lx", beam->illuminance_lx, "energy", beam->energy);
}

static json_t *make_light_json(const welkin_light *light) {
    json_t *harmonics = json_array();
    for (size_t i = 0; i < sizeof light->ambient_sh / sizeof *light->ambient_sh; i++)
        harmonics = append_json_item(harmonics, make_vector_json(light->ambient_sh[i]));
    return json_pack("{so so sf so so so sf}", "sun", make_beam_json(&light->sun), "moon", make_beam_json(&light->moon),
                     "horizontal_illuminance_lx", light->horizontal_illuminance_lx, "ambient_sh", harmonics,
                     "ambient_color", make_vector_json(light->ambient_color), "fog_color",
                     make_vector_json(light->fog_color), "white_luminance_cd_m2", light->white_luminance_cd_m2);
}

static void print_vector(const char *label, const float v[3]) {
    printf("%-24s%.4g %.4g %.4g\n", label, v[0], v[1], v[2]);
}

static void print_beam(const char *name, const welkin_beam *beam) {
    if (beam->illuminance_lx == 0) {
        printf("%-24sno light\n", name);
        return;
    }
    printf("%-24s%.6g lx\n", name, beam->illuminance_lx);
    print_vector("  direction", beam->direction);
    print_vector("  colour", beam->color);
    printf("%-24s%.4g\n", "  energy", beam->energy);
}

static void print_light(const welkin_light *light) {
    print_beam("Sun", &light->sun);
    print_beam("Moon", &light->moon);
    printf("%-24s%.6g lx\n", "On level ground", light->horizontal_illuminance_lx);
    print_vector("Ambient colour", light->ambient_color);
    print_vector("Fog colour", light->fog_color);
    printf("%-24s%.6g cd/m^2\n", "White", light->white_luminance_cd_m2);
}

static welkin_status report_light(const Arguments *arguments, const welkin_frame *frame, welkin_error *error) {
    welkin_light light;
    TRY(welkin_frame_light(frame, &light, error));
    if (is_option_given(arguments, "json")) return print_json(make_light_json(&light), error);
    print_light(&light);
    return WELKIN_OK;
}

static welkin_status run_light(const Arguments *arguments, welkin_error *error) {
    return query_sky(arguments, (OutputTraits){.has_lights = true}, report_light, error);
}

const Command light_command = {
    .name = "light",
    .usage = "SCENE",
    .summary = "Report the sunlight, moonlight, ambient light and fog colour for a game",
    .examples = "welkin light clear-sky --set scene.sun_elevation=10\n"
                "welkin light painted-sun --time 5 --json\n",
    .operand = SCENE_OPERAND,
    .options = {TIME_OPTION, JSON_OPTION},
    .run = run_light,
};
