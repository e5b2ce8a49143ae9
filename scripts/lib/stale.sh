# shellcheck shell=bash
# Sourced by the build scripts.

# Whether the stamp, $1, is missing or older than anything in the other arguments.
is_stale() {
  [[ ! -e $1 || -n $(find "${@:2}" -newer "$1" -print -quit 2>/dev/null) ]]
}
