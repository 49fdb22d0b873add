#include "article.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/article_shader.h"

constexpr int WORKGROUP_SIZE = 16;
constexpr int NOISE_SIZE = 256;

static Label device_name;

const char *get_last_device_name(void) { return device_name.text; }

/* Compiles the fragment shader `source` as a compute shader: OUT becomes a global, and main runs once per pixel. */
static welkin_status attach_as_compute(GLuint program, const char *source, welkin_error *error) {
    const char *output = strstr(source, "out vec4 OUT"), *body = strchr(source, '\n');
    if (!body || !output || output < body) exit_with_error("a baseline must declare `out vec4 OUT` after its version");
    Label header = format_label("%.*s", (int)(output - body), body);
    const char *fragments[] = {
        "#version 430\n"
        "layout(local_size_x = 16, local_size_y = 16) in;\n"
        "layout(rgba8, binding = 0) writeonly uniform image2D target;\n"
        "#define gl_FragCoord vec4(vec2(gl_GlobalInvocationID.xy) + 0.5, 0.0, 1.0)\n"
        "#define main shade_pixel\n",
        header.text, output + strlen("out"),
        "\n#undef main\n"
        "void main() { shade_pixel(); imageStore(target, ivec2(gl_GlobalInvocationID.xy), OUT); }\n"};
    return wk_gl_attach_shader(program, GL_COMPUTE_SHADER, fragments, 4, error);
}

/* Binds the texture that the night sky's clouds sample. Its contents do not affect their cost. */
static void bind_noise(void) {
    static unsigned char texels[NOISE_SIZE * NOISE_SIZE];
    for (unsigned i = 0; i < sizeof texels; i++) texels[i] = (unsigned char)(i * 0x9e3779b1u >> 24);
    wk_gl_create_texture(GL_TEXTURE_2D, GL_R8, NOISE_SIZE, NOISE_SIZE, true);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, NOISE_SIZE, NOISE_SIZE, GL_RED, GL_UNSIGNED_BYTE, texels);
}

typedef struct ShaderRun {
    const Workload *workload;
    Stage stage;
    GLint time_uniform;
} ShaderRun;

static void draw_frame(void *state, double time_s) {
    const ShaderRun *run = state;
    glUniform1f(run->time_uniform, (float)time_s);
    if (run->stage == STAGE_FRAGMENT)
        glDrawArrays(GL_TRIANGLES, 0, 3);
    else
        glDispatchCompute((GLuint)(run->workload->width + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE,
                          (GLuint)(run->workload->height + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE, 1);
    glFinish();
}

static double measure_shader_ms(const char *source, const Workload *workload, Device device, Stage stage) {
    GlContext context;
    if (!wk_gl_open_context(&context, device == DEVICE_SOFTWARE)) {
        report_skip("there is no %s OpenGL 4.3 device", device == DEVICE_SOFTWARE ? "software" : "hardware");
        return 0;
    }
    device_name = format_label("%s, %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    GLuint program = glCreateProgram();
    welkin_error error;
    require_ok((stage == STAGE_COMPUTE ? attach_as_compute : attach_reference_shader)(program, source, &error), &error);
    require_ok(bind_reference_shader(program, GL_RGBA8, workload->width, workload->height, &error), &error);
    bind_noise();
    double ms = (device == DEVICE_HARDWARE ? measure_gpu_median_ms : measure_median_ms)(
        draw_frame, &(ShaderRun){workload, stage, glGetUniformLocation(program, "TIME")});
    require_ok(wk_gl_check_error(&error), &error);
    wk_gl_close_context(&context);
    return ms;
}

double measure_reference_ms(const Workload *workload, Device device, Stage stage) {
    static char source[MAX_REFERENCE_SHADER_BYTES];
    Label path = format_label("%s/%s.frag", options.baseline_directory, workload->preset);
    if (!read_reference_shader(path.text, source)) {
        report_skip("there is no %s", path.text);
        return 0;
    }
    double best_ms = measure_shader_ms(source, workload, device, stage);
    for (int i = 1; i < TRIAL_COUNT && device == DEVICE_SOFTWARE; i++)
        best_ms = fmin(best_ms, measure_shader_ms(source, workload, device, stage));
    return best_ms;
}

double measure_store_shader_ms(const Workload *workload, Device device, Stage stage) {
    const char *source =
        "#version 330\nuniform float TIME; out vec4 OUT; void main() { OUT = fract(gl_FragCoord * TIME); }";
    return measure_shader_ms(source, workload, device, stage);
}
