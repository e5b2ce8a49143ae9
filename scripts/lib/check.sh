# shellcheck shell=bash
# Sourced by the checks and the benchmarks, which run in an empty folder with WEFT_HOME set.
set -euo pipefail
# shellcheck source=scripts/lib/packages.sh
source "$WEFT_HOME/scripts/lib/packages.sh"
PATH=$WEFT_HOME:$PATH
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl=self,vader

# The rows of a query as CSV, with no header.
rows() { weft sql "$1" "$2" --format csv | tail -n +2; }

# expect CLAIM EXPECTED ACTUAL
expect() {
  if [[ -n $2 && $2 == "$3" ]]; then
    echo "ok: $1"
  else
    printf 'FAILED: %s\nexpected:\n%s\nactual:\n%s\n' "$1" "$2" "$3" >&2
    return 1
  fi
}

# Runs a command, and shows its output only if it fails.
quietly() { "$@" >quietly.log 2>&1 || { cat quietly.log >&2 && return 1; }; }

need_root() { ((EUID == 0)) || { echo "this check needs root, for namespaces" >&2 && exit 1; }; }

# The point-to-point matrix of the test program exchange.c, and of its translations.
expect_exchange() {
  expect "$1" "0,1,5,4000 1,2,5,4000 2,0,3,84 2,3,5,4000 3,0,5,4000 3,1,3,84" \
    "$(weft matrix "$2" --strict --kind p2p --format csv | tail -n +2 | xargs)"
}
