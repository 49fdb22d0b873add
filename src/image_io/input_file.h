/* Opening and identifying files whose paths may come from an untrusted scene or directory. */
#ifndef WELKIN_IMAGE_IO_INPUT_FILE_H
#define WELKIN_IMAGE_IO_INPUT_FILE_H

#include <stdio.h>

/* Opens `path` for reading, or returns nullptr and sets errno. A directory, device or FIFO gives EINVAL, so that no
   read blocks. */
FILE *wk_open_regular_file(const char *path);

/* Whether both paths exist and, with symbolic links followed, have the same device and inode. */
bool wk_is_same_file(const char *first_path, const char *second_path);

/* Whether `path` is below `directory` once the symbolic links and ".." components of both are resolved. An empty
   `directory` is the current one. False if either does not exist. */
bool wk_is_inside_directory(const char *path, const char *directory);

#endif
