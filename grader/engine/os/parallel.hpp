#pragma once

#include <cstddef>
#include <functional>
#include <mutex>

namespace grader {

unsigned available_cores();

// Calls work(0) ... work(count - 1) on up to `jobs` threads. The first exception stops it and is rethrown.
// A loop within a loop gets only the threads that the outer one has no more use for.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

// While it waits for the lock, another loop may use this thread's place.
std::unique_lock<std::mutex> wait_for(std::mutex& mutex);

}  // namespace grader
