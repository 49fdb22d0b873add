/* Cube map face count. The face order is +X -X +Y -Y +Z -Z. */
#ifndef WELKIN_CUBE_FACES_H
#define WELKIN_CUBE_FACES_H

enum { CUBE_FACE_COUNT = 6 };

#endif
