# shellcheck shell=bash
# Sourced by the other scripts: how the folder build/ of a source folder is set up.

# False after a first configure that failed, and for a build folder that was copied from elsewhere.
is_configured() {
  [[ -f $1/build/build.ninja || -f $1/build/Makefile ]] &&
    [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$1/build/CMakeCache.txt") -ef $1 ]]
}

# configure_afresh SOURCE [OPTION]...
configure_afresh() {
  rm -f "$1/build/"{build.ninja,Makefile,isocube}
  cmake --fresh -S "$1" -B "$1/build" -G Ninja --log-level=WARNING "${@:2}"
}
