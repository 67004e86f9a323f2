#!/bin/sh
# Moves the kit that holds this script to $home, with a Node and the libraries that it needs.
# Each part is put in place by one rename, so an install that was cut short, or two at once, do no harm.
set -eu
kit=$(cd "$(dirname "$0")" && pwd)
trap 'rm -rf "$kit"' EXIT
own_node=$PWD/.rulepf/node-$node_version

say() { echo "rulepf: $*"; }
fail() { echo "$*" >&2; exit 1; }
place() { [ -e "$2/${1##*/}" ] || mv "$1" "$2/" || [ -e "$2/${1##*/}" ]; }

# A Node suits if rulepf runs on it and it writes cache entries in the sender's format.
suits() {
  "$1" -e '
    const [major, minor] = process.versions.node.split(".").map(Number);
    const format = require("v8").serialize(null)[1];
    process.exit(major * 1000 + minor >= 20019 && format === Number(process.argv[1]) ? 0 : 1);
  ' "$cache_format" >/dev/null 2>&1
}

download() {
  if command -v curl >/dev/null; then curl -fsSL -o "$2" "$1"; else wget -q -O "$2" "$1"; fi ||
    fail "Could not download $1. Put Node 20.19 or later, with npm, on this machine's PATH and try again."
}

install_node() {
  say "Installing Node $node_version, since this machine has none that suits"
  name=node-$node_version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  download "$node_mirror/$node_version/SHASUMS256.txt" "$kit/sums"
  download "$node_mirror/$node_version/$name.tar.gz" "$kit/node.tar.gz"
  sum=$({ sha256sum || shasum -a 256; } <"$kit/node.tar.gz" 2>/dev/null | cut -d ' ' -f 1)
  grep -qxF "$sum  $name.tar.gz" "$kit/sums" || fail "The Node that was downloaded does not match its checksum."
  tar -xzof "$kit/node.tar.gz" -C "$kit"
  suits "$kit/$name/bin/node" || fail "Node $node_version does not run on this machine. Put one that does on its PATH."
  mv "$kit/$name" "$kit/node-$node_version"
  place "$kit/node-$node_version" .rulepf
}

install_packages() {
  (cd "$kit/$1" && npm install --omit=dev --prefer-offline --no-audit --no-fund --loglevel=error "$2" >&2) &&
    place "$kit/$1/node_modules" "$3"
}

if ! { suits node && command -v npm >/dev/null; }; then
  [ -d "$own_node" ] || install_node
  PATH=$own_node/bin:$PATH
fi

libraries=${home%/*}
mkdir -p "$libraries"
if [ ! -d "$libraries/node_modules" ]; then
  say "Installing rulepf's libraries (only this once)"
  install_packages libraries --ignore-scripts "$libraries" ||
    fail "npm could not install rulepf's libraries. This machine must be able to reach an npm registry."
fi

mv "$kit/build" "$kit/${home##*/}"
place "$kit/${home##*/}" "$libraries"
ln -sf "$(command -v node)" "$home/node"

if [ ! -d "$home/node_modules" ] && [ "$backend" != wasm ]; then
  if [ "$backend" != auto ] || command -v nvidia-smi >/dev/null; then
    say "Installing a GPU back end"
    install_packages backend --legacy-peer-deps "$home" || say "The back end could not be installed"
  fi
fi
