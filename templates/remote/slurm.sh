#!/bin/sh
# One element of an array that rulepf submitted. Its arguments are Node, the worker, the runs folder and the desks.
desk=$4/$SLURM_ARRAY_TASK_ID
exec "$1" "$2" "$3" "$desk" >>"$desk/log" 2>&1
