# shellcheck shell=bash
# Finds or installs what ./check --all needs, and names it to the tests in these variables, which a user may set instead:
#   SONDE_JDK17, SONDE_JDK21, SONDE_JDK25  the homes of the JDKs on which the agent is tested
#   SONDE_GO                               a go command, whose pprof reads exports
#   SONDE_TRINO                            the home of Trino 434
#   SONDE_POSTGRES                         the folder of initdb, of PostgreSQL 15 or later
# ./check defines fail and has called find_java.

# Takes what could not be set up, and the remedy.
missing() {
  [[ ${CI:-} != true ]] || fail "$1 could not be set up, and CI may skip nothing. $2"
  echo "check: $1 could not be set up, so the checks that need it are skipped. $2" >&2
}

cache=${XDG_CACHE_HOME:-${HOME:-$PWD/target}/.cache}/sonde

is_jdk() {
  [[ -x $2/bin/javac && $(java_version "$2/bin/java") == "$1" ]]
}

installed_jdk() {
  local home
  for home in "${JAVA_HOME:-}" "$(dirname "$(readlink -f "$java")")/.." /usr/lib/jvm/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "$cache/jdk$1/lib/jvm"; do
    if [[ -n $home ]] && is_jdk "$1" "$home"; then
      (cd -P "$home" && pwd)
      return
    fi
  done
  return 1
}

install_jdk() {
  command -v micromamba >/dev/null || return 1
  echo "check: Installing JDK $1 from conda-forge into $cache/jdk$1." >&2
  micromamba create -q -y -p "$cache/jdk$1" --override-channels -c conda-forge "openjdk=$1" >&2 && installed_jdk "$1"
}

for version in 17 21 25; do
  name=SONDE_JDK$version
  if [[ -n ${!name:-} ]]; then
    is_jdk "$version" "${!name}" || fail "$name is ${!name}, which is not the home of a JDK $version. Correct or unset it."
  elif home=$(installed_jdk "$version" || install_jdk "$version"); then
    export "$name=$home"
  else
    unset "$name"
    missing "JDK $version" "Set $name to the home of one."
  fi
done

# Later versions compile pprof on first use, which takes a minute.
install_go() {
  command -v micromamba >/dev/null || return 1
  echo "check: Installing Go from conda-forge into $cache/go." >&2
  micromamba create -q -y -p "$cache/go" --override-channels -c conda-forge go-nocgo=1.24 >&2 && command -v "$cache/go/bin/go"
}

if [[ -n ${SONDE_GO:-} ]]; then
  [[ -f $SONDE_GO && -x $SONDE_GO ]] || fail "SONDE_GO is $SONDE_GO, which is not a program. Correct or unset it."
elif go=$(command -v "$cache/go/bin/go" || command -v go || install_go); then
  export SONDE_GO=$go
else
  missing Go "Set SONDE_GO to a go command."
fi

install_trino() {
  command -v micromamba >/dev/null || return 1
  echo "check: Installing Trino from conda-forge into $cache/trino." >&2
  micromamba create -q -y -p "$cache/trino" --override-channels -c conda-forge trino-server=434 >&2
}

if [[ -n ${SONDE_TRINO:-} ]]; then
  [[ -d $SONDE_TRINO/plugin/hive ]] || fail "SONDE_TRINO is $SONDE_TRINO, which is not the home of a Trino server. Correct or unset it."
elif [[ -d $cache/trino/opt/trino-server/plugin/hive ]] || install_trino; then
  export SONDE_TRINO=$cache/trino/opt/trino-server
else
  missing Trino "Install micromamba, or set SONDE_TRINO to the home of Trino 434."
fi

installed_postgres() {
  local initdb
  for initdb in /usr/lib/postgresql/*/bin/initdb "$cache/postgres/bin/initdb" "$(command -v initdb)"; do
    [[ ! -x $initdb ]] || { dirname "$initdb" && return; }
  done
  return 1
}

# PostgreSQL refuses to run as root, and another user cannot read root's cache.
install_postgres() {
  if [[ $EUID == 0 ]] && command -v apt-get >/dev/null; then
    echo "check: Installing Debian's postgresql." >&2
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql; } >/dev/null
  else
    command -v micromamba >/dev/null || return 1
    echo "check: Installing PostgreSQL from conda-forge into $cache/postgres." >&2
    micromamba create -q -y -p "$cache/postgres" --override-channels -c conda-forge postgresql >&2
  fi && installed_postgres
}

if [[ -n ${SONDE_POSTGRES:-} ]]; then
  [[ -x $SONDE_POSTGRES/initdb ]] || fail "SONDE_POSTGRES is $SONDE_POSTGRES, which holds no initdb. Correct or unset it."
elif postgres=$(installed_postgres || install_postgres); then
  export SONDE_POSTGRES=$postgres
else
  missing PostgreSQL "Set SONDE_POSTGRES to the folder of its initdb."
fi

install_chromium() {
  [[ $EUID == 0 ]] && command -v apt-get >/dev/null || return 1
  echo "check: Installing Debian's chromium and chromium-driver." >&2
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium chromium-driver; } >/dev/null
}

command -v chromedriver >/dev/null || install_chromium || missing Chromium "Put chromium and chromedriver on the PATH."
