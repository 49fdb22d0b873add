/* Allocates a frame's layer storage and resolves texture inputs. Both change only with the scene's layer list. */
#ifndef WELKIN_FRAME_LAYERS_H
#define WELKIN_FRAME_LAYERS_H

#include "frame.h"

/* Reallocates the layers of `frame` if their types differ from those of `scene`, and lists their passes back to
   front. */
welkin_status wk_sync_layers(welkin_frame *frame, const welkin_scene *scene, welkin_error *error);

#endif
