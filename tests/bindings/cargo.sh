#!/usr/bin/env bash
# Runs cargo on the crates, with the library of BUILD_FOLDER. Where no cargo is new enough, the status is 77.
set -euo pipefail
cd "$(dirname "$0")/../../engine/api/rust"

least=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
version=$(cargo --version 2>/dev/null | cut -d ' ' -f 2) || true
if ! printf '%s\n' "$least" "$version" | sort --version-sort --check=quiet; then
  echo "The Rust crates need cargo $least or later, which was not found. ./dev setup installs it." >&2
  exit 77
fi
export CARGO_TARGET_DIR=$BUILD_FOLDER/rust
export PKG_CONFIG_PATH=$BUILD_FOLDER/engine/api
export LD_LIBRARY_PATH=$BUILD_FOLDER${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export ZKGPU_DEVICE=${ZKGPU_DEVICE:-vulkan}
exec cargo "$@"
