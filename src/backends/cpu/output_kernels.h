/* Initializes a tile's composite from the background, and applies the output transform to write the caller's pixels. */
#ifndef WELKIN_CPU_OUTPUT_KERNELS_H
#define WELKIN_CPU_OUTPUT_KERNELS_H

#include "core/integers.h"
#include "planes.h"

static void clear_composite(const OutputTransform *transform, Planes composite, int count) {
    vfloat4 background = begin_composite(*transform);
    for (int index = 0; index < count; index += LANES) store_planes(composite, index, background);
}

FN vuint encode_unorm16(vfloat value) { return to_vuint(sat_(value) * 65535.0f + 0.5f); }
FN vuint encode_float16(vfloat value) { return encode_half_lanes(min_(value, 65504.0f)); }

FN void store_rgba16(char *destination, vuint red, vuint green, vuint blue, vuint alpha) {
    vuint first = red | green << 16u, second = blue | alpha << 16u;
    vuint low = zip_low(first, second), high = zip_high(first, second);
    memcpy(destination, &low, sizeof low);
    memcpy(destination + sizeof low, &high, sizeof high);
}

FN void store_pixels(char *destination, welkin_format format, vfloat4 c, int column, int row) {
    if (format == WELKIN_RGBA8) {
        vfloat dither = compute_dither_offset((vuint){LANE_INDICES} + (uint)column, broadcast_uint((uint)row));
        vuint packed = pack_rgba8_lanes(add4(scale4(c, 255.0f), splat4(dither)));
        memcpy(destination, &packed, sizeof packed);
    } else if (format == WELKIN_RGBA16) {
        store_rgba16(destination, encode_unorm16(c.x), encode_unorm16(c.y), encode_unorm16(c.z), encode_unorm16(c.w));
    } else if (format == WELKIN_RGBA_HALF) {
        store_rgba16(destination, encode_float16(c.x), encode_float16(c.y), encode_float16(c.z), encode_float16(c.w));
    } else {
        store_interleaved(destination, c);
    }
}

/* `column` and `row` are in full-image coordinates. */
FN vfloat4 compute_output_color(vfloat4 composite, welkin_format format, OutputTransform transform, bool premultiplied,
                                const View *dome, int column, int row) {
    vfloat4 c = is_linear(format) ? apply_linear_output(transform, composite, premultiplied)
                                  : apply_display_output(transform, composite, premultiplied);
    if (!dome) return c;
    vfloat2 px = R2(get_lane_indices() + (to_float(column) + 0.5f), to_float(row) + 0.5f);
    return with_w(scale3(xyz(c), compute_dome_coverage(*dome, px.x, px.y)), c.w);
}

/* Row-major order, because the pixels of a column may all map to the same cache set. */
FN void write_tile_as(const OutputJob *job, welkin_format format, OutputTransform transform, bool dome) {
    const ptrdiff_t pixel_bytes = (ptrdiff_t)welkin_pixel_bytes(format), stride = job->stride;
    const View view = job->frame->faces[job->face];
    const welkin_image image = *job->image;
    const Tile tile = job->tile;
    const Planes composite = job->composite;
    bool premultiplied = image.alpha == WELKIN_PREMULTIPLIED;
    /* The tile's columns in the full image, and their intersection with the face and the `image` region. */
    int left = job->face * job->frame->face_width + tile.x, start = max_int(left, image.x);
    int end = min_int(min_int(image.x + image.width, (job->face + 1) * job->frame->face_width), left + tile.width);
    bool is_clipped = end - start < tile.width;
    char row_buffer[4 * sizeof(float) * TILE_WIDTH];
    for (int y = tile.y, index = 0; y < tile.y + tile.height; y++) {
        char *pixels = (char *)image.pixels + (y - image.y) * stride + (start - image.x) * pixel_bytes;
        char *destination = is_clipped ? row_buffer : pixels;
        for (int column = left; column < left + tile.width;
             column += LANES, index += LANES, destination += LANES * pixel_bytes)
            store_pixels(destination, format,
                         compute_output_color(load_planes(composite, index), format, transform, premultiplied,
                                              dome ? &view : nullptr, column, y),
                         column, y);
        if (unlikely(is_clipped))
            memcpy(pixels, row_buffer + (start - left) * pixel_bytes, (size_t)((end - start) * pixel_bytes));
    }
}

/* Specializes the loop for each format, and for the most common case, an identity transform. */
static void write_tile(const OutputJob *job) {
    const OutputTransform transform = job->frame->output_transform;
    bool dome = job->frame->view == WELKIN_VIEW_DOME;
    bool is_identity = !transform.physical && !transform.sprite && transform.stops == 0.0f && !dome;
    switch (job->image->format) {
    case WELKIN_RGBA8:
        if (is_identity)
            write_tile_as(job, WELKIN_RGBA8, (OutputTransform){}, false);
        else
            write_tile_as(job, WELKIN_RGBA8, transform, dome);
        break;
    case WELKIN_RGBA16: write_tile_as(job, WELKIN_RGBA16, transform, dome); break;
    case WELKIN_RGBA_HALF: write_tile_as(job, WELKIN_RGBA_HALF, transform, dome); break;
    case WELKIN_RGBA_FLOAT: write_tile_as(job, WELKIN_RGBA_FLOAT, transform, dome); break;
    }
}

#endif
