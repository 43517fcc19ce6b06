# Copy this to .github/workflows/ in a student's repository, and name your copy of the grader's repository.
name: Check
on: [push]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      # Side by side, so that no file of the grader's is among the student's.
      - uses: actions/checkout@v4
        with:
          path: work
      - uses: actions/checkout@v4
        with:
          repository: your-course/grader
          path: grader
      - uses: ./grader/ci/services
        with:
          folder: work
          suite: hilo
          candidate: hilo.cpp
