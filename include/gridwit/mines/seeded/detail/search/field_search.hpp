// Shares the search for a position's seeds among threads, and gathers what they find.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/detail/watch.hpp>
#include <gridwit/mines/seeded/detail/search/search_plan.hpp>
#include <gridwit/mines/seeded/detail/search/seed_scan.hpp>
#include <gridwit/mines/seeded/detail/search/solution_collector.hpp>
#include <gridwit/mines/seeded/detail/search/view_constraints.hpp>
#include <gridwit/mines/seeded/detail/search/window_scan.hpp>
#include <gridwit/mines/seeded/fields.hpp>
#include <gridwit/mines/seeded/found_seeds.hpp>
#include <gridwit/mines/seeded/search_options.hpp>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace gridwit::mines::detail {

inline const View& checked_view(const View& view, const SeededFields& fields) {
  check_same_size(view.size(), fields.size());
  if (view.mines() && *view.mines() != fields.mines()) {
    throw InputError("the position has " + std::to_string(*view.mines()) +
                     " mines, but the fields have " + std::to_string(fields.mines()));
  }
  return view;
}

/// Threads take parts in order and finish what they take. So the parts that are done have no gaps,
/// and the first `max_solutions` are the same for any number of threads.
class FieldSearch {
 public:
  FieldSearch(const SeededFields& fields, const View& view, const SeedSearchOptions& options)
      : placer_(&placer_of(fields)),
        options_(&options),
        constraints_(checked_view(view, fields)),
        plan_(*placer_, constraints_, options.seeds),
        total_(plan_.states()),
        watch_(options.limits, options.on_progress, total_) {}

  FoundSeeds run() {
    gridwit::detail::run_in_parallel(options_->threads, [this](int /*thread*/) {
      if (plan_.method() == SearchMethod::windows) {
        scan_parts(WindowScan(*placer_, constraints_));
      } else {
        scan_parts(SeedScan(*placer_, constraints_));
      }
    });
    return result();
  }

 private:
  struct Part {
    Segment segment;
    std::uint64_t number = 0;
  };

  template <class Scan>
  void scan_parts(Scan scan) {
    watch_.advance(0);
    while (const std::optional<Part> part = take_part()) {
      SolutionCollector collector(placer_->generator(), options_->seeds, options_->max_solutions,
                                  watch_);
      scan.scan(part->segment, collector);
      merge(*part, collector);
      watch_.advance(collector.finished() ? 0 : part->segment.length);
    }
  }

  std::optional<Part> take_part() {
    const std::lock_guard lock(mutex_);
    const bool go_on = !watch_.stopped() && solution_count_ <= options_->max_solutions;
    const std::optional<Segment> segment = go_on ? plan_.next_part() : std::nullopt;
    return segment ? std::optional(Part{*segment, parts_taken_++}) : std::nullopt;
  }

  void merge(const Part& part, const SolutionCollector& collector) {
    if (!collector.solutions().empty()) {
      const std::lock_guard lock(mutex_);
      solution_count_ += collector.solutions().size();
      by_part_[part.number] = collector.solutions();
    }
  }

  [[nodiscard]] FoundSeeds result() const {
    FoundSeeds found{.solutions = {}, .method = plan_.method()};
    for (const auto& [number, solutions] : by_part_) {
      found.solutions.insert(found.solutions.end(), solutions.begin(), solutions.end());
    }
    if (solution_count_ > options_->max_solutions) {
      found.solutions.resize(options_->max_solutions);
      found.coverage = lcg::Coverage::too_many;
    } else if (watch_.done() < total_) {
      found.coverage = lcg::Coverage::stopped;
    }
    std::ranges::sort(found.solutions, {}, &lcg::Solution::state);
    found.share_searched = static_cast<double>(watch_.done()) / static_cast<double>(total_);
    return found;
  }

  const Placer* placer_;
  const SeedSearchOptions* options_;
  ViewConstraints constraints_;
  SearchPlan plan_;
  std::uint64_t total_;
  gridwit::detail::Watch watch_;

  /// Guards `plan_` and all that follows.
  std::mutex mutex_;
  std::uint64_t parts_taken_ = 0;
  std::size_t solution_count_ = 0;
  std::map<std::uint64_t, std::vector<lcg::Solution>> by_part_;
};

}  // namespace gridwit::mines::detail
