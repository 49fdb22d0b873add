/* Follows the KTX File Format Specification 2.0 and the Khronos Data Format Specification 1.3. */
#include "image_io/ktx2.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "image_io/checksum.h"
#include "image_io/encoder.h"
#include "image_io/half.h"

enum { VK_R16G16B16A16_SFLOAT = 97, VK_R32G32B32A32_SFLOAT = 109, MAX_KEY_VALUE_BYTES = 1 << 26 };

static const unsigned char identifier[12] = {0xab, 'K', 'T', 'X', ' ', '2', '0', 0xbb, '\r', '\n', 0x1a, '\n'};

typedef struct Header {
    unsigned char identifier[12];
    uint32_t format, type_bytes, width, height, depth, layers, faces, levels, supercompression;
    uint32_t descriptor_offset, descriptor_bytes, key_value_offset, key_value_bytes;
    uint64_t global_offset, global_bytes;
} Header;

typedef struct Level {
    uint64_t offset, bytes, uncompressed_bytes;
} Level;

typedef struct Descriptor {
    uint32_t total_bytes, vendor_and_type;
    uint16_t version, block_bytes;
    uint8_t model, primaries, transfer, flags, block_size[4], plane_bytes[8];
    struct Sample {
        uint16_t bit_offset;
        uint8_t last_bit, channel, position[4];
        uint32_t lower, upper;
    } samples[4];
} Descriptor;

static Descriptor describe_texels(size_t texel_bytes) {
    enum { MODEL_RGBSDA = 1, PRIMARIES_BT709 = 1, TRANSFER_LINEAR = 1, ALPHA = 15, SIGNED_FLOAT = 0xc0 };
    Descriptor descriptor = {.total_bytes = sizeof descriptor,
                             .version = 2,
                             .block_bytes = sizeof descriptor - sizeof descriptor.total_bytes,
                             .model = MODEL_RGBSDA,
                             .primaries = PRIMARIES_BT709,
                             .transfer = TRANSFER_LINEAR,
                             .plane_bytes = {(uint8_t)texel_bytes}};
    size_t bits = 2 * texel_bytes;
    for (size_t i = 0; i < 4; i++)
        descriptor.samples[i] = (struct Sample){.bit_offset = (uint16_t)(i * bits),
                                                .last_bit = (uint8_t)(bits - 1),
                                                .channel = (uint8_t)(SIGNED_FLOAT | (i < 3 ? i : ALPHA)),
                                                .lower = get_float_bits(-1.0f),
                                                .upper = get_float_bits(1.0f)};
    return descriptor;
}

static uint64_t round_up(uint64_t value, uint64_t alignment) { return (value + alignment - 1) / alignment * alignment; }

/* Writes a key/value entry at `*offset`, and advances `*offset` past it. */
static welkin_status write_key_value(OutputFile *file, uint64_t *offset, const char *key, const char *value,
                                     welkin_error *error) {
    size_t key_bytes = strlen(key) + 1, value_bytes = strlen(value) + 1;
    uint32_t bytes = (uint32_t)(key_bytes + value_bytes);
    TRY(wk_output_write_at(file, *offset, &bytes, sizeof bytes, error));
    TRY(wk_output_write_at(file, *offset + sizeof bytes, key, key_bytes, error));
    TRY(wk_output_write_at(file, *offset + sizeof bytes + key_bytes, value, value_bytes, error));
    *offset += sizeof bytes + round_up(bytes, 4);
    return WELKIN_OK;
}

/* The index lists the largest level first, but the file stores it last. */
static void compute_level_offsets(Ktx2 *ktx, uint64_t offset, Level *index) {
    offset = round_up(offset, ktx->texel_bytes);
    for (int level = ktx->levels - 1; level >= 0; level--) {
        uint64_t side = (uint64_t)(ktx->side >> level), bytes = CUBE_FACE_COUNT * side * side * ktx->texel_bytes;
        index[level] = (Level){offset, bytes, bytes};
        ktx->level_offsets[level] = offset;
        offset += bytes;
    }
}

welkin_status wk_ktx2_begin(Ktx2 *ktx, OutputFile *file, int side, bool is_half_float, const char *metadata,
                            welkin_error *error) {
    *ktx = (Ktx2){.file = file, .side = side, .texel_bytes = is_half_float ? 8 : 16};
    while (side >> ktx->levels) ktx->levels++;
    size_t index_bytes = (size_t)ktx->levels * sizeof(Level);
    Descriptor descriptor = describe_texels(ktx->texel_bytes);
    Header header = {.format = is_half_float ? VK_R16G16B16A16_SFLOAT : VK_R32G32B32A32_SFLOAT,
                     .type_bytes = is_half_float ? 2 : 4,
                     .width = (uint32_t)side,
                     .height = (uint32_t)side,
                     .faces = CUBE_FACE_COUNT,
                     .levels = (uint32_t)ktx->levels,
                     .descriptor_offset = (uint32_t)(sizeof header + index_bytes),
                     .descriptor_bytes = sizeof descriptor,
                     .key_value_offset = (uint32_t)(sizeof header + index_bytes + sizeof descriptor)};
    memcpy(header.identifier, identifier, sizeof identifier);

    uint64_t end = header.key_value_offset;
    TRY(write_key_value(file, &end, "KTXwriter", "Welkin", error)); /* keys must be sorted */
    TRY(write_key_value(file, &end, CHECKSUM_KEY, CHECKSUM_PLACEHOLDER, error));
    TRY(write_key_value(file, &end, METADATA_KEY, metadata, error));
    header.key_value_bytes = (uint32_t)(end - header.key_value_offset);
    Level index[MAX_MIP_LEVELS];
    compute_level_offsets(ktx, end, index);
    TRY(wk_output_write_at(file, 0, &header, sizeof header, error));
    TRY(wk_output_write_at(file, sizeof header, index, index_bytes, error));
    return wk_output_write_at(file, header.descriptor_offset, &descriptor, sizeof descriptor, error);
}

welkin_status wk_ktx2_write_rows(const Ktx2 *ktx, int level, int first_row, int rows, const void *texels,
                                 welkin_error *error) {
    size_t row_bytes = (size_t)(ktx->side >> level) * ktx->texel_bytes;
    return wk_output_write_at(ktx->file, ktx->level_offsets[level] + (uint64_t)first_row * row_bytes, texels,
                              (size_t)rows * row_bytes, error);
}

static char *find_metadata(const char *key_values, size_t key_value_bytes) {
    uint32_t bytes;
    for (uint64_t offset = 0; offset + sizeof bytes <= key_value_bytes; offset += round_up(bytes, 4)) {
        memcpy(&bytes, key_values + offset, sizeof bytes);
        offset += sizeof bytes;
        if (bytes > key_value_bytes - offset) return nullptr;
        if (bytes > sizeof METADATA_KEY && memcmp(key_values + offset, METADATA_KEY, sizeof METADATA_KEY) == 0)
            return strndup(key_values + offset + sizeof METADATA_KEY, bytes - sizeof METADATA_KEY);
    }
    return nullptr;
}

static bool read_and_validate_header(FILE *file, Header *header) {
    Level largest;
    return fread(header, sizeof *header, 1, file) == 1 && memcmp(header, identifier, sizeof identifier) == 0 &&
           fread(&largest, sizeof largest, 1, file) == 1 && fseeko(file, 0, SEEK_END) == 0 &&
           (uint64_t)ftello(file) == largest.offset + largest.bytes && header->key_value_bytes <= MAX_KEY_VALUE_BYTES;
}

char *wk_ktx2_read_metadata(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return nullptr;
    Header header;
    char *key_values = read_and_validate_header(file, &header) ? malloc(header.key_value_bytes + 1) : nullptr,
         *metadata = nullptr;
    if (key_values && fseeko(file, header.key_value_offset, SEEK_SET) == 0 &&
        fread(key_values, header.key_value_bytes, 1, file) == 1)
        metadata = find_metadata(key_values, header.key_value_bytes);
    free(key_values);
    fclose(file);
    return metadata;
}
