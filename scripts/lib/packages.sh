# shellcheck shell=bash
# Sourced by scripts that need packages from Debian or conda-forge.

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing, and says which.
need_packages() {
  local missing=() package
  if ! command -v dpkg-query >/dev/null; then
    echo "this is not Debian or Ubuntu, so install the equivalents yourself: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "installing with apt-get: ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# unpack_package NAME FOLDER: for a server, whose installation would start a service.
unpack_package() {
  [[ ! -d $2 ]] || return 0
  if ! command -v dpkg-deb >/dev/null; then
    echo "this is not Debian or Ubuntu, so install the equivalent yourself: $1" >&2
    return
  fi
  echo "unpacking into $2, from apt-get: $1" >&2
  rm -rf "$2.new"
  mkdir -p "$2.new"
  as_root apt-get update -qq
  (cd "$2.new" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$1" && dpkg-deb -x ./*.deb . && rm ./*.deb)
  mv "$2.new" "$2"
}

# conda_install FOLDER [OPTION...] PACKAGE...: from conda-forge, unless FOLDER has them already.
conda_install() {
  [[ $(cat "$1/.requested" 2>/dev/null) != "${*:2}" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "install micromamba and put it on the PATH; this needs from conda-forge: ${*:2}" >&2
    return 1
  fi
  echo "installing from conda-forge, into $1: ${*:2}" >&2
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$(readlink -m "$1")" --override-channels \
    --channel conda-forge "${@:2}" >&2
  echo "${*:2}" >"$1/.requested"
}
