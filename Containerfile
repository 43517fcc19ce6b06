# The grader, built once, with the compilers of its four languages. ci/test-systems runs each RUN line on Debian 13.
#   docker build -f Containerfile -t grader .
#   docker run --rm -it -v "$PWD:/task" grader check hilo hilo.cpp
FROM debian:13
WORKDIR /src
COPY . .
RUN ci/grade hilo reference/hilo.cpp
RUN DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends default-jdk-headless
# Where the host has no Landlock, programs run as other users, who must not read the answers.
RUN cmake --install build >/dev/null && chmod o-rwx /src /usr/local/share/grader && grader doctor hilo
WORKDIR /task
ENTRYPOINT ["grader"]
