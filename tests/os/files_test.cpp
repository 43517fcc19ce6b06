#include <atomic>
#include <thread>

#include "os/files.hpp"

#include <atomic>

#include "os/local_time.hpp"
#include "os/parallel.hpp"
#include "os/spool.hpp"
#include "os/system_error.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(OsFiles, AWriteThatFailsLeavesTheOldFileAndNoDraft) {
  const TempFolder folder;
  write_atomically(folder.path() / "a", "old");
  const auto half = [](const Sink& sink) {
    sink("new");
    fail("half way");
  };
  EXPECT_EQ(complaint_of([&] { write_atomically(folder.path() / "a", half); }), "half way");
  EXPECT_EQ(read_file(folder.path() / "a"), "old");
  EXPECT_EQ(list_folder(folder.path()).size(), 1);
  EXPECT_THAT(complaint_of([&] { read_file(folder.path() / "a", 2); }),
              HasSubstr("larger than the limit of 2 bytes"));
}

TEST(OsFiles, EachShortageHasItsOwnRemedy) {
  EXPECT_THAT(complaint_of([] { fail_system("write", EFBIG); }), HasSubstr("`ulimit -f`"));
  EXPECT_THAT(complaint_of([] { write_atomically("/dev/full", "x"); }), HasSubstr("free some disk space"));
}

TEST(OsThreads, ShareASpoolAndPassOnAFailure) {
  Spool spool;
  std::vector<Spool::Ticket> tickets(200);
  parallel_for(tickets.size(), 4, [&](std::size_t i) { tickets[i] = spool.put(std::to_string(i)); });
  for (std::size_t i = 0; i < tickets.size(); ++i) EXPECT_EQ(spool.get(tickets[i]), std::to_string(i));
  EXPECT_EQ(complaint_of([] {
              parallel_for(9, 4, [](std::size_t i) {
                if (i == 5) fail("five");
              });
            }),
            "five");
}

TEST(OsThreads, ALoopWithinALoopGetsTheThreadsThatAreLeft) {
  std::atomic<int> running = 0;
  std::atomic<bool> were_too_many = false;
  std::atomic<bool> was_helped = false;
  parallel_for(3, 2, [&](std::size_t outer) {
    const auto own = std::this_thread::get_id();
    parallel_for(outer == 0 ? 20'000 : 2, 2, [&](std::size_t) {
      if (++running > 2) were_too_many = true;
      if (outer == 0 && std::this_thread::get_id() != own) was_helped = true;
      if (!was_helped) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      --running;
    });
  });
  EXPECT_FALSE(were_too_many);
  EXPECT_TRUE(was_helped);
}

TEST(OsTime, KnowsWhichDatesThereAre) {
  EXPECT_EQ(
      from_local_time("2024-03-01 12:00:00").value_or(0) - from_local_time("2024-02-28 12:00:00").value_or(0),
      2 * 86'400);
  EXPECT_EQ(from_local_time("2025-02-29 12:00:00"), std::nullopt);
}

}  // namespace
}  // namespace grader::test
