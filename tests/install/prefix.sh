#!/usr/bin/env bash
# Installs the build folder $1, moves the prefix, and builds and runs the example against it.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

cmake --install "$1" --prefix "$PWD/first" >/dev/null
prefix="$PWD/moved prefix"
mv first "$prefix"
check_program "$prefix/bin/isocube" "$prefix"
if grep -rlF "$1" "$prefix/bin" "$prefix"/lib*/cmake; then
  echo "The files above name the build folder." >&2
  exit 1
fi

example=$prefix/share/isocube/examples/stencil
cmake -S "$example" -B example -DCMAKE_PREFIX_PATH="$prefix"
cmake --build example
check_program example/stencil "$prefix"
example/stencil run "$example/stencil.json" --engine both --format json >run.json
# The torus has an exact formula, for two p on two engines. At p = 16 it gives
# 10·(256²/16 + 4·(25 + 4·256/4)).
[[ $(grep -cE '"verdict": ?"match"' run.json) == 4 ]]
grep -E '"time": ?52200,' run.json >/dev/null
example/stencil schema | grep '"sweeps"' >/dev/null
