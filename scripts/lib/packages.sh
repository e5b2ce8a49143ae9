# shellcheck shell=bash
# Sourced by scripts that need Debian packages.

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
