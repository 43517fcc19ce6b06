#pragma once

#include "toolchain/test_events.hpp"

namespace grader {

// From JUnit XML or TAP. A test that is reported twice passes only if it does both times.
std::vector<TestEvent> events_of_report(const std::string& report);

}  // namespace grader
