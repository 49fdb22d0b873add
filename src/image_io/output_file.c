#include "image_io/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"

enum { MAX_SYMLINK_COUNT = 64 };

static const char *get_error_hint(int error_number) {
    switch (error_number) {
    case ENOENT: return "; create its directory first";
    case EISDIR: return "; name a file inside it";
    case EACCES:
    case EROFS: return "; choose a writable directory";
    case ENOSPC:
    case EDQUOT: return "; free some space or choose another disk";
    case EPIPE: return "; the program reading it has stopped";
    default: return "";
    }
}

static welkin_status report_write_error(const char *name, int error_number, welkin_error *error) {
    return wk_fail(error, WELKIN_IO_FAILED, "cannot write %.300s: %s%s", name, strerror(error_number),
                   get_error_hint(error_number));
}

void wk_output_adopt(OutputFile *file, int descriptor, const char *name) {
    file->is_open = true;
    file->has_failed = false;
    file->descriptor = descriptor;
    file->temporary[0] = file->target[0] = '\0';
    snprintf(file->name, sizeof file->name, "%s", name);
}

static int get_directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Unlike realpath, this also resolves a symbolic link whose target does not exist yet. */
static bool resolve_symlinks(char path[MAX_PATH_BYTES]) {
    for (int link_count = 0; link_count < MAX_SYMLINK_COUNT; link_count++) {
        char link[MAX_PATH_BYTES];
        ssize_t length = readlink(path, link, sizeof link);
        if (length < 0) return errno == EINVAL || errno == ENOENT;
        int prefix_length = link[0] == '/' ? 0 : get_directory_length(path);
        if (prefix_length + length >= MAX_PATH_BYTES) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(path + prefix_length, link, (size_t)length);
        path[prefix_length + length] = '\0';
    }
    errno = ELOOP;
    return false;
}

/* The name is random because render farm nodes share the directory, and their process IDs can collide. */
static int open_temporary_file(OutputFile *file) {
    uint64_t random_suffix;
    memcpy(file->target, file->name, sizeof file->target);
    if (!resolve_symlinks(file->target) || getentropy(&random_suffix, sizeof random_suffix) != 0) return -1;
    if (snprintf(file->temporary, sizeof file->temporary, "%.*s.welkin-%016" PRIx64 ".part",
                 get_directory_length(file->target), file->target, random_suffix) >= MAX_PATH_BYTES) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static int open_replacement(OutputFile *file) {
    struct stat existing;
    if (stat(file->name, &existing) != 0) return errno == ENOENT ? open_temporary_file(file) : -1;
    if (!S_ISREG(existing.st_mode)) return open(file->name, O_WRONLY | O_CLOEXEC);
    if (access(file->name, W_OK) != 0) return -1;
    int descriptor = open_temporary_file(file);
    if (descriptor >= 0) (void)fchmod(descriptor, existing.st_mode & 0777); /* some file systems have no modes */
    return descriptor;
}

welkin_status wk_output_open(OutputFile *file, const char *path, welkin_error *error) {
    wk_output_adopt(file, -1, path);
    file->is_open = false;
    if (strlen(path) >= MAX_PATH_BYTES) return report_write_error(path, ENAMETOOLONG, error);
    file->descriptor = open_replacement(file);
    if (file->descriptor < 0) return report_write_error(*file->target ? file->target : path, errno, error);
    file->is_open = true;
    return WELKIN_OK;
}

/* Returns 0 or an errno. A negative `offset` writes at the descriptor's current position. */
static int write_all(int descriptor, off_t offset, const char *bytes, size_t byte_count) {
    for (size_t total_written = 0; total_written < byte_count;) {
        ssize_t written = offset < 0 ? write(descriptor, bytes + total_written, byte_count - total_written)
                                     : pwrite(descriptor, bytes + total_written, byte_count - total_written,
                                              offset + (off_t)total_written);
        if (written < 0 && errno != EINTR) return errno;
        if (written > 0) total_written += (size_t)written;
    }
    return 0;
}

static welkin_status write_without_signals(OutputFile *file, off_t offset, const void *bytes, size_t byte_count,
                                           welkin_error *error) {
    sigset_t fatal_signals, previous_mask;
    sigemptyset(&fatal_signals);
    sigaddset(&fatal_signals, SIGPIPE);
    sigaddset(&fatal_signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal_signals, &previous_mask);
    int error_number = write_all(file->descriptor, offset, bytes, byte_count);
    if (error_number) sigtimedwait(&fatal_signals, nullptr, &(struct timespec){});
    pthread_sigmask(SIG_SETMASK, &previous_mask, nullptr);
    file->has_failed |= error_number != 0;
    return error_number ? report_write_error(file->name, error_number, error) : WELKIN_OK;
}

welkin_status wk_output_write(OutputFile *file, const void *bytes, size_t byte_count, welkin_error *error) {
    return write_without_signals(file, -1, bytes, byte_count, error);
}

welkin_status wk_output_write_at(OutputFile *file, uint64_t offset, const void *bytes, size_t byte_count,
                                 welkin_error *error) {
    return write_without_signals(file, (off_t)offset, bytes, byte_count, error);
}

welkin_status wk_output_commit(OutputFile *file, welkin_error *error) {
    file->is_open = false;
    if (close(file->descriptor) == 0 && (!file->temporary[0] || rename(file->temporary, file->target) == 0))
        return WELKIN_OK;
    int error_number = errno;
    if (file->temporary[0]) unlink(file->temporary);
    return report_write_error(file->name, error_number, error);
}

void wk_output_discard(OutputFile *file) {
    if (!file->is_open) return;
    file->is_open = false;
    close(file->descriptor);
    if (file->temporary[0]) unlink(file->temporary);
}

welkin_status wk_write_file(const char *path, const void *bytes, size_t byte_count, welkin_error *error) {
    OutputFile file;
    TRY(wk_output_open(&file, path, error));
    welkin_status status = wk_output_write(&file, bytes, byte_count, error);
    if (status == WELKIN_OK) status = wk_output_commit(&file, error);
    wk_output_discard(&file);
    return status;
}
