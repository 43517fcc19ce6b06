# shellcheck shell=bash
# What the scripts in this folder share.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # the scripts use it
build=$project/build

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the Debian or Ubuntu packages that are missing, saying so first.
need() {
  local package missing=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Make sure that you have the equivalents of: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] && return
  echo "Installing with apt-get$([ "$(id -u)" = 0 ] || echo ", through sudo"): ${missing[*]}" >&2
  if ! { as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; } >&2; then
    echo "That failed. Ask an administrator to install those packages, then run this again." >&2
    exit 2
  fi
}

packages_to_build=(g++ make cmake pkg-config libboost-dev libboost-program-options-dev libyaml-cpp-dev libfmt-dev
  nlohmann-json3-dev libre2-dev libarchive-dev libxml2-dev libseccomp-dev libpugixml-dev libdw-dev libelf-dev
  libutf8proc-dev nettle-dev libkainjow-mustache-dev libcctz-dev libcpp-httplib-dev libgit2-dev locales python3)

need_to_build() { need "${packages_to_build[@]}"; }

# The one that apt is set up with. Nothing on another system.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands it
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# The files as they are now, committed or not, less those that git ignores.
checkout_as_tar() {
  git -C "$project" ls-files -zco --exclude-standard | tar -C "$project" --null --ignore-failed-read -T - -c
}

# fetch_sources FOLDER PACKAGE...: unpacks this system's source package of each into FOLDER/PACKAGE.
fetch_sources() {
  local apt=$1/.apt name
  shift
  rm -rf "$apt"
  mkdir -p "$apt"/{lists/partial,sources}
  for name in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    [ ! -f "$name" ] || sed -E 's/^(Types: )?deb( |$)/\1deb-src\2/' "$name" >"$apt/sources/${name##*/}"
  done
  local options=(-qq -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$apt/sources" -o "Dir::State::lists=$apt/lists"
    -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${options[@]}" update
  for name in "$@"; do
    (cd "$apt" && apt-get "${options[@]}" source "$name" && mv "$name"-*/ "../$name") || return
  done
  rm -rf "$apt"
}

# conda_prefix FOLDER PACKAGE...
conda_prefix() {
  [ -d "$1" ] || micromamba create -q -y --override-channels -c conda-forge -p "$@"
}

# build_in FOLDER TARGET [CMAKE OPTION]...: shows the build's output only if it fails.
build_in() {
  local folder=$1 target=$2
  shift 2
  mkdir -p "$folder"
  [ -x "$folder/bin/grader" ] || echo "Building. The first time takes a few minutes." >&2
  if ! { { [ $# = 0 ] && [ -x "$folder/bin/grader" ] || cmake -S "$project" -B "$folder" "$@"; } &&
    cmake --build "$folder" --target "$target" -j "$(nproc)"; } >"$folder/build.log" 2>&1; then
    tail -n 60 "$folder/build.log" >&2
    exit 2
  fi
}

# Sets $scratch to a folder that is removed when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  chmod 755 "$scratch"
  trap 'rm -rf "$scratch"' EXIT
}

# Runs a command as an ordinary user, who is given the scratch folder as a home.
as_ordinary_user() {
  if [ "$(id -u)" = 0 ]; then
    chown -R nobody "$scratch"
    setpriv --reuid nobody --regid nogroup --clear-groups env -u XDG_CACHE_HOME HOME="$scratch" \
      PATH=/usr/local/bin:/usr/bin:/bin "$@"
  else
    HOME=$scratch "$@"
  fi
}
