#!/bin/sh
# Runs a study in shards with GNU parallel, and prints the merged JSON.
#
#   sh parallel.sh SHARDS simulate|compare ARGUMENTS...
#
# To use other machines, set PARALLEL="--sshloginfile hosts.txt --workdir .". Each needs tilewright,
# and the rules at the same path.
set -eu

shards=$1
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# A shard in which a rule failed exits with 1 but is whole, so it is for `merge` to judge them.
seq "$shards" |
  parallel --quote --results "$folder/{}.out" tilewright "$@" --threads 1 --json --shard "{}/$shards" \
    >/dev/null || true
tilewright merge "$folder"/*.out --json
