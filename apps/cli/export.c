#include <welkin/export.h>

#include "option_effects.h"

static welkin_status export_scene(const Arguments *arguments, welkin_error *error) {
    welkin_export_options options = {.target = get_option_text(arguments, "to"),
                                     .freeze = is_option_given(arguments, "freeze"),
                                     .billboard = is_option_given(arguments, "billboard"),
                                     .texture_root = get_option_text(arguments, "texture-root")};
    const char *output_directory = get_option_text(arguments, "output");
    if (!options.target) return wk_fail(error, WELKIN_BAD_INPUT, "name an export target, as in --to godot");
    if (!output_directory) return wk_fail(error, WELKIN_BAD_INPUT, "name a directory to export into, as in -o sky");
    TRY(parse_integer_option(arguments, "days", 1, WELKIN_MAX_EXPORT_DAYS, &options.days, error));
    TRY(check_export_options(arguments, &options, error));
    return welkin_export(arguments->scene, &options, output_directory, error);
}

const Command export_command = {
    .name = "export",
    .usage = "SCENE --to TARGET -o DIR",
    .summary = "Write a scene as a shader that an engine runs live",
    .examples = "welkin export clear-sky --to godot -o my-game/sky\n"
                "welkin export plasma-sun --to three --billboard -o src/sun\n"
                "welkin export aurora --to web -o editor\n",
    .operand = SCENE_OPERAND,
    .options =
        {
            {"to", "TARGET", "godot, unity, three, web, raylib, glsl or shadertoy", 0},
            {"output", "DIR", "The output directory; your own files there are never replaced", 'o'},
            {"freeze", nullptr, "Make the parameters constants, not live uniforms", 0},
            {"billboard", nullptr, "Put a sun on a quad that faces a 3D camera (godot, unity, three)", 0},
            {"days", "N", "Days of real sun and moon before the calendar starts again (default 30)", 0},
            {"texture-root", "DIR", "Find and publish the scene's textures in this directory, besides its own", 0},
        },
    .run = export_scene,
};
