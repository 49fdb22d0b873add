/* The files that every export shares: the scene, and a copy of each texture. */
#ifndef WELKIN_EXPORT_SCENE_FILES_H
#define WELKIN_EXPORT_SCENE_FILES_H

#include "export/export.h"

/* Adds them to `export`, points its scene at the copies and sets its `scene_text`. A file of `output_directory` that
   already has equivalent content is marked as kept, which preserves the user's comments and metadata.
   Rejects a texture that the user has not chosen to publish; see welkin_export_options.texture_root. */
welkin_status wk_add_scene_files(Export *export, const char *output_directory, welkin_error *error);

#endif
