# shellcheck shell=bash
# What the checks have in common. Source it from the root of the checkout.

# The vendor's pages and Flink's parser, which may not be committed.
shared=$(realpath --canonicalize-missing "${SHARED:-../shared}")

# need COMMAND PACKAGE...: installs the packages unless the command is there.
need() {
  command -v "$1" >/dev/null && return
  local root=()
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${@:2}" >/dev/null
}

# Ends the check where that folder is missing, with the status by which .ci/run knows a skipped one.
readonly SKIPPED=77
need_shared() {
  [ -d "$shared" ] && return
  echo "skipped from here on: $shared is missing"
  exit "$SKIPPED"
}

# flink_parse FILE...: what Flink's own parser reads, as one line of JSON for each statement.
flink_parse() {
  need javac openjdk-17-jdk-headless
  need unzip unzip
  bash "$shared/flink-oracle/run.sh" parse "$@"
}

# Sets $scratch to a folder that is removed when the check ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# copy_checkout FOLDER: makes a git repository of the files as they are now.
copy_checkout() {
  mkdir "$1"
  git ls-files -z --cached --others --exclude-standard |
    tar --null --ignore-failed-read -T - -c | tar -x -C "$1"
  git -C "$1" init --quiet
  git -C "$1" add --all
  git -C "$1" -c user.name=ci -c user.email=ci@example.com commit --quiet --message snapshot
}

# Prints the path of the executable named, as `cargo test --workspace` builds it.
built() {
  cargo build --quiet --workspace --all-targets --message-format json |
    jq --raw-output --arg name "$1" \
      'select(.target.name == $name and .executable and (.profile.test | not)) | .executable'
}
