# shellcheck shell=bash
# Sourced by the parts of the check, which get SITE, a folder, and GUEST, a user whose home is in it.
# shellcheck source=scripts/lib/check.sh
source "$WEFT_HOME/scripts/lib/check.sh"
cd "$SITE/home" || exit

# as_guest [NAME=VALUE...] COMMAND...
as_guest() {
  setpriv --reuid "$GUEST" --regid "$GUEST" --clear-groups --reset-env \
    env PATH="$SITE/bin:/usr/bin:/bin" TMPDIR="${GUEST_TMP:-/tmp}" OMPI_MCA_btl=self,vader \
    OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_oob_tcp_if_include=lo "$@"
}

# record_and_report NAME, with the function weft.
record_and_report() {
  quietly weft record -o "$1.weft" -- mpirun.openmpi -n 4 "$SITE/exchange"
  expect_exchange "the $1 records an MPI job" "$1.weft"
  quietly weft report "$1.weft" -o "$1.html"
  expect "and reports it, as the user" "$GUEST" "$(grep -l MPI_Send "$1.html" | xargs stat -c %U)"
}
