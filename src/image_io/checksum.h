/* CRC-32, and a whole-file checksum for the formats that define none: EXR, Radiance and KTX2. */
#ifndef WELKIN_IMAGE_IO_CHECKSUM_H
#define WELKIN_IMAGE_IO_CHECKSUM_H

#include <stdio.h>

#include "image_io/output_file.h"

/* An encoder writes this value under this key, within the file's first 4 KiB and before any text of the user's. */
#define CHECKSUM_KEY "welkinChecksum"
#define CHECKSUM_PLACEHOLDER "crc32=00000000 size=0000000000000000"

/* zlib's CRC-32. `crc` starts at 0. */
uint32_t wk_update_crc(uint32_t crc, const void *bytes, size_t byte_count);
/* Adds the next `byte_count` bytes of `file` to `*crc`. False if fewer can be read. */
bool wk_update_crc_from_file(uint32_t *crc, FILE *file, uint64_t byte_count);

/* Replaces the placeholder in a fully written file with the file's size and the CRC of all its other bytes. */
welkin_status wk_write_file_checksum(OutputFile *file, welkin_error *error);

/* Implements ImageFormat.verify_file. A file whose size differs from the stored one passes: ImageFormat.read_metadata
   rejects truncated files, so another program has rewritten this one, and that edit must not be replaced. */
bool wk_verify_file_checksum(const char *path);

#endif
