/* Renders the output of `welkin export --to glsl` as its guide specifies, in the current OpenGL context. Shared by
   the tests and the benchmark. Requires _XOPEN_SOURCE. */
#ifndef WELKIN_TESTS_PLAYER_H
#define WELKIN_TESTS_PLAYER_H

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>
#include <welkin/export.h>

#include "backends/opengl/context.h"
#include "core/error.h"

enum { MAX_PLAYER_TEXTURES = 32, MAX_EXPORT_FILE_BYTES = 1 << 26 };

#define EXPORT_DIRECTORY_TEMPLATE "/tmp/welkin-glsl-XXXXXX"

/* A texture pass or the final image pass. A static data texture has no `program`. */
typedef struct PlayerPass {
    GLuint program, texture, framebuffer;
    GLint time_location;
    int width, height;
    bool is_stale, depends_on_time;
} PlayerPass;

typedef struct Player {
    bool is_es; /* use the GLSL ES shaders; set before open_player */
    char directory[sizeof EXPORT_DIRECTORY_TEMPLATE];
    double loop_s;
    PlayerPass passes[MAX_PLAYER_TEXTURES + 1]; /* the texture passes, then the image pass */
    int texture_count;
} Player;

/* Returns the file's contents, or an empty string if it cannot be read. The caller frees the result. */
static inline char *read_export_file(const Player *player, const char *stem, const char *infix, const char *extension) {
    char path[4096], *bytes = calloc(1, MAX_EXPORT_FILE_BYTES);
    snprintf(path, sizeof path, "%s/%s%s%s", player->directory, stem, infix, extension);
    FILE *file = fopen(path, "rb");
    if (!bytes) abort();
    if (file) bytes[fread(bytes, 1, MAX_EXPORT_FILE_BYTES - 1, file)] = '\0';
    if (file) fclose(file);
    return bytes;
}

static inline welkin_status attach_export_shader(const Player *player, GLuint program, GLenum shader_type,
                                                 const char *stem, welkin_error *error) {
    char *text =
        read_export_file(player, stem, player->is_es ? ".es" : "", shader_type == GL_VERTEX_SHADER ? ".vert" : ".frag");
    welkin_status status = wk_gl_attach_shader(program, shader_type, (const char *[]){text}, 1, error);
    free(text);
    return status;
}

static inline void set_pass_uniforms(const Player *player, GLuint program, const json_t *inputs) {
    size_t i;
    json_t *entry;
    json_array_foreach(json_object_get(inputs, "tables"), i, entry)
        glUniform1i(glGetUniformLocation(program, json_string_value(json_object_get(entry, "uniform"))), (GLint)i);
    if (!player->is_es) return; /* the GLSL 3.30 source contains the values */
    json_array_foreach(json_object_get(inputs, "uniforms"), i, entry) {
        GLint location = glGetUniformLocation(program, json_string_value(json_object_get(entry, "uniform")));
        const json_t *numbers = json_object_get(entry, "value");
        size_t count = json_array_size(numbers);
        float value[4];
        for (size_t k = 0; k < count; k++) value[k] = (float)json_number_value(json_array_get(numbers, k));
        (count == 1 ? glUniform1fv : count == 3 ? glUniform3fv : glUniform4fv)(location, 1, value);
    }
}

static inline welkin_status build_player_pass(const Player *player, PlayerPass *pass, const char *stem,
                                              const json_t *inputs, welkin_error *error) {
    pass->program = glCreateProgram();
    TRY(attach_export_shader(player, pass->program, GL_VERTEX_SHADER, "screen", error));
    TRY(attach_export_shader(player, pass->program, GL_FRAGMENT_SHADER, stem, error));
    TRY(wk_gl_link_program(pass->program, error));
    glUseProgram(pass->program);
    set_pass_uniforms(player, pass->program, inputs);
    glUniform2f(glGetUniformLocation(pass->program, "welkin_size"), (float)pass->width, (float)pass->height);
    pass->time_location = glGetUniformLocation(pass->program, "welkin_time");
    pass->is_stale = true;
    glGenFramebuffers(1, &pass->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, pass->texture, 0);
    return WELKIN_OK;
}

static inline welkin_status load_export_texture(Player *player, const json_t *inputs, json_t *texture_desc,
                                                welkin_error *error) {
    const char *name;
    int repeats, full_floats, depends_on_time;
    PlayerPass *pass = &player->passes[player->texture_count];
    if (json_unpack(texture_desc, "{s:s, s:i, s:i, s:b, s:b, s:b}", "uniform", &name, "width", &pass->width, "height",
                    &pass->height, "repeats", &repeats, "full_floats", &full_floats, "follows_time",
                    &depends_on_time) != 0)
        return wk_fail(error, WELKIN_BAD_INPUT, "inputs.json has a malformed entry in \"tables\"");
    pass->depends_on_time = depends_on_time;
    glActiveTexture(GL_TEXTURE0 + (GLenum)player->texture_count++);
    pass->texture =
        wk_gl_create_texture(GL_TEXTURE_2D, full_floats ? GL_RGBA32F : GL_RGBA16F, pass->width, pass->height, repeats);
    if (json_object_get(texture_desc, "pass")) return build_player_pass(player, pass, name, inputs, error);
    char *half_texels = read_export_file(player, name, "", ".bin");
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, pass->width, pass->height, GL_RGBA, GL_HALF_FLOAT, half_texels);
    free(half_texels);
    return WELKIN_OK;
}

static inline welkin_status load_export_directory(Player *player, int width, int height, welkin_error *error) {
    char *text = read_export_file(player, "inputs", "", ".json");
    json_t *inputs = json_loads(text, 0, nullptr), *texture_descs = json_object_get(inputs, "tables");
    free(text);
    player->loop_s = json_number_value(json_object_get(inputs, "loop_s"));
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    welkin_status status = texture_descs ? WELKIN_OK : wk_fail(error, WELKIN_BAD_INPUT, "inputs.json is not JSON");
    for (size_t i = 0; i < json_array_size(texture_descs) && i < MAX_PLAYER_TEXTURES && status == WELKIN_OK; i++)
        status = load_export_texture(player, inputs, json_array_get(texture_descs, i), error);
    glActiveTexture(GL_TEXTURE0 + (GLenum)player->texture_count);
    PlayerPass *image = &player->passes[player->texture_count];
    *image = (PlayerPass){.width = width, .height = height, .depends_on_time = true};
    image->texture = wk_gl_create_texture(GL_TEXTURE_2D, GL_RGBA8, width, height, false);
    if (status == WELKIN_OK) status = build_player_pass(player, image, "picture", inputs, error);
    json_decref(inputs);
    return status == WELKIN_OK ? wk_gl_check_error(error) : status;
}

static inline int remove_export_file(const char *path, const struct stat *, int, struct FTW *) { return remove(path); }

/* Exports `scene` to a temporary directory, loads it and removes it. The context owns every GL object created. */
static inline welkin_status open_player(Player *player, const welkin_scene *scene, bool is_frozen, int width,
                                        int height, welkin_error *error) {
    memcpy(player->directory, EXPORT_DIRECTORY_TEMPLATE, sizeof EXPORT_DIRECTORY_TEMPLATE);
    if (!mkdtemp(player->directory)) return wk_fail(error, WELKIN_IO_FAILED, "cannot create a directory in /tmp");
    welkin_export_options export_options = {.target = "glsl", .freeze = is_frozen, .days = 1};
    welkin_status status = welkin_export(scene, &export_options, player->directory, error);
    if (status == WELKIN_OK) status = load_export_directory(player, width, height, error);
    nftw(player->directory, remove_export_file, 4, FTW_DEPTH);
    return status;
}

/* Renders the frame at `time_s`, and leaves the image pass's framebuffer bound. */
static inline void render_player_frame(Player *player, double time_s) {
    double loop_start_s = floor(time_s / player->loop_s) * player->loop_s;
    for (PlayerPass *pass = player->passes; pass <= player->passes + player->texture_count; pass++) {
        if (!pass->is_stale) continue;
        pass->is_stale = pass->depends_on_time;
        glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
        glViewport(0, 0, pass->width, pass->height);
        glUseProgram(pass->program);
        glUniform2f(pass->time_location, (float)loop_start_s, (float)(time_s - loop_start_s));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glFinish();
}

#endif
