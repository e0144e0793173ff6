#!/usr/bin/env bash
# Builds zkgpu for Linux on aarch64, and runs it under qemu with that architecture's lavapipe.
#
#   aarch64.sh BUILD_FOLDER ARGUMENT...
#
# The libraries are unpacked under the build folder, since some of them cannot be installed beside the host's.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")") build=$1
shift
root=$build/arm64/root

{
  "$here/unpack.sh" "$build/arm64" arm64 bookworm \
    libfmt-dev libspdlog-dev libyaml-cpp-dev libssl-dev libvulkan-dev mesa-vulkan-drivers
  cmake -S "$here/../.." -B "$build" -G Ninja --log-level=WARNING -DBUILD_TESTING=OFF \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_FIND_ROOT_PATH="$root" -DCMAKE_CXX_FLAGS="-isystem $root/usr/include/aarch64-linux-gnu" \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$root"
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target zkgpu zkgpu_shared
} >&2
export VK_DRIVER_FILES=$root/usr/share/vulkan/icd.d/lvp_icd.aarch64.json
# qemu's default processor has extensions that are slow to emulate.
exec qemu-aarch64 -cpu cortex-a72 -L "$root" "$build/zkgpu" "$@"
