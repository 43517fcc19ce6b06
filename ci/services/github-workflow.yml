# Copy this to .github/workflows/ in a student's repository, and name your copy of the grader's repository.
name: Check
on: [push]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: your-course/grader
          path: grader
      - uses: ./grader/ci/services
        with:
          suite: hilo
          candidate: hilo.cpp
