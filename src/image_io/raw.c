/* Raw RGBA pixels, top row first. */
#include "image_io/encoder.h"

static welkin_status write_band(Encoder *encoder, const Band *band, welkin_error *error) {
    size_t bytes = get_row_bytes(&encoder->image) * (size_t)band->rows;
    return wk_output_write(encoder->file, band->pixels, bytes, error);
}

const ImageFormat wk_raw_format = {.write = write_band};
