#include "image_io/checksum.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include <isa-l/crc.h>

#include "core/error.h"
#include "image_io/input_file.h"

#define FIELD_PREFIX "crc32="
enum { FIELD_BYTES = sizeof CHECKSUM_PLACEHOLDER - 1, CRC_TEXT_BYTES = sizeof FIELD_PREFIX - 1 + 8 };
enum { HEADER_BYTES = 4096, BLOCK_BYTES = 1 << 16 };

typedef struct ChecksumField {
    size_t offset;
    char stored[FIELD_BYTES], computed[FIELD_BYTES + 1];
} ChecksumField;

uint32_t wk_update_crc(uint32_t crc, const void *bytes, size_t byte_count) {
    return crc32_gzip_refl(crc, bytes, byte_count);
}

bool wk_update_crc_from_file(uint32_t *crc, FILE *file, uint64_t byte_count) {
    unsigned char block[BLOCK_BYTES];
    while (byte_count > 0) {
        size_t block_bytes = byte_count < sizeof block ? (size_t)byte_count : sizeof block;
        if (fread(block, block_bytes, 1, file) != 1) return false;
        *crc = wk_update_crc(*crc, block, block_bytes);
        byte_count -= block_bytes;
    }
    return true;
}

static bool compute_field(FILE *file, ChecksumField *field) {
    char header[HEADER_BYTES];
    size_t header_bytes = fread(header, 1, sizeof header, file);
    char *start = memmem(header, header_bytes, FIELD_PREFIX, strlen(FIELD_PREFIX));
    struct stat status;
    if (!start || (size_t)(start - header) + FIELD_BYTES > header_bytes || fstat(fileno(file), &status) != 0)
        return false;
    field->offset = (size_t)(start - header);
    memcpy(field->stored, start, FIELD_BYTES);
    memset(start, 0, FIELD_BYTES);
    uint32_t crc = wk_update_crc(0, header, header_bytes);
    if (!wk_update_crc_from_file(&crc, file, (uint64_t)status.st_size - header_bytes)) return false;
    snprintf(field->computed, sizeof field->computed, FIELD_PREFIX "%08" PRIx32 " size=%016" PRIx64, crc,
             (uint64_t)status.st_size);
    return true;
}

static bool read_field(const char *path, ChecksumField *field) {
    FILE *file = wk_open_regular_file(path);
    if (!file) return false;
    bool has_field = compute_field(file, field);
    fclose(file);
    return has_field;
}

welkin_status wk_write_file_checksum(OutputFile *file, welkin_error *error) {
    if (!file->temporary[0]) return WELKIN_OK; /* a device cannot be read back */
    ChecksumField field;
    if (!read_field(file->temporary, &field))
        return wk_fail(error, WELKIN_IO_FAILED, "cannot read %.300s back to compute its checksum: %s", file->name,
                       strerror(errno));
    return wk_output_write_at(file, field.offset, field.computed, FIELD_BYTES, error);
}

bool wk_verify_file_checksum(const char *path) {
    ChecksumField field;
    if (!read_field(path, &field)) return false;
    bool has_same_crc = memcmp(field.stored, field.computed, CRC_TEXT_BYTES) == 0;
    bool has_same_size =
        memcmp(field.stored + CRC_TEXT_BYTES, field.computed + CRC_TEXT_BYTES, FIELD_BYTES - CRC_TEXT_BYTES) == 0;
    return has_same_crc || !has_same_size;
}
