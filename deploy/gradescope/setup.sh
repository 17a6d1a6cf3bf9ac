#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

mkdir -p pegboard
tar -xzf pegboard-*.tar.gz -C pegboard --strip-components=1
pegboard/pegboard check exercises
