#!/usr/bin/env bash
# Compiles the pipelines with each vendor's compiler in Mesa, on shims that pose as the kernel's drivers. It needs no GPU.
#
#   compile.sh BUILD_FOLDER [SHADER_REGEX [VENDOR_REGEX]]
#
# Debian 13's newest Mesa is unpacked under the build folder, and runs on its own C library. Nothing is installed.
set -euo pipefail

build=$1 shaders=${2:-} vendors=${3:-}
mesa=$build/mesa
libraries=$mesa/root/usr/lib/x86_64-linux-gnu

# A line has a label, the driver, its shim, and the variable that chooses the chip.
targets="\
amd-gfx1030 radeon amdgpu AMDGPU_GPU_ID=navi21
amd-gfx1100 radeon amdgpu AMDGPU_GPU_ID=navi31
intel-a770 intel own
nvk-ampere nouveau nouveau NOUVEAU_CHIPSET=172
apple-m1 asahi asahi
adreno-750 freedreno freedreno FD_GPU_ID=750"

compile_for() {
  local label=$1 driver=$2 shim=$libraries/lib$3_noop_drm_shim.so
  [[ $3 != own ]] || shim=$build/tests/vendors/libintel_shim.so
  env "${@:4}" MESA_SHADER_CACHE_DISABLE=true VK_DRIVER_FILES="$mesa/root/usr/share/vulkan/icd.d/${driver}_icd.json" \
    "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:/usr/lib/x86_64-linux-gnu" --preload "$shim" \
    "$build/tests/vendors/compile_pipelines" "$label" "$shaders"
}

"$(dirname "$0")/unpack.sh" "$mesa" amd64 'trixie trixie-backports' mesa-vulkan-drivers mesa-drm-shim libvulkan1 >&2
printf '%-14s %-52s %12s %9s %7s %8s\n' vendor shader instructions registers spills seconds
grep -E "^[^ ]*($vendors)" <<<"$targets" | while read -ra target; do compile_for "${target[@]}"; done
