#include "export/texture_data.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <zlib.h>

#include "core/error.h"
#include "image_io/half.h"

static uint16_t encode_signed_half(float number) { return encode_half(fabsf(number)) | (number < 0.0f ? 0x8000 : 0); }

void wk_put_half_floats(FILE *out, const float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) fwrite(&(uint16_t){encode_signed_half(floats[i])}, sizeof(uint16_t), 1, out);
}

welkin_status wk_deflate_half_floats(const float *floats, size_t count, unsigned char **bytes, size_t *size,
                                     welkin_error *error) {
    uint16_t *encoded = malloc(count * sizeof *encoded);
    uLongf length = compressBound(count * sizeof *encoded);
    *bytes = encoded ? malloc(length) : nullptr;
    for (size_t i = 0; *bytes && i < count; i++) encoded[i] = encode_signed_half(floats[i]);
    bool is_compressed = *bytes && compress(*bytes, &length, (const Bytef *)encoded, count * sizeof *encoded) == Z_OK;
    free(encoded);
    *size = length;
    if (is_compressed) return WELKIN_OK;
    free(*bytes);
    *bytes = nullptr;
    return wk_fail_no_memory(error);
}
