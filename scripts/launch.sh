# shellcheck shell=bash
# Starts the tool for ./sonde and for the archive's bin/sonde, which have called find_java.

# Writes the class-data archive of a jar, or an empty file if that fails. Only a faster start depends on it, and a JVM
# passes over an archive that is not its own.
dump_classes() {
  local jar=$1 classes=$2 part=$2.$$
  {
    "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$part.list" -cp "$jar" dev.sonde.cli.Preload &&
      "$java" -Xshare:dump -XX:SharedClassListFile="$part.list" -XX:SharedArchiveFile="$part" -cp "$jar"
  } </dev/null >/dev/null 2>&1 || { rm -f "$part" && : >"$part"; }
  mv -f "$part" "$classes"
  rm -f "$part.list"
}

launch() {
  local jar=$1 classes=$2 options
  shift 2
  read -r -a options <<<"${SONDE_OPTS:-}"
  [[ ! -s $classes ]] || options=(-XX:SharedArchiveFile="$classes" '-Xlog:cds*=off' ${options[@]+"${options[@]}"})
  # While it records, Sonde's own optimising compiler would take a processor from the target.
  [[ ${1:-} != record && ${1:-} != diagnose && ${1:-} != perturbation ]] || options=(-XX:TieredStopAtLevel=1 ${options[@]+"${options[@]}"})
  # Asking a collector, or for help, is over before that compiler would pay.
  [[ ${1:-} != fleet && ${1:-} != -* ]] || options=(-XX:TieredStopAtLevel=1 ${options[@]+"${options[@]}"})
  # Mining is a batch job, and the default collector's barriers slow it down.
  [[ ${1:-} != mine || ${SONDE_OPTS:-} == *+Use*GC* ]] || options=(-XX:+UseParallelGC ${options[@]+"${options[@]}"})
  # Protobuf uses sun.misc.Unsafe, of which JDK 24 and later would warn on every run.
  exec "$java" -Dsun.misc.unsafe.memory.access=allow ${options[@]+"${options[@]}"} -jar "$jar" "$@"
}
