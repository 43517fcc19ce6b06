#!/bin/bash
# Gradescope runs this once, when it builds the image. For each line of toolchain.txt it gets that release, or
# the next newer that the image's packages have. Then the grader says whether the image will do.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# run_autograder has this first on its PATH. Programs may run as users to whom our own folder is closed.
tools=/opt/grader-tools
export PATH=$tools:$PATH
manager=$(command -v apt-get || command -v dnf || command -v microdnf || command -v yum || true)

# install APT-NAME RPM-NAME
install() {
  case $manager in
    "") false ;;
    *apt-get)
      [ -n "${is_updated:-}" ] || "$manager" update -qq || true
      is_updated=yes
      DEBIAN_FRONTEND=noninteractive "$manager" install -y -qq --no-install-recommends "$1"
      ;;
    *) "$manager" install -y "$2" ;;
  esac </dev/null
}

# has COMMAND RELEASE: whether the one on the PATH is that release, or a later one.
has() {
  local version
  case $1 in
    g++) version=$(g++ -dumpfullversion) ;;
    python3) version=$(python3 -V | cut -d ' ' -f 2) ;;
    javac) version=$(javac -J-fullversion 2>&1 | grep -oP 'version "\K[\d.]+') ;;
  esac 2>/dev/null || return 1
  [ -n "$version" ] && printf '%s\n' "$2" "$version" | sort -CV
}

# choose COMMAND FILE...: the first of the files that exists.
choose() {
  local file
  for file in "${@:2}"; do
    [ -x "$file" ] && mkdir -p "$tools" && ln -sf "$file" "$tools/$1" && hash -r && return
  done
  return 1
}

# Each of these tries one release.
try_gcc() {
  install "g++-$1" "gcc-toolset-$1-gcc-c++" &&
    choose g++ "/usr/bin/g++-$1" "/opt/rh/gcc-toolset-$1/root/usr/bin/g++" &&
    choose gcc "/usr/bin/gcc-$1" "/opt/rh/gcc-toolset-$1/root/usr/bin/gcc"
}
try_python() { install "python3.$1" "python3.$1" && choose python3 "/usr/bin/python3.$1"; }
try_java() {
  install "openjdk-$1-jdk-headless" "java-$1-openjdk-devel" && choose javac /usr/lib/jvm/java-"$1"-openjdk*/bin/javac
}

# get COMMAND RELEASE TRY APT-NAME RPM-NAME, where the names are those of the image's usual release.
get() {
  local number
  has "$1" "$2" && return
  for number in $([ "$2" = 0 ] || seq "${2#3.}" "$((${2#3.} + 8))"); do
    "$3" "$number" 2>/dev/null && return
  done
  command -v "$1" >/dev/null || install "$4" "$5" || echo "$1 could not be installed." >&2
}

# The launcher may have to build the shim again.
command -v g++ >/dev/null || install g++ gcc-c++ || true
while read -r language release _; do
  case $language:$release in
    *:clang) command -v clang >/dev/null || install clang clang || true ;;
    c:* | c++:*) get g++ "$release" try_gcc g++ gcc-c++ ;;
    python:*) get python3 "$release" try_python python3 python3 ;;
    java:*) get javac "$release" try_java default-jdk-headless java-devel ;;
    module:*) python3 -c "import $release" 2>/dev/null || install "python3-${release%%.*}" "python3-${release%%.*}" || true ;;
  esac
done <"$here/toolchain.txt"

chmod go-rwx "$here"
if ! GRADER_CACHE=off sh "$here/grader/bin/grader" doctor "$here/suite" -j 1; then
  cat >&2 <<END
This image cannot grade the suite as your machine did, for the reason above. It was proved with:
$(grep -v '^#' "$here/toolchain.txt" | cut -d ' ' -f 1,3-)
Choose a newer base image. Or, if an older release will do, name it under \`requires\` in the suite and export again.
END
  exit 1
fi
