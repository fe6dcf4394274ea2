#!/usr/bin/env bash
# Type-checks the harness for macOS, from any system.
#
# Usage: scripts/check-macos.sh FOLDER_OF_A_RUST_WITH_THAT_TARGET
set -euo pipefail
cd "$(dirname "$0")/../harness"

# Nothing is linked, so the C code of the crates is left unbuilt: it would need Apple's headers.
export CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true
RUSTC=$1/rustc "$1/cargo" check --quiet --locked --target aarch64-apple-darwin \
    --config "target.aarch64-apple-darwin.rustflags=['-Dwarnings']" --target-dir target/macos
