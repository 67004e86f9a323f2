#!/bin/sh
# Runs the specs in study/ and writes their run folders to runs/, beside this script.
# It installs what it needs, and goes on from where an earlier attempt got to.
# Further arguments go to rulepf run, as in: sh run.sh --threads 16
set -eu
umask 077
cd "$(dirname "$0")"

sh -c "$unpack_kit" <rulepf.tar.gz
exec "$home/node" "$home/dist/cli/main.js" run study/rulepf-*.yaml --runs-dir runs --backend "$backend" "$@"
