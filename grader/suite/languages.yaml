# How each language is built and run. A suite changes or adds to these under `languages:`.
c++:
  extensions: [.cpp, .cc, .cxx, .c++]
  headers: [.h, .hpp, .hh, .hxx, .inl, .inc, .tpp]
  compiler: g++
  flags: [-std=gnu++17]
  warnings: [-Wall, -Wno-builtin-declaration-mismatch]  # a global `round` is no fault elsewhere
  own-random: [getrandom, getentropy, arc4random, arc4random_uniform, /dev/urandom, /dev/random, __rdtsc]
c:
  extensions: [.c]
  headers: [.h, .inc]
  compiler: gcc
  flags: [-std=gnu17, -lm]
  warnings: [-Wall]
  own-random: [getrandom, getentropy, arc4random, arc4random_uniform, /dev/urandom, /dev/random, __rdtsc]
python:
  extensions: [.py]
  build: [python3, -I, -S, -m, py_compile, "{sources}"]
  run: [python3, "{folder}/{main}"]
  line-comment: "#"
  main-marker: __main__
  own-random: [random, secrets, urandom]
java:
  extensions: [.java]
  build: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx512m, -encoding, UTF-8,
          -proc:none, -Xlint:all, -d, ., "{sources}"]
  run: [java, -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xms16m, -Xss8m, -Dfile.encoding=UTF-8,
        -Djava.io.tmpdir=., -cp, "{folder}", "{class}"]
  main-marker: void main
  terminal-marker: System.console
  own-random: [random, Random, ThreadLocalRandom, SecureRandom]
  reserves-memory: true
