/* One line per target. Its file defines `const Target wk_target_NAME`. */
TARGET(godot)
TARGET(three)
TARGET(web)
TARGET(unity)
TARGET(glsl)
TARGET(raylib)
TARGET(shadertoy)
