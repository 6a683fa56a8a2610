# shellcheck shell=bash
# Sourced by the tests of an installation, which then stand in an empty folder.
set -euxo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# check_program PROGRAM PREFIX: it runs a scenario by name on both engines, from PREFIX's files.
check_program() {
  "$1" run fft --engine both --set n=4096 --set algorithm=fft-binary-exchange --format json >run.json
  # 2·(4096/64)·12 + 6·(25 + 4·4096/64), once for each engine.
  [[ $(grep -cE '"time": ?3222(\.0*[0-9]{0,4})?,' run.json) == 2 ]]
  grep -F "$(realpath "$2")/share/isocube/" run.json >/dev/null
}
