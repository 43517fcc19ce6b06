# Copy this to .gitlab-ci.yml, and set GRADER_REPOSITORY to the URL of your copy of the grader's repository.
check:
  image: debian:12
  variables:
    SUITE: hilo
    CANDIDATE: hilo.cpp
  script:
    - apt-get update -qq && apt-get install -y -qq git
    - git clone --depth 1 "$GRADER_REPOSITORY" /tmp/grader
    - /tmp/grader/ci/grade "$SUITE" "$CANDIDATE" --report junit=grader-report.xml
  artifacts:
    when: always
    reports:
      junit: grader-report.xml
