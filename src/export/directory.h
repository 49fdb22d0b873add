/* Installs an export's files in a directory without modifying unrelated files. A manifest there lists each exported
   file on one line: checksum, size, target and name. */
#ifndef WELKIN_EXPORT_DIRECTORY_H
#define WELKIN_EXPORT_DIRECTORY_H

#include "export/export.h"

#define MANIFEST_NAME ".welkin-export"
#define SCENE_FILE_NAME "scene.ini"

/* Neither replaces nor removes the files that `input_scene` was read from. */
welkin_status wk_install_files(const ExportFile *files, const welkin_scene *input_scene, const char *target,
                               const char *path, welkin_error *error);

#endif
