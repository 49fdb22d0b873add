#include "image_io/input_file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

FILE *wk_open_regular_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return nullptr;
    if (S_ISREG(status.st_mode)) return fopen(path, "rbe");
    errno = EINVAL;
    return nullptr;
}

bool wk_is_same_file(const char *first_path, const char *second_path) {
    struct stat first, second;
    return stat(first_path, &first) == 0 && stat(second_path, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool wk_is_inside_directory(const char *path, const char *directory) {
    char real_path[PATH_MAX], real_directory[PATH_MAX];
    if (!realpath(path, real_path) || !realpath(*directory ? directory : ".", real_directory)) return false;
    size_t length = strcmp(real_directory, "/") == 0 ? 0 : strlen(real_directory);
    return strncmp(real_path, real_directory, length) == 0 && real_path[length] == '/';
}
