#include "os/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

namespace grader {
namespace {

// How many more threads the outermost loop allows.
thread_local std::atomic<long>* free_places = nullptr;

bool take_one_of(std::atomic<long>& places) {
  for (long seen = places; seen > 0;) {
    if (places.compare_exchange_weak(seen, seen - 1)) return true;
  }
  return false;
}

}  // namespace

unsigned available_cores() {
  cpu_set_t cores;
  if (::sched_getaffinity(0, sizeof cores, &cores) != 0)
    return std::max(1U, std::thread::hardware_concurrency());
  return static_cast<unsigned>(CPU_COUNT(&cores));
}

void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
  if (jobs <= 1 || count <= 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  std::atomic<long> own_places = static_cast<long>(jobs) - 1;
  std::atomic<long>& places = free_places != nullptr ? *free_places : own_places;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  std::list<std::jthread> helpers;
  // Gives up the thread's place at the end.
  std::function<void()> drain;
  const auto call_for_help = [&] {
    const std::scoped_lock lock(mutex);
    if (next >= count || helpers.size() + 1 >= jobs || !take_one_of(places)) return;
    try {
      helpers.emplace_back(drain);
    } catch (const std::system_error&) {
      // Fewer threads do the same work, only more slowly.
      ++places;
    }
  };
  drain = [&] {
    auto* const outer = std::exchange(free_places, &places);
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        if (places > 0) call_for_help();
        work(index);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      next = count;
      if (!failure) failure = std::current_exception();
    }
    free_places = outer;
    ++places;
  };
  drain();
  // Once this lock is had, no helper can be added.
  std::unique_lock lock(mutex);
  auto all = std::move(helpers);
  lock.unlock();
  all.clear();
  --places;
  if (failure) std::rethrow_exception(failure);
}

std::unique_lock<std::mutex> wait_for(std::mutex& mutex) {
  std::unique_lock lock(mutex, std::try_to_lock);
  if (lock) return lock;
  if (free_places != nullptr) ++*free_places;
  lock.lock();
  if (free_places != nullptr) --*free_places;
  return lock;
}

}  // namespace grader
