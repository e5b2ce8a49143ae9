# shellcheck shell=bash
# trial CLASS ARGUMENT... compiles a class of weft.trial, among the test sources, and runs it.
set -euo pipefail
trial() {
  local home bin=${JAVA_HOME:+$JAVA_HOME/bin/}
  home=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../..")
  "$home/weft" --version >/dev/null
  classes=$(mktemp -d)
  trap 'rm -rf "$classes"' EXIT
  "${bin}javac" -proc:none -cp "$home/.build/lib/*" -sourcepath "$home/core/src/test/java" \
    -d "$classes" "$home/core/src/test/java/weft/trial/$1.java"
  "${bin}java" -Xmx1g -XX:+UseSerialGC -cp "$classes:$home/.build/lib/*" "weft.trial.$1" "${@:2}"
}
