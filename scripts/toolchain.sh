# shellcheck shell=bash
# Finds Java and Maven for the launchers and ./check, which define fail.

# Prints the feature version of a java executable, or nothing. The release file saves starting a JVM.
java_version() {
  local release text pattern='(JAVA_VERSION=|version )"([0-9]+)'
  [[ -x $1 ]] || return 0
  release=$(dirname "$(readlink -f "$1" 2>/dev/null || echo "$1")")/../release
  if [[ -f $release ]]; then text=$(<"$release"); else text=$("$1" -version 2>&1 || true); fi
  if [[ $text =~ $pattern ]]; then echo "${BASH_REMATCH[2]}"; fi
}

# Sets java to the executable of JAVA_HOME, or else of the PATH.
find_java() {
  local version
  if [[ -n ${JAVA_HOME:-} ]]; then
    java=$JAVA_HOME/bin/java
    [[ -x $java ]] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java. Point it at a JDK 17 or later, or unset it."
  else
    java=$(command -v java) || fail "There is no java on the PATH. Install a JDK 17 or later, or set JAVA_HOME."
  fi
  version=$(java_version "$java")
  ((${version:-0} >= 17)) || fail "$java is not Java 17 or later. Install a newer JDK, or set JAVA_HOME to one."
}

require_build_tools() {
  command -v mvn >/dev/null || fail "Building needs Maven, and there is no mvn on the PATH. Install Maven 3.8 or later."
  [[ $("$java" --list-modules 2>/dev/null) == *jdk.compiler* ]] ||
    fail "$java has no compiler. Install a full JDK 17 or later, or set JAVA_HOME to one."
}
