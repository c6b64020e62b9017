#!/usr/bin/env bash
# Runs a Windows program under the Wine that install-wine.sh put into .work/wine. It suits `go test -exec`.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
work=$checkout/.work
temporary=${GOTMPDIR:-${TMPDIR:-/tmp}} # Go builds its test programs there.

# Drive Z: is the root folder, and Wine takes forward slashes too.
wine=("$work/wine/tools/usr/bin/bwrap" --bind "$work/wine/debian" / --dev /dev --proc /proc
  --bind "$temporary" "$temporary" --bind "$checkout" "$checkout"
  env --ignore-environment LC_ALL=C.UTF-8 XDG_RUNTIME_DIR=/run WINEDEBUG=-all WINEPREFIX="$work/wine/prefix"
  WINEPATH="Z:$work/windows/node"
  DSH_BIN="Z:$work/windows/host/deepseek_harness_runtime/runtime/deepseek-harness-sdk-runtime-win-x64.exe"
  DSH_PACKAGE="Z:$work/windows/plugin.tgz"
  /usr/lib/wine/wine64)

# The first program starts Wine's services. They would keep its output open, and `go test` waiting,
# for as long as any other program runs.
"${wine[@]}" cmd /c exit </dev/null >/dev/null 2>&1 || true
exec "${wine[@]}" "$@"
