#include "export/directory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "bake/inputs.h"
#include "codegen/string_builder.h"
#include "core/error.h"
#include "image_io/output_file.h"

enum { MAX_RECORDS = 2048, MAX_TARGET_BYTES = 32, MAX_DIRECTORY_BYTES = MAX_PATH_BYTES - MAX_EXPORT_NAME_BYTES - 1 };

#define MANIFEST_HEADING "# What welkin export wrote here. It replaces only files that still match these lines.\n"
/* The field widths match Record's members. A name cannot contain a slash, which prevents path traversal. */
#define RECORD_PATTERN "%15s %31s %31s %199[-A-Za-z0-9_.]"

typedef struct Record {
    char checksum[16], size[32], target[MAX_TARGET_BYTES], name[MAX_EXPORT_NAME_BYTES];
} Record;

typedef struct OutputDirectory {
    const char *path, *target;
    const ExportFile *files;
    const welkin_scene *input_scene;
    const char *other_target; /* one that also has files here, or NULL */
    Record records[MAX_RECORDS];
    int record_count;
} OutputDirectory;

typedef struct Path {
    char text[MAX_PATH_BYTES];
} Path;

static Path join_path(const OutputDirectory *directory, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", directory->path, name);
    return path;
}

static Record make_record(const char *name, const char *target, unsigned long checksum, size_t size) {
    Record record;
    snprintf(record.checksum, sizeof record.checksum, "%08lx", checksum & 0xffffffffUL);
    snprintf(record.size, sizeof record.size, "%zu", size);
    snprintf(record.target, sizeof record.target, "%s", target);
    snprintf(record.name, sizeof record.name, "%s", name);
    return record;
}

/* Updates `checksum` and `size`, ignoring carriage returns: version control may convert line endings to CR LF. */
static void update_checksum(const char *bytes, size_t count, unsigned long *checksum, size_t *size) {
    for (const char *end = bytes + count; bytes < end;) {
        const char *match = memchr(bytes, '\r', (size_t)(end - bytes)), *stop = match ? match : end;
        *checksum = crc32_z(*checksum, (const Bytef *)bytes, (size_t)(stop - bytes));
        *size += (size_t)(stop - bytes);
        bytes = match ? match + 1 : end;
    }
}

static Record make_new_record(const OutputDirectory *directory, const ExportFile *file) {
    unsigned long checksum = 0;
    size_t size = 0;
    update_checksum(file->bytes, file->size, &checksum, &size);
    return make_record(file->name, directory->target, checksum, size);
}

/* Returns false unless `name` is a readable regular file. */
static bool read_record(const OutputDirectory *directory, const char *name, Record *record) {
    Path path = join_path(directory, name);
    struct stat status;
    FILE *file = lstat(path.text, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path.text, "rb") : nullptr;
    if (!file) return false;
    unsigned long checksum = 0;
    size_t size = 0;
    char block[1 << 14];
    while (!feof(file) && !ferror(file)) update_checksum(block, fread(block, 1, sizeof block, file), &checksum, &size);
    bool is_complete = !ferror(file);
    fclose(file);
    *record = make_record(name, "", checksum, size);
    return is_complete;
}

static bool is_same_content(const Record *a, const Record *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->checksum, b->checksum) == 0 && strcmp(a->size, b->size) == 0;
}

static bool file_exists(const OutputDirectory *directory, const char *name) {
    struct stat status;
    return lstat(join_path(directory, name).text, &status) == 0;
}

static welkin_status read_manifest(OutputDirectory *directory, welkin_error *error) {
    if (!file_exists(directory, MANIFEST_NAME)) return WELKIN_OK;
    Path path = join_path(directory, MANIFEST_NAME);
    Record record;
    FILE *file = read_record(directory, MANIFEST_NAME, &record) ? fopen(path.text, "r") : nullptr;
    char line[512];
    bool is_manifest =
        file && fgets(line, sizeof line, file) && strncmp(line, MANIFEST_HEADING, strlen(MANIFEST_HEADING) - 1) == 0;
    while (is_manifest && directory->record_count < MAX_RECORDS && fgets(line, sizeof line, file))
        if (sscanf(line, RECORD_PATTERN, record.checksum, record.size, record.target, record.name) == 4)
            directory->records[directory->record_count++] = record;
    if (file) fclose(file);
    if (is_manifest) return WELKIN_OK;
    return wk_fail(error, WELKIN_BAD_INPUT, "%s is not an export manifest; move it, or export to another directory",
                   path.text);
}

static const ExportFile *find_file(const OutputDirectory *directory, const char *name) {
    const ExportFile *file = directory->files;
    while (file && strcmp(file->name, name) != 0) file = file->next;
    return file;
}

/* The scene and its textures belong to every target in the directory, whichever one wrote them. */
static bool is_scene_file(const char *name) {
    Span stem = make_span(name);
    return strcmp(name, SCENE_FILE_NAME) == 0 || take_suffix(&stem, TEXTURE_FILE_SUFFIX);
}

static bool is_own_record(const OutputDirectory *directory, const Record *record) {
    return strcmp(record->target, directory->target) == 0;
}

/* Returns another target that lists the existing file `name`; with NULL, any existing file but a scene file. */
static const char *find_other_target(const OutputDirectory *directory, const char *name) {
    for (const Record *record = directory->records; record < directory->records + directory->record_count; record++) {
        bool is_match = name ? strcmp(record->name, name) == 0 : !is_scene_file(record->name);
        if (is_match && !is_own_record(directory, record) && file_exists(directory, record->name))
            return record->target;
    }
    return nullptr;
}

/* `file` is about to replace one with other content. */
static welkin_status check_is_unshared(const OutputDirectory *directory, const ExportFile *file, welkin_error *error) {
    Path path = join_path(directory, file->name);
    if (!is_scene_file(file->name)) {
        const char *owner = find_other_target(directory, file->name);
        if (!owner) return WELKIN_OK;
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "%.300s belongs to the %s export, so nothing was written; export to another directory",
                       path.text, owner);
    }
    /* A kept scene file is the directory's scene, so the texture copies may follow it. */
    if (!directory->other_target || find_file(directory, SCENE_FILE_NAME)->is_kept) return WELKIN_OK;
    return wk_fail(error, WELKIN_BAD_INPUT,
                   "%.150s holds another scene, exported for %s, so nothing was written; export to another directory, "
                   "or edit its " SCENE_FILE_NAME " and export %.150s itself",
                   directory->path, directory->other_target, directory->path);
}

static welkin_status check_replaceable(const OutputDirectory *directory, const ExportFile *file, welkin_error *error) {
    if (file->is_kept || !file_exists(directory, file->name)) return WELKIN_OK;
    Path path = join_path(directory, file->name);
    Record actual, expected = make_new_record(directory, file);
    bool is_readable = read_record(directory, file->name, &actual), is_listed = false, is_unedited = false;
    if (is_readable && is_same_content(&actual, &expected)) return WELKIN_OK;
    for (const Record *record = directory->records; record < directory->records + directory->record_count; record++) {
        is_unedited |= is_readable && is_same_content(&actual, record);
        is_listed |= strcmp(record->name, file->name) == 0;
    }
    if (!is_unedited)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "%s %s, so nothing was written; move it, or export to another directory", path.text,
                       is_listed ? "has changed since it was exported" : "was not written by an export");
    TRY(check_is_unshared(directory, file, error));
    /* An unchanged scene file would have been kept, so only a page can be a source that is reproduced. */
    SceneLoader load_scene = is_scene_file(file->name) ? nullptr : welkin_export_recover;
    return wk_check_output_is_not_input(directory->input_scene, path.text, load_scene, error);
}

/* Whether this target wrote the file for an earlier scene and no longer needs it. */
static bool is_obsolete(const OutputDirectory *directory, const Record *record) {
    if (find_file(directory, record->name)) return false;
    return is_scene_file(record->name) ? !directory->other_target : is_own_record(directory, record);
}

/* Whether a new record replaces `record`. Targets that write identical files each keep their record. */
static bool is_superseded(const OutputDirectory *directory, const Record *record) {
    const ExportFile *file = find_file(directory, record->name);
    if (!file || file->is_kept) return false;
    Record new_record = make_new_record(directory, file);
    return is_own_record(directory, record) || is_scene_file(record->name) || !is_same_content(record, &new_record);
}

static void put_record(FILE *out, Record record) {
    fprintf(out, "%s %s %s %s\n", record.checksum, record.size, record.target, record.name);
}

/* Until `is_finished` it lists both the old and the new files, so that an interrupted export can be rerun. */
static welkin_status write_manifest(const OutputDirectory *directory, bool is_finished, welkin_error *error) {
    StringBuilder builder;
    TRY(wk_begin_string(&builder, error));
    FILE *out = builder.out;
    fputs(MANIFEST_HEADING, out);
    for (const ExportFile *file = directory->files; file; file = file->next)
        if (!file->is_kept) put_record(out, make_new_record(directory, file));
    for (const Record *record = directory->records; record < directory->records + directory->record_count; record++)
        if (!is_finished || !(is_superseded(directory, record) || is_obsolete(directory, record)))
            put_record(out, *record);
    char *text;
    TRY(wk_end_string(&builder, &text, error));
    welkin_status status = wk_write_file(join_path(directory, MANIFEST_NAME).text, text, builder.length, error);
    free(text);
    return status;
}

static welkin_status make_directories(const char *directory, welkin_error *error) {
    char path[MAX_PATH_BYTES];
    size_t length = strlen(directory);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && directory[end] != '/') continue;
        snprintf(path, sizeof path, "%.*s", (int)end, directory);
        struct stat status;
        if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
            return wk_fail(error, WELKIN_BAD_INPUT, "%s is a file; name a directory to export into", path);
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return wk_fail(error, WELKIN_IO_FAILED, "cannot make the directory %s: %s", path, strerror(errno));
    }
    return WELKIN_OK;
}

static welkin_status stage_and_commit(const OutputDirectory *directory, OutputFile *outputs, welkin_error *error) {
    OutputFile *output = outputs;
    for (const ExportFile *file = directory->files; file; file = file->next) {
        if (file->is_kept) continue;
        TRY(wk_output_open(output, join_path(directory, file->name).text, error));
        TRY(wk_output_write(output++, file->bytes, file->size, error));
    }
    TRY(write_manifest(directory, false, error));
    while (output > outputs) TRY(wk_output_commit(--output, error));
    return WELKIN_OK;
}

/* Every file is staged before any is committed, so a full disk leaves the previous export intact. */
static welkin_status write_files(const OutputDirectory *directory, welkin_error *error) {
    size_t count = 0;
    for (const ExportFile *file = directory->files; file; file = file->next) count++;
    OutputFile *outputs = calloc(count + 1, sizeof *outputs);
    if (!outputs) return wk_fail_no_memory(error);
    welkin_status status = stage_and_commit(directory, outputs, error);
    for (size_t i = 0; i < count; i++) wk_output_discard(&outputs[i]);
    free(outputs);
    return status;
}

static void remove_obsolete_files(const OutputDirectory *directory) {
    for (const Record *record = directory->records; record < directory->records + directory->record_count; record++) {
        Path path = join_path(directory, record->name);
        if (!is_obsolete(directory, record) || wk_is_input_file(directory->input_scene, path.text)) continue;
        if (!is_scene_file(record->name) && find_other_target(directory, record->name)) continue;
        Record actual;
        if (read_record(directory, record->name, &actual) && is_same_content(&actual, record)) unlink(path.text);
    }
}

static welkin_status install_files(OutputDirectory *directory, welkin_error *error) {
    TRY(make_directories(directory->path, error));
    TRY(read_manifest(directory, error));
    directory->other_target = find_other_target(directory, nullptr);
    for (const ExportFile *file = directory->files; file; file = file->next)
        TRY(check_replaceable(directory, file, error));
    TRY(write_files(directory, error));
    remove_obsolete_files(directory);
    return write_manifest(directory, true, error);
}

welkin_status wk_install_files(const ExportFile *files, const welkin_scene *input_scene, const char *target,
                               const char *path, welkin_error *error) {
    if (!*path || strlen(path) >= MAX_DIRECTORY_BYTES)
        return wk_fail(error, WELKIN_BAD_INPUT, "the directory's name is not from 1 to %d bytes long",
                       MAX_DIRECTORY_BYTES - 1);
    OutputDirectory *directory = calloc(1, sizeof *directory);
    if (!directory) return wk_fail_no_memory(error);
    directory->path = path;
    directory->target = target;
    directory->files = files;
    directory->input_scene = input_scene;
    welkin_status status = install_files(directory, error);
    free(directory);
    return status;
}
