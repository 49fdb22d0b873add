/* Runs a reference shader in the current OpenGL context, for the tests and the benchmark. */
#ifndef WELKIN_TESTS_ARTICLE_SHADER_H
#define WELKIN_TESTS_ARTICLE_SHADER_H

#include <stdio.h>

#include "backends/opengl/context.h"
#include "core/error.h"

enum { MAX_REFERENCE_SHADER_BYTES = 1 << 16 };

/* Reads `file` into `source` and closes it. Returns whether that succeeded. */
static inline bool read_shader_file(FILE *file, char source[MAX_REFERENCE_SHADER_BYTES]) {
    source[fread(source, 1, MAX_REFERENCE_SHADER_BYTES - 1, file)] = '\0';
    return fclose(file) == 0;
}

/* Reads the file at `path` into `source`. Returns false if it cannot be read. */
static inline bool read_reference_shader(const char *path, char source[MAX_REFERENCE_SHADER_BYTES]) {
    FILE *file = fopen(path, "r");
    return file && read_shader_file(file, source);
}

/* Attaches the fragment shader `source` and a vertex shader that draws a full-screen triangle from 3 vertices. */
static inline welkin_status attach_reference_shader(GLuint program, const char *source, welkin_error *error) {
    static const char *const vertex_source =
        "#version 330\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, "
        "gl_VertexID == 2 ? 3 : -1, 0, 1); }";
    TRY(wk_gl_attach_shader(program, GL_VERTEX_SHADER, &vertex_source, 1, error));
    return wk_gl_attach_shader(program, GL_FRAGMENT_SHADER, &source, 1, error);
}

/* Links and uses `program`, and binds a new render target both as the framebuffer and to image unit 0. */
static inline welkin_status bind_reference_shader(GLuint program, GLenum format, int width, int height,
                                                  welkin_error *error) {
    TRY(wk_gl_link_program(program, error));
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "RESOLUTION"), (float)width, (float)height);
    GLuint texture = wk_gl_create_texture(GL_TEXTURE_2D, format, width, height, false), framebuffer, vertex_array;
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, width, height);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    return WELKIN_OK;
}

#endif
