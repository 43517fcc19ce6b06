#include <iostream>

#include "cli/cli.hpp"
#include "cli/guarded_stream.hpp"

int main(int argc, char** argv) {
  grader::GuardedStream out(std::cout);
  grader::GuardedStream errors(std::cerr);
  return grader::run_cli({argv + 1, argv + argc}, std::cout, std::cerr);
}
