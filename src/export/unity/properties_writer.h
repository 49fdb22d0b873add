/* A scene's uniforms as ShaderLab properties and as HLSL. Each `context` is a Shader. */
#ifndef WELKIN_EXPORT_UNITY_PROPERTIES_WRITER_H
#define WELKIN_EXPORT_UNITY_PROPERTIES_WRITER_H

#include <stdio.h>

void wk_put_unity_properties(FILE *out, const void *context);
void wk_put_unity_uniforms(FILE *out, const void *context);
void wk_put_unity_textures(FILE *out, const void *context);

#endif
