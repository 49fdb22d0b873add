/* Escapes text for each output language. */
#ifndef WELKIN_EXPORT_ESCAPE_H
#define WELKIN_EXPORT_ESCAPE_H

#include <stddef.h>
#include <stdio.h>

/* Writes one line that cannot end or continue a comment in C, GLSL, HLSL, GDScript, JavaScript or Markdown. */
void wk_put_comment(FILE *out, const char *text);
/* Writes the contents of a double-quoted string in JSON, JavaScript (inside HTML too), GDScript and C#. */
void wk_put_string(FILE *out, const char *text);
/* Writes the contents of an element or a quoted attribute. */
void wk_put_html(FILE *out, const char *text);
void wk_put_base64(FILE *out, const void *bytes, size_t count);

/* Copies up to `capacity` bytes, with a question mark for each byte of invalid UTF-8 or of a Unicode line
   terminator, which neither C# nor Godot's scene files allow in a string. */
void wk_copy_utf8(char *destination, size_t capacity, const char *text, size_t length);

#endif
