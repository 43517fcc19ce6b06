name: grader check
description: Check a console program against a suite, with an annotation on each line to mend.
inputs:
  suite:
    description: A folder, a YAML file, or the name of a bundled suite.
    required: true
  candidate:
    description: The source file or folder to check.
    required: true
  folder:
    description: Where the student's repository is checked out. The other paths are relative to it.
    default: .
  junit:
    description: Where to write a JUnit report.
    default: grader-report.xml
runs:
  using: composite
  steps:
    - name: Check
      shell: bash
      env:
        SUITE: ${{ inputs.suite }}
        CANDIDATE: ${{ inputs.candidate }}
        FOLDER: ${{ inputs.folder }}
        JUNIT: ${{ inputs.junit }}
      run: |
        cd "${FOLDER:-.}"
        "$GITHUB_ACTION_PATH/../grade" "$SUITE" "$CANDIDATE" --format github --report "junit=$JUNIT"
