/* Generates a kernel's entry point. Dead code elimination adds the library functions that it calls. */
#include "kernels.h"

#include <math.h>
#include <stdlib.h>

#include "codegen/dead_code.h"
#include "codegen/generate.h"
#include "codegen/members.h"
#include "core/error.h"

static size_t align_to_vec4(size_t bytes) { return (bytes + 15) / 16 * 16; }

size_t wk_get_uniforms_offset(const welkin_frame *frame, int layer_index) {
    size_t offset = align_to_vec4(sizeof(UniformHeader));
    for (int i = 0; i < layer_index; i++) offset += align_to_vec4(frame->layers[i].desc->uniforms_bytes);
    return offset;
}

typedef struct KernelWriter {
    FILE *out;
    const Library *library;
    const welkin_frame *frame;
    Kernel *kernel;
    /* The uniform array and byte offset of the next scalar. */
    const char *array;
    size_t offset;
} KernelWriter;

static void write_word(const KernelWriter *writer, const char *array, size_t offset, ScalarType type) {
    const char *conversion = type == SCALAR_FLOAT ? "uintBitsToFloat" : type == SCALAR_INT ? "int" : "uint";
    fprintf(writer->out, "%s(%s[%zu].%c)", conversion, array, offset / 16, "xyzw"[offset / 4 % 4]);
}

static void unpack_scalar(void *context, const char *path, ScalarType type) {
    KernelWriter *writer = context;
    fprintf(writer->out, "    %s = ", path);
    write_word(writer, writer->array, writer->offset, type);
    fputs(";\n", writer->out);
    writer->offset += 4;
}

static void unpack_struct(KernelWriter *writer, const char *type, const char *variable, const char *array,
                          size_t offset) {
    fprintf(writer->out, "    %s %s;\n", type, variable);
    writer->array = array;
    writer->offset = offset;
    wk_visit_scalars(writer->library, type, variable, unpack_scalar, writer);
}

static void unpack_layer(KernelWriter *writer, const LayerState *layer) {
    size_t offset = wk_get_uniforms_offset(writer->frame, (int)(layer - writer->frame->layers));
    unpack_struct(writer, layer->desc->uniforms_type, "uniforms", "welkin_uniforms", offset);
}

/* Writes an expression for element `index` of the UniformHeader array at `array_offset`. */
static void write_header_float(const KernelWriter *writer, size_t array_offset, ptrdiff_t index) {
    write_word(writer, "welkin_uniforms", array_offset + sizeof(float) * (size_t)index, SCALAR_FLOAT);
}

static void write_texture(const KernelWriter *writer, TextureBinding binding) {
    Kernel *kernel = writer->kernel;
    int unit = 0;
    while (unit < kernel->texture_count && (kernel->textures[unit].texture != binding.texture ||
                                            kernel->textures[unit].pass_index != binding.pass_index))
        unit++;
    if (unit == kernel->texture_count) kernel->textures[kernel->texture_count++] = binding;
    fprintf(writer->out, "welkin_texture%d", unit);
}

static void close_call(const KernelWriter *writer, const TextureState *const *inputs) {
    for (int n = 0; n < MAX_PASS_INPUTS && inputs[n]; n++) {
        fputs(", ", writer->out);
        write_texture(writer, (TextureBinding){.texture = inputs[n]});
    }
    fputc(')', writer->out);
}

static void write_texture_kernel(KernelWriter *writer) {
    const LayerState *layer = &writer->frame->layers[writer->kernel->variant.layer_index];
    const TextureState *texture = &layer->textures[writer->kernel->variant.texture_index];
    unpack_layer(writer, layer);
    fprintf(writer->out, "    imageStore(welkin_image, id, %s(uniforms.%s, (vec2(id) + 0.5) / vec2(%d.0, %d.0)",
            texture->desc->name, texture->desc->input, texture->desc->width, texture->desc->height);
    close_call(writer, texture->input_textures);
    fputs(");\n", writer->out);
}

static void write_view(KernelWriter *writer) {
    unpack_struct(writer, "View", "view", "welkin_chunk", offsetof(Chunk, view));
    fputs("    vec2 grid_origin = vec2(ivec2(welkin_chunk[1].xy)) + 0.5;\n", writer->out);
}

static void write_ray(const KernelWriter *writer) {
    fprintf(writer->out, "    Ray ray = make_%s_ray(view, centre.x, centre.y);\n",
            wk_get_projection_name(writer->kernel->variant.view));
}

static void write_low_res_call(const KernelWriter *writer, const LayerPass *pass) {
    fprintf(writer->out, "%s(uniforms, ray", pass->desc->low_res);
    close_call(writer, pass->low_res_inputs);
}

/* The chunk's size is in low-resolution samples here. */
static void write_low_res_kernel(KernelWriter *writer) {
    const LayerPass *pass = &writer->frame->passes[writer->kernel->variant.pass_index];
    write_view(writer);
    fputs("    vec2 centre = grid_origin + vec2(id) * ", writer->out);
    write_header_float(writer, offsetof(UniformHeader, low_res_steps), writer->kernel->variant.pass_index);
    fputs(";\n", writer->out);
    write_ray(writer);
    unpack_layer(writer, pass->layer);
    fputs("    imageStore(welkin_image, id, ", writer->out);
    write_low_res_call(writer, pass);
    fputs(");\n", writer->out);
}

static bool is_upsampled(const KernelWriter *writer, int pass_index) {
    return writer->kernel->variant.low_res_mask >> pass_index & 1;
}

/* Declares the first pixel's coordinates in a pass's low-resolution target. Steps are powers of two, so incrementing
   the coordinates is exact. */
static void write_low_res_coordinates(const KernelWriter *writer, int pass_index) {
    fprintf(writer->out, "    float inverse_step_%d = ", pass_index);
    write_header_float(writer, offsetof(UniformHeader, inverse_low_res_steps), pass_index);
    fprintf(writer->out, ";\n    float u_%d = 0.5 + (x - grid_origin.x) * inverse_step_%d;\n", pass_index, pass_index);
    fprintf(writer->out, "    float v_%d = 0.5 + (y - grid_origin.y) * inverse_step_%d;\n", pass_index, pass_index);
}

/* Declares `low_res_INDEX`, and advances the coordinates to the next pixel. */
static void write_low_res_read(const KernelWriter *writer, int pass_index) {
    fprintf(writer->out, "    vec4 low_res_%d = texture(", pass_index);
    write_texture(writer, (TextureBinding){.pass_index = pass_index});
    fprintf(writer->out, ", vec2(u_%d, v_%d));\n    v_%d += float(row_step) * inverse_step_%d;\n", pass_index,
            pass_index, pass_index, pass_index);
}

/* Declares `tile_intersects_INDEX`, which covers all of a thread's pixels. */
static void write_tile_bounds_test(KernelWriter *writer, int pass_index) {
    const LayerPass *pass = &writer->frame->passes[pass_index];
    const WorkGroup *group = &writer->kernel->variant.group;
    fprintf(writer->out, "    bool tile_intersects_%d = true;\n", pass_index);
    if (!group->is_contiguous) return;
    fprintf(writer->out, "  {\n    vec2 centre = vec2(x, y + 0.5 * float(%d));\n", group->rows_per_thread - 1);
    write_ray(writer);
    unpack_layer(writer, pass->layer);
    fprintf(writer->out, "    tile_intersects_%d = %s(uniforms, ray, 0.5 * float(%d));\n  }\n", pass_index,
            pass->desc->tile_intersects_bounds, group->rows_per_thread);
}

static void write_layer_pass(KernelWriter *writer, int pass_index) {
    FILE *out = writer->out;
    const LayerPass *pass = &writer->frame->passes[pass_index];
    fputs("  {\n", out);
    unpack_layer(writer, pass->layer);
    const LayerPassDesc *desc = pass->desc;
    fputs("    LayerSample layer_sample = make_transparent_sample();\n    ", out);
    if (desc->tile_intersects_bounds) fprintf(out, "if (tile_intersects_%d) { ", pass_index);
    if (desc->shade_outside_bounds)
        fprintf(out, "if (!%s(uniforms, ray)) layer_sample = %s(uniforms, ray); else ", desc->intersects_bounds,
                desc->shade_outside_bounds);
    else if (desc->intersects_bounds)
        fprintf(out, "if (%s(uniforms, ray)) ", desc->intersects_bounds);
    fprintf(out, "layer_sample = %s(uniforms, ray%s", desc->shade, desc->low_res ? ", " : "");
    if (is_upsampled(writer, pass_index))
        fprintf(out, "low_res_%d", pass_index);
    else if (desc->low_res)
        write_low_res_call(writer, pass);
    close_call(writer, pass->shade_inputs);
    if (desc->tile_intersects_bounds)
        fprintf(out, "; } else layer_sample = %s(uniforms, ray)", desc->shade_outside_bounds);
    if (pass->layer->white_radiance >= 0.0f) {
        fputs(";\n    layer_sample = convert_display_to_scene_linear(layer_sample, ", out);
        write_header_float(writer, offsetof(UniformHeader, white_radiances), pass->layer - writer->frame->layers);
        fputc(')', out);
    }
    fputs(";\n    composite = composite_over(composite, layer_sample);\n  }\n", out);
}

/* Declares the values common to all pixels. The compiler constant-folds those that the variant fixes. */
static void write_constants(KernelWriter *writer) {
    const KernelVariant *variant = &writer->kernel->variant;
    const OutputTransform *transform = &writer->frame->output_transform;
    write_view(writer);
    unpack_struct(writer, "OutputTransform", "output_transform", "welkin_uniforms",
                  offsetof(UniformHeader, output_transform));
    fprintf(writer->out,
            "    output_transform.transparent = %d;\n"
            "    output_transform.sprite = %d;\n"
            "    output_transform.physical = %d;\n",
            variant->transparent, transform->sprite, transform->physical);
    if (!variant->has_gain) fputs("    output_transform.stops = 0.0;\n", writer->out);
    if (!variant->has_background) fputs("    output_transform.background = vec3(0.0);\n", writer->out);
}

/* Opens the loop over a thread's pixels. x and y are separate scalars, so that the compiler hoists terms that depend
   only on x. */
static void write_loop(KernelWriter *writer) {
    FILE *out = writer->out;
    const WorkGroup *group = &writer->kernel->variant.group;
    if (group->is_contiguous)
        fprintf(out, "    const int row_step = 1;\n    id.y *= %d;\n", group->rows_per_thread);
    else
        fprintf(out, "    const int row_step = %d;\n    id.y += welkin_get_group().y * row_step * %d;\n", group->height,
                group->rows_per_thread - 1);
    fprintf(out,
            "    int count = min(%d, (int(welkin_chunk[0].w) - id.y + row_step - 1) / row_step);\n"
            "    int column = int(welkin_chunk[0].x) + id.x, row = int(welkin_chunk[0].y) + id.y;\n"
            "    float x = float(column) + 0.5, y = float(row) + 0.5;\n"
            "    column += int(welkin_chunk[1].z);\n"
            "    int width = int(welkin_chunk[0].z), pixel_index = id.y * width + id.x;\n",
            group->rows_per_thread);
    for (int i = 0; i < writer->frame->pass_count; i++) {
        if (writer->frame->passes[i].desc->tile_intersects_bounds) write_tile_bounds_test(writer, i);
        if (is_upsampled(writer, i)) write_low_res_coordinates(writer, i);
    }
    fputs("  for (; count > 0; count--, row += row_step, y += float(row_step), pixel_index += row_step * width) {\n"
          "    vec2 centre = vec2(x, y);\n",
          out);
}

static void write_image_kernel(KernelWriter *writer) {
    FILE *out = writer->out;
    const KernelVariant *variant = &writer->kernel->variant;
    write_constants(writer);
    write_loop(writer);
    /* Issued first, so that shading the earlier passes hides the fetch latency. */
    for (int i = 0; i < writer->frame->pass_count; i++)
        if (is_upsampled(writer, i)) write_low_res_read(writer, i);
    write_ray(writer);
    fputs("    vec4 composite = begin_composite(output_transform);\n", out);
    for (int i = 0; i < writer->frame->pass_count; i++) write_layer_pass(writer, i);
    fprintf(out, "    vec4 color = apply_%s_output(output_transform, composite, %s);\n",
            variant->format <= WELKIN_RGBA16 ? "display" : "linear", format_bool(variant->premultiplied));
    if (variant->view == WELKIN_VIEW_DOME)
        fputs("    color.rgb *= compute_dome_coverage(view, centre.x, centre.y);\n", out);
    const char *channels = variant->transparent ? "rgba" : "rgb";
    /* Quantized in the shader, because NVIDIA's image stores round from only 12 bits. */
    if (variant->format == WELKIN_RGBA8)
        fprintf(out,
                "    color.%s = round(color.%s * 255.0 + (compute_dither_offset(uint(column), uint(row)) - 0.5)) / "
                "255.0;\n",
                channels, channels);
    if (variant->format == WELKIN_RGBA_HALF) fputs("    color = min(color, 65504.0);\n", out);
    fputs("    imageStore(welkin_image, pixel_index, color);\n  }\n", out);
}

static welkin_status write_body(KernelWriter *writer, char **text, welkin_error *error) {
    StringBuilder builder;
    TRY(wk_begin_string(&builder, error));
    writer->out = builder.out;
    fputs("void welkin_kernel(ivec2 id) {\n", writer->out);
    switch (writer->kernel->variant.stage) {
    case TEXTURE_KERNEL: write_texture_kernel(writer); break;
    case LOW_RES_KERNEL: write_low_res_kernel(writer); break;
    case IMAGE_KERNEL: write_image_kernel(writer); break;
    }
    fputs("}\n", writer->out);
    return wk_end_string(&builder, text, error);
}

static welkin_status write_preamble(const welkin_frame *frame, const Kernel *kernel, char **text, welkin_error *error) {
    StringBuilder builder;
    TRY(wk_begin_string(&builder, error));
    fprintf(builder.out,
            "#version 430\n"
            "layout(local_size_x = %d, local_size_y = %d) in;\n"
            "layout(std140, binding = 0) uniform WelkinUniforms { uvec4 welkin_uniforms[%zu]; };\n"
            "layout(location = 0) uniform uvec4 welkin_chunk[%d];\n"
            "layout(location = %d) uniform ivec4 welkin_lattice;\n"
            "ivec2 welkin_get_group() { return ivec2(gl_WorkGroupID.xy) * welkin_lattice.xy + welkin_lattice.zw; }\n",
            kernel->variant.group.width, kernel->variant.group.height,
            wk_get_uniforms_offset(frame, frame->layer_count) / 16, CHUNK_VECTORS, LATTICE_LOCATION);
    static const char *const images[] = {
        [TEXTURE_KERNEL] = "2D", [LOW_RES_KERNEL] = "2DRect", [IMAGE_KERNEL] = "Buffer"};
    fprintf(builder.out, "layout(binding = 0) writeonly uniform image%s welkin_image;\n",
            images[kernel->variant.stage]);
    for (int unit = 0; unit < kernel->texture_count; unit++)
        fprintf(builder.out, "layout(binding = %d) uniform sampler2D%s welkin_texture%d;\n", unit,
                kernel->textures[unit].texture ? "" : "Rect", unit);
    return wk_end_string(&builder, text, error);
}

static const char MAIN[] =
    "void main() {\n"
    "    ivec2 id = welkin_get_group() * ivec2(gl_WorkGroupSize.xy) + ivec2(gl_LocalInvocationID.xy);\n"
    "    if (all(lessThan(id, ivec2(welkin_chunk[0].zw)))) welkin_kernel(id);\n"
    "}\n";

welkin_status wk_build_kernel(const welkin_frame *frame, const KernelVariant *variant, Kernel *kernel,
                              welkin_error *error) {
    Library library;
    TRY(wk_library_read(&library, DIALECT_GLSL, "", error));
    *kernel = (Kernel){.variant = *variant, .program = glCreateProgram(), .group_cost_s = INFINITY};
    char *preamble = nullptr, *body = nullptr, *code = nullptr;
    welkin_status status =
        write_body(&(KernelWriter){.library = &library, .frame = frame, .kernel = kernel}, &body, error);
    if (status == WELKIN_OK) status = write_preamble(frame, kernel, &preamble, error);
    if (status == WELKIN_OK) status = wk_eliminate_dead_code(DIALECT_GLSL, body, MAIN, nullptr, &code, error);
    if (status == WELKIN_OK)
        status =
            wk_gl_attach_shader(kernel->program, GL_COMPUTE_SHADER, (const char *[]){preamble, code, MAIN}, 3, error);
    if (status == WELKIN_OK) status = wk_gl_link_program(kernel->program, error);
    if (status != WELKIN_OK) glDeleteProgram(kernel->program);
    free(preamble);
    free(body);
    free(code);
    wk_library_free(&library);
    return status;
}
