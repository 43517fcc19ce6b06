#!/bin/bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
packages=(g++)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi
sh "$(dirname "$0")/grader/bin/grader" --version
