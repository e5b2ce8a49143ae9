# shellcheck shell=bash
# Starts Java for Weft, in a checkout and in a release alike.
# Its variables have a prefix, since a recorded job inherits any that the user has exported.

# A login node has hundreds of cores and as many users. Java sizes all its pools by this number.
weft_max_cores=8

# Java passes over a class archive that was made for other paths, or another order. So the jars are
# named through a descriptor of their folder, which is the same wherever Weft is unpacked, and sorted
# whatever the locale.
weft_find_jars() {
  local LC_ALL=C IFS=: jars
  exec 173<"$1"
  jars=(/proc/self/fd/173/*.jar)
  weft_jars="${jars[*]}"
}

# weft_exec JAVA HOME LIB [JAVA_OPTION...] CLASS [ARGUMENT...]
# LIB holds the jars and their native libraries, so that no code runs from the temporary folder.
weft_exec() {
  local weft_terminal=false weft_options weft_cores=()
  if [[ $2 == *:* ]]; then
    echo "weft: cannot run from $2, since Java splits its paths at colons; move Weft" >&2
    exit 1
  fi
  weft_find_jars "$3"
  # Java takes the encoding of file names and arguments from the locale.
  if [[ $(locale charmap 2>/dev/null) != UTF-8 ]]; then
    export WEFT_USER_LC_ALL=${LC_ALL:-} LC_ALL=C.UTF-8
  fi
  [[ -t 1 ]] && weft_terminal=true
  if (($(OMP_NUM_THREADS='' OMP_THREAD_LIMIT='' nproc) > weft_max_cores)); then
    weft_cores=(-XX:ActiveProcessorCount="$weft_max_cores")
  fi
  read -ra weft_options <<<"${WEFT_JAVA_OPTS:-}"
  # Leaves SIGUSR2 to the job.
  export _JAVA_SR_SIGNUM=60
  exec "$1" -Xms320m -Xmx640m -Xmn48m -XX:CompressedClassSpaceSize=128m "${weft_cores[@]}" \
    -XX:+UseSerialGC -XX:-UsePerfData -XX:-MaxFDLimit -Xlog:disable -XX:+DisplayVMOutputToStderr \
    --enable-native-access=ALL-UNNAMED -DZstdNativePath="$3/libzstd-jni.so" \
    -Djava.io.tmpdir="${TMPDIR:-/tmp}" -Dweft.home="$2" -Dweft.terminal="$weft_terminal" \
    "${weft_options[@]}" -cp "$weft_jars" "${@:4}"
}

# weft_main JAVA HOME LIB [ARGUMENT...]
weft_main() {
  if [[ ${*:4} == --help && -t 1 && -z ${NO_COLOR:-} && ${TERM:-} != dumb && -e $3/help-colour.txt ]]; then
    exec cat "$3/help-colour.txt"
  fi
  if [[ ${*:4} == --@(help|version) && -e $3/${4#--}.txt ]]; then
    exec cat "$3/${4#--}.txt"
  fi
  # Java passes over an archive that is missing, or that another version of it wrote.
  weft_exec "${@:1:3}" -XX:SharedArchiveFile="$3/classes.jsa" weft.cli.Main "${@:4}"
}

# weft_rehearse JAVA HOME LIB
# Writes into LIB what shortens later starts: an archive of classes, and Weft's help and version.
weft_rehearse() {
  (WEFT_JAVA_OPTS='' weft_exec "$@" -XX:ArchiveClassesAtExit="$3/classes.new" weft.cli.Rehearsal "$3") &&
    mv "$3/classes.new" "$3/classes.jsa"
}
