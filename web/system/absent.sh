#!/bin/sh
# absent.sh NM ARCHIVE...: lists the functions that a program can link with on this system, or that the archives call, and
# that the archives lack.
set -eu
nm=$1
shift
"$nm" --defined-only -j "$@" >present.txt
{
  # A missing table of a class must stop the link, or it would be taken to lie at address 0.
  "$nm" -u -j "$@" | grep -v '^_ZT'
  for library in libc.so.6 libm.so.6 libstdc++.so; do
    "$nm" -D --defined-only "$(g++ -print-file-name=$library)" | sed -n 's/^[0-9a-f]* [TWi] \([^@]*\).*/\1/p'
  done
} | grep -vxFf present.txt | sort -u
