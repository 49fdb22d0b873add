/* Reading PNG, with libpng. texture_file.h declares the texture decoder. */
#ifndef WELKIN_IMAGE_IO_PNG_READ_H
#define WELKIN_IMAGE_IO_PNG_READ_H

/* Implements ImageFormat.read_metadata. */
char *wk_png_read_metadata(const char *path);

/* Implements ImageFormat.verify_file: checks the CRC of every chunk. */
bool wk_verify_png_file(const char *path);

#endif
