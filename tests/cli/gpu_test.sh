#!/usr/bin/env bash
# --backend gpu, with and without a working GPU.
set -euo pipefail
trap 'echo "failed at line $LINENO"' ERR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$WELKIN" render plasma-sun --size 96 --backend cpu -o cpu.png
"$WELKIN" render plasma-sun --size 96 --backend gpu -o gpu.png
idiff -q -fail 0.008 -warn 1 cpu.png gpu.png

# assert_no_gpu VARIABLE=VALUE: in that environment, --backend gpu fails and the default falls back to the CPU.
assert_no_gpu() {
    local status=0
    env "$1" "$WELKIN" render plasma-sun --size 96 --backend gpu -o none.png 2>message || status=$?
    ((status == 1))
    grep -q 'no GPU here' message
    [[ ! -e none.png ]]
    env "$1" "$WELKIN" render plasma-sun --size 96 -o auto.png
    cmp auto.png cpu.png
}
assert_no_gpu __EGL_VENDOR_LIBRARY_FILENAMES="$scratch/no-driver.json"
# A driver that initializes but has too low an OpenGL version.
export __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json
assert_no_gpu MESA_GL_VERSION_OVERRIDE=3.3
