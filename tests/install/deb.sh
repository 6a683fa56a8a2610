#!/usr/bin/env bash
# Packs the build folder $1, and runs what the .deb holds without installing it.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$1/CPackConfig.cmake" -B "$PWD"
depends=$(dpkg-deb --field isocube_*.deb Depends)
# Only a module links SimGrid, so this shows that the modules were examined too.
[[ $depends == *libsimgrid* && $depends == *libmuparser* ]]
dpkg-deb --extract isocube_*.deb root
check_program root/usr/bin/isocube root/usr
test -f root/usr/include/isocube/isocube.hpp
