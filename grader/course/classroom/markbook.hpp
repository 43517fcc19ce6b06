#pragma once

#include <mutex>
#include <set>

#include "os/spool.hpp"
#include "report/class_reports.hpp"
#include "report/student.hpp"
#include "store/results_folder.hpp"

namespace grader {

// adjustments.csv, once it has been checked against a class.
struct Adjustments {
  std::vector<Adjustment> rows;
  std::string bytes;
};

struct MarkedClass {
  // With no roster.
  ClassResults results;
  std::vector<MarkedStudent> students;
  std::map<std::string, DecidedFor> decided_for;
};

// A class's write-ups, which any set of decisions turns into marks without reading or running anything. The
// long parts wait on disk.
class Markbook {
 public:
  explicit Markbook(Manifest manifest);

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }
  // The students of the manifest's own shard.
  [[nodiscard]] const std::vector<Handin>& handins() const { return handins_; }

  // From any thread.
  void add(const Handin& handin, std::size_t attempt, Writeup writeup);
  void add(const Tool& tool);
  // Adds the rest from the folder. It must come before any of those below.
  void complete(const ResultsFolder& folder, unsigned jobs);

  // `earlier` is what was last published, if anything was.
  [[nodiscard]] Adjustments checked(std::string_view bytes, const std::string& file,
                                    const Manifest* earlier) const;
  [[nodiscard]] MarkedClass marked(const Adjustments& adjustments, const Manifest* earlier) const;
  // Nothing for a student who has no mark.
  [[nodiscard]] std::vector<std::optional<double>> scores(const Adjustments& adjustments) const;
  // Less which decisions are stale.
  [[nodiscard]] MarkedStudent marked_alone(std::size_t student, const Ledger& ledger) const;

  [[nodiscard]] Writeup writeup(std::size_t student, std::size_t attempt) const;
  [[nodiscard]] std::set<std::string> mistakes_known(const Manifest* earlier) const;

 private:
  // A write-up, less the long parts that the tickets are for.
  struct Entry : Writeup {
    Spool::Ticket listing_text;
    std::vector<Spool::Ticket> long_writings;
    Spool::Ticket summaries;
  };

  [[nodiscard]] const Entry& entry(std::size_t student, std::size_t attempt) const;
  [[nodiscard]] Listing listing_in(const Entry& kept) const;
  [[nodiscard]] StudentMark mark_of(std::size_t student, const Ledger& ledger) const;
  [[nodiscard]] const Resemblances& likeness_for(const std::vector<std::size_t>& attempts) const;

  Manifest manifest_;
  std::vector<Handin> handins_;
  OlderPrograms older_;
  unsigned jobs_ = 1;
  Spool spool_;
  mutable std::mutex mutex_;
  // By slot.
  std::map<std::string, Entry> entries_;
  // By the attempts that count.
  mutable std::map<std::vector<std::size_t>, Resemblances> likenesses_;
};

std::vector<Handin> handins_in(const Manifest& manifest);
Strings case_names(const Manifest& manifest);

}  // namespace grader
