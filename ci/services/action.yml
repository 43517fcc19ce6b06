name: grader check
description: Check a console program against a suite, with an annotation on each line to mend.
inputs:
  suite:
    description: A folder, a YAML file, or the name of a bundled suite.
    required: true
  candidate:
    description: The source file or folder to check.
    required: true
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
        JUNIT: ${{ inputs.junit }}
      run: '"$GITHUB_ACTION_PATH/../grade" "$SUITE" "$CANDIDATE" --format github --report "junit=$JUNIT"'
