/* Half-float conversion, for finite, non-negative values. */
#ifndef WELKIN_IMAGE_IO_HALF_H
#define WELKIN_IMAGE_IO_HALF_H

#include <stdint.h>
#include <string.h>

#define MAX_HALF 65504.0f
enum { MAX_HALF_BITS = 0x7bff };

static inline uint32_t get_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float make_float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float decode_half(uint16_t bits) {
    uint32_t magnitude = bits & 0x7fffu;
    /* Subnormal float arithmetic is slow, so subnormal half floats are converted through an integer. */
    float subnormal = (float)(int32_t)magnitude * 0x1p-24f;
    return magnitude < 0x400u ? subnormal : make_float_from_bits((magnitude << 13) + ((127u - 15u) << 23));
}

/* Rounds to nearest with ties to even, as the renderer does, and saturates at MAX_HALF. */
static inline uint16_t encode_half(float value) {
    /* At 0.5, one float ULP equals one subnormal half-float ULP, 2^-24. */
    uint32_t subnormal = get_float_bits(value + 0.5f) - get_float_bits(0.5f);
    uint32_t normal =
        (get_float_bits(value) - ((127u - 15u) << 23) + 0xfffu + (get_float_bits(value) >> 13 & 1u)) >> 13;
    return (uint16_t)(value < 0x1p-14f ? subnormal : value < MAX_HALF ? normal : MAX_HALF_BITS);
}

#endif
