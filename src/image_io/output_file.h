/* Atomic file output. Bytes go to a hidden temporary file in the target's directory, which is renamed over the
   target. */
#ifndef WELKIN_IMAGE_IO_OUTPUT_FILE_H
#define WELKIN_IMAGE_IO_OUTPUT_FILE_H

#include <stddef.h>
#include <stdint.h>

#include <welkin/status.h>

enum { MAX_PATH_BYTES = 4096 };

/* A zero-initialised value is a closed file, which is safe to discard. */
typedef struct OutputFile {
    bool is_open, has_failed;
    int descriptor;
    char name[MAX_PATH_BYTES];      /* as the user gave it, for messages */
    char target[MAX_PATH_BYTES];    /* `name` with symbolic links resolved */
    char temporary[MAX_PATH_BYTES]; /* empty for a device or a pipe, which is written directly */
} OutputFile;

welkin_status wk_output_open(OutputFile *file, const char *path, welkin_error *error);
/* Takes ownership of an open descriptor. */
void wk_output_adopt(OutputFile *file, int descriptor, const char *name);

/* A closed pipe or an exceeded file size limit returns an error; SIGPIPE and SIGXFSZ are suppressed. */
welkin_status wk_output_write(OutputFile *file, const void *bytes, size_t byte_count, welkin_error *error);
welkin_status wk_output_write_at(OutputFile *file, uint64_t offset, const void *bytes, size_t byte_count,
                                 welkin_error *error);

/* Closes the file and renames it to its target. On failure the existing file is intact. */
welkin_status wk_output_commit(OutputFile *file, welkin_error *error);
/* Closes the file and deletes the temporary file. Does nothing after a commit. */
void wk_output_discard(OutputFile *file);

/* Open, write and commit in one call. */
welkin_status wk_write_file(const char *path, const void *bytes, size_t byte_count, welkin_error *error);

#endif
