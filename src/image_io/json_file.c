#include "image_io/json_file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "core/error.h"
#include "image_io/checksum.h"
#include "image_io/input_file.h"

/* The CRC of all the other members as Welkin generated them; and, in harmonics, the CRC of their image's metadata. */
#define CONTENT_CRC_KEY "welkinChecksum"
#define METADATA_CRC_KEY "welkinSceneChecksum"

enum { SIGNIFICANT_DIGITS = 7 };

static int add_to_crc(const char *bytes, size_t byte_count, void *crc) {
    *(uint32_t *)crc = wk_update_crc(*(uint32_t *)crc, bytes, byte_count);
    return 0;
}

/* Whitespace does not affect the result, so reformatting a file is no edit. Negative when out of memory. */
static json_int_t compute_content_crc(const json_t *root) {
    uint32_t crc = 0;
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS);
    return json_dump_callback(root, add_to_crc, &crc, flags) == 0 ? (json_int_t)crc : -1;
}

static json_int_t compute_metadata_crc(const char *metadata) { return wk_update_crc(0, metadata, strlen(metadata)); }

/* Adds the checksum. Takes ownership of `root`, which is nullptr if building it ran out of memory. */
static welkin_status write_json(OutputFile *file, json_t *root, welkin_error *error) {
    json_int_t crc = compute_content_crc(root);
    bool has_crc = crc >= 0 && json_object_set_new(root, CONTENT_CRC_KEY, json_integer(crc)) == 0;
    char *text = has_crc ? json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS)) : nullptr;
    json_decref(root);
    if (!text) return wk_fail_no_memory(error);
    size_t length = strlen(text);
    text[length] = '\n';
    welkin_status status = wk_output_write(file, text, length + 1, error);
    free(text);
    return status;
}

/* A member that is absent is negative here. */
typedef struct StoredSidecar {
    bool exists;
    json_int_t stored_crc, actual_crc, metadata_crc;
} StoredSidecar;

static json_int_t get_crc_member(const json_t *root, const char *key) {
    const json_t *member = json_object_get(root, key);
    return json_is_integer(member) ? json_integer_value(member) : -1;
}

/* A crash can leave a file empty, or with zeros for its last blocks. No editor saves JSON that way. */
static bool is_crash_remnant(FILE *file) {
    uint32_t last_bytes;
    if (getc(file) == EOF) return !ferror(file);
    return fseek(file, -(long)sizeof last_bytes, SEEK_END) == 0 &&
           fread(&last_bytes, sizeof last_bytes, 1, file) == 1 && last_bytes == 0;
}

static StoredSidecar read_sidecar(const char *path) {
    FILE *file = wk_open_regular_file(path);
    StoredSidecar sidecar = {.exists = file ? !is_crash_remnant(file) : errno != ENOENT};
    json_t *root = file && fseek(file, 0, SEEK_SET) == 0 ? json_loadf(file, JSON_REJECT_DUPLICATES, nullptr) : nullptr;
    if (file) fclose(file);
    sidecar.stored_crc = get_crc_member(root, CONTENT_CRC_KEY);
    sidecar.metadata_crc = get_crc_member(root, METADATA_CRC_KEY);
    json_object_del(root, CONTENT_CRC_KEY);
    sidecar.actual_crc = compute_content_crc(root);
    json_decref(root);
    return sidecar;
}

static SidecarState classify_sidecar(StoredSidecar sidecar, bool is_current) {
    if (!sidecar.exists) return (SidecarState){.is_replaceable = true};
    return (SidecarState){.is_replaceable = sidecar.stored_crc >= 0 && sidecar.stored_crc == sidecar.actual_crc,
                          .is_current = is_current};
}

static json_t *make_rectangle(int x, int y, int width, int height) {
    return json_pack("{si si si si}", "x", x, "y", y, "w", width, "h", height);
}

static json_t *describe_frame(const SheetIndex *sheet, int frame) {
    int width = sheet->frame_width, height = sheet->frame_height;
    int x = frame % sheet->columns * (width + sheet->padding), y = frame / sheet->columns * (height + sheet->padding);
    /* Rounding the cumulative time, not each frame's duration, preserves the total duration. */
    int duration_ms = (int)(llround(1000 * (frame + 1) / sheet->fps) - llround(1000 * frame / sheet->fps));
    return json_pack("{so sb sb so s{si si} si}", "frame", make_rectangle(x, y, width, height), "rotated", 0, "trimmed",
                     0, "spriteSourceSize", make_rectangle(0, 0, width, height), "sourceSize", "w", width, "h", height,
                     "duration", duration_ms);
}

static json_t *describe_frames(const SheetIndex *sheet) {
    json_t *frames = json_object();
    for (int frame = 0; frame < sheet->frame_count; frame++) {
        char key[16];
        snprintf(key, sizeof key, "%d", frame);
        if (json_object_set_new(frames, key, describe_frame(sheet, frame)) == 0) continue;
        json_decref(frames);
        return nullptr;
    }
    return frames;
}

static welkin_status build_sheet_index(const SheetIndex *sheet, json_t **root, welkin_error *error) {
    const char *slash = strrchr(sheet->image_path, '/');
    json_error_t json_error;
    json_t *meta =
        json_pack_ex(&json_error, 0, "{ss ss ss ss s{si si} ss sb s[{ss si si ss}]}", "app", "Welkin", "version", "1",
                     "image", slash ? slash + 1 : sheet->image_path, "format", "RGBA8888", "size", "w", sheet->width,
                     "h", sheet->height, "scale", "1", "premultipliedAlpha", sheet->premultiplied, "frameTags", "name",
                     "loop", "from", 0, "to", sheet->frame_count - 1, "direction", "forward");
    if (!meta && json_error_code(&json_error) == json_error_invalid_utf8)
        return wk_fail(error, WELKIN_BAD_INPUT, "JSON cannot hold the name %.300s; encode it in UTF-8",
                       sheet->image_path);
    *root = json_pack("{so so}", "frames", describe_frames(sheet), "meta", meta);
    return *root ? WELKIN_OK : wk_fail_no_memory(error);
}

welkin_status wk_write_sheet_index(OutputFile *file, const SheetIndex *sheet, welkin_error *error) {
    json_t *root;
    TRY(build_sheet_index(sheet, &root, error));
    return write_json(file, root, error);
}

welkin_status wk_inspect_sheet_index(const char *path, const SheetIndex *sheet, SidecarState *state,
                                     welkin_error *error) {
    json_t *root;
    TRY(build_sheet_index(sheet, &root, error));
    json_int_t expected_crc = compute_content_crc(root);
    json_decref(root);
    if (expected_crc < 0) return wk_fail_no_memory(error);
    StoredSidecar sidecar = read_sidecar(path);
    /* A file without a checksum is unedited if its content is what would be written now. */
    if (sidecar.actual_crc == expected_crc) sidecar.stored_crc = expected_crc;
    *state = classify_sidecar(sidecar, sidecar.stored_crc == expected_crc);
    return WELKIN_OK;
}

SidecarState wk_inspect_harmonics(const char *path, const char *metadata) {
    StoredSidecar sidecar = read_sidecar(path);
    return classify_sidecar(sidecar, sidecar.metadata_crc == compute_metadata_crc(metadata));
}

welkin_status wk_write_harmonics(OutputFile *file, const double *coefficients, const ImageInfo *image,
                                 welkin_error *error) {
    json_t *rows = json_array();
    for (const double *rgb = coefficients; rgb < coefficients + 27; rgb += 3) {
        if (json_array_append_new(rows, json_pack("[fff]", rgb[0], rgb[1], rgb[2])) == 0) continue;
        json_decref(rows);
        return wk_fail_no_memory(error);
    }
    json_t *root =
        json_pack("{ss ss sf so sI}", "axes", "right-handed: +X east, +Y up, -Z north", "order",
                  "1, y, z, x, xy, yz, 3zz-1, xz, xx-yy", "white_luminance_cd_m2", image->white_luminance_cd_m2,
                  "radiance_sh", rows, METADATA_CRC_KEY, compute_metadata_crc(image->metadata));
    return write_json(file, root, error);
}
