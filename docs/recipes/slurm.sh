#!/bin/sh
# Runs one shard of a study as a task of a Slurm array, which must count from 1.
#
#   sbatch --wait --array=1-64 slurm.sh SHARDS simulate|compare ARGUMENTS...
#   tilewright merge shards/*.json
#
# SHARDS is given apart from the array, so that one task can be run again with --array=17.
#SBATCH --job-name=tilewright
#SBATCH --cpus-per-task=4
#SBATCH --mem=1G
set -eu

shards=$1
shift
mkdir -p shards
tilewright "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --json --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  >"shards/$SLURM_ARRAY_TASK_ID.json"
