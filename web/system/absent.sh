#!/bin/sh
# absent.sh NM ARCHIVE...: lists the functions that a program can link with on this system, or that the archives call, and
# that the archives lack.
set -eu
nm=$1
shift
"$nm" --defined-only -j "$@" >present.txt
{
  "$nm" -u -j "$@"
  for library in libc.so.6 libm.so.6 libstdc++.so; do
    "$nm" -D --defined-only "$(g++ -print-file-name=$library)" | sed -n 's/^[0-9a-f]* [TWi] \([^@]*\).*/\1/p'
  done
} | grep -vxFf present.txt | sort -u
