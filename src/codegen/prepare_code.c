/* Generates the code that prepares each layer's uniforms, and that packs them into a texture and loads them back. */
#include "generate.h"
#include "members.h"

void wk_write_prepare(FILE *out, const Shader *shader) {
    const welkin_scene *scene = shader->scene;
    const Section *first = scene->sections + FIRST_LAYER, *end = scene->sections + scene->section_count;
    fprintf(out,
            "FrameContext welkin_prepare_context(vec2 time) {\n"
            "    FrameContext context = prepare_frame_context(welkin_scene_params(time), welkin_get_clock(time), "
            "welkin_get_celestial_state(), %s, %s);\n",
            format_bool(shader->is_sprite), format_bool(shader->is_physical));
    for (int type_index = 0; wk_section_types[FIRST_LAYER + type_index]; type_index++)
        for (const Section *layer = first; layer < end; layer++)
            if (shader->frame->layers[layer - first].type_index == type_index && layer->desc->update_context)
                fprintf(out, "    context = update_%s_context(welkin_%s_params(time), context);\n",
                        layer->desc->section.name, layer->name);
    fputs("    return context;\n}\n\n", out);
    for (const Section *layer = first; layer < end; layer++)
        fprintf(out,
                "%s welkin_prepare_%s_uniforms(FrameContext context, vec2 time) {\n"
                "    return prepare_%s_uniforms(welkin_%s_params(time), context);\n}\n\n",
                layer->desc->uniforms_type, layer->name, layer->desc->section.name, layer->name);
}

/* A uint is packed as two floats, since a float has only 24 significant bits. */
typedef struct Packer {
    FILE *out;
    int float_count;
    const char *reader;
} Packer;

static void store_float(Packer *packer, const char *prefix, const char *path, const char *suffix) {
    if (packer->float_count % 4 == 0)
        fprintf(packer->out, "    if (texel == %d) result = vec4(", packer->float_count / 4);
    fprintf(packer->out, "%s%s%s%s", prefix, path, suffix, ++packer->float_count % 4 ? ", " : ");\n");
}

static void store_scalar(void *packer, const char *path, ScalarType type) {
    if (type == SCALAR_FLOAT) store_float(packer, "", path, "");
    if (type == SCALAR_INT) store_float(packer, "float(", path, ")");
    if (type == SCALAR_UINT) store_float(packer, "float(", path, " >> 16u)");
    if (type == SCALAR_UINT) store_float(packer, "float(", path, " & 0xffffu)");
}

static void load_float(Packer *packer, const char *prefix, const char *suffix) {
    if (packer->reader)
        fprintf(packer->out, "%s%s(@welkin_frames, %d)%s", prefix, packer->reader, packer->float_count, suffix);
    else
        fprintf(packer->out, "%sfetch_packed_texel(@welkin_frames, %d.0).%c%s", prefix, packer->float_count / 4,
                "xyzw"[packer->float_count % 4], suffix);
    packer->float_count++;
}

static void load_scalar(void *context, const char *path, ScalarType type) {
    Packer *packer = context;
    fprintf(packer->out, "    %s = ", path);
    if (type == SCALAR_FLOAT) load_float(packer, "", ";\n");
    if (type == SCALAR_INT) load_float(packer, "int(", ");\n");
    if (type == SCALAR_UINT) load_float(packer, "(uint(", ") << 16u) + ");
    if (type == SCALAR_UINT) load_float(packer, "uint(", ");\n");
}

static int write_packing_pass(FILE *out, const Shader *shader, const Library *library) {
    Packer packer = {.out = out};
    fputs("/* Prepares every layer's uniforms, and returns the four floats packed at index `texel`. */\n"
          "vec4 welkin_pack_texel(int texel, vec2 time) {\n    vec4 result = vec4(0.0, 0.0, 0.0, 0.0);\n"
          "    FrameContext context = welkin_prepare_context(time);\n",
          out);
    const welkin_scene *scene = shader->scene;
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        fprintf(out, "    %s uniforms%d = welkin_prepare_%s_uniforms(context, time);\n",
                scene->sections[i].desc->uniforms_type, i, scene->sections[i].name);
    store_float(&packer, "", "context.exposure", "");
    for (int i = FIRST_LAYER; i < scene->section_count; i++) {
        char variable[24];
        snprintf(variable, sizeof variable, "uniforms%d", i);
        wk_visit_scalars(library, scene->sections[i].desc->uniforms_type, variable, store_scalar, &packer);
    }
    while (packer.float_count % 4) store_float(&packer, "", "0.0", "");
    fprintf(out,
            "    return result;\n}\n\n"
            "vec4 welkin_frames_pass(vec2 uv, vec2 time) { return welkin_pack_texel(int(uv.x * %d.0), time); }\n\n",
            packer.float_count / 4);
    return packer.float_count / 4;
}

int wk_write_packed_uniforms(FILE *out, const Shader *shader, const Library *library) {
    int width = write_packing_pass(out, shader, library);
    Packer packer = {.out = out, .reader = shader->options.packed_reader};
    load_float(&packer, "float welkin_load_exposure() { return ", "; }\n\n");
    for (int i = FIRST_LAYER; i < shader->scene->section_count; i++) {
        const Section *layer = &shader->scene->sections[i];
        fprintf(out, "%s welkin_load_%s_uniforms() {\n    %s uniforms;\n", layer->desc->uniforms_type, layer->name,
                layer->desc->uniforms_type);
        wk_visit_scalars(library, layer->desc->uniforms_type, "uniforms", load_scalar, &packer);
        fputs("    return uniforms;\n}\n\n", out);
    }
    return width;
}
