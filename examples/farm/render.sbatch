#!/bin/bash
# Renders numbered frames as a Slurm job array. Each task renders an equal range of FRAMES, which is the duration
# times the frame rate. Submit it from a directory that all nodes share; resubmit it to render any failed frames.
#
#   sbatch --array=0-19 render.sbatch FRAMES SCENE --duration 60 --fps 30 ... -o dome_%04d.png
#
#SBATCH --job-name=welkin
#SBATCH --cpus-per-task=2
#SBATCH --mem=512M
#SBATCH --requeue
set -euo pipefail
frame_count=$1
shift

# Frame ranges are derived from the array's bounds, so --array must be one contiguous range.
task=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN))
first=$((task * frame_count / SLURM_ARRAY_TASK_COUNT))
last=$(((task + 1) * frame_count / SLURM_ARRAY_TASK_COUNT - 1))
((first <= last)) || exit 0

# One back end for all nodes, whether or not they have a GPU. A later --backend overrides it.
exec welkin render --backend cpu "$@" --frames "$first-$last" --threads "$SLURM_CPUS_PER_TASK" --resume
