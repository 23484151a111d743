// Shares the search for a position's seeds among threads, and gathers what they find.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/mines/seeded/detail/search/search_plan.hpp>
#include <gridwit/mines/seeded/detail/search/seed_scan.hpp>
#include <gridwit/mines/seeded/detail/search/solution_collector.hpp>
#include <gridwit/mines/seeded/detail/search/view_constraints.hpp>
#include <gridwit/mines/seeded/detail/search/window_scan.hpp>
#include <gridwit/mines/seeded/fields.hpp>
#include <gridwit/mines/seeded/found_seeds.hpp>
#include <gridwit/mines/seeded/search_options.hpp>
#include <map>
#include <optional>
#include <vector>

namespace gridwit::mines::detail {

/// Throws an `InputError` if the position is of another game than `fields`.
[[nodiscard]] inline ViewConstraints constraints_of(const View& view, const SeededFields& fields) {
  check_same_size(view.size(), fields.size());
  if (view.mines() && *view.mines() != fields.mines()) {
    gridwit::detail::refuse("the position has ", *view.mines(), " mines, but the fields have ",
                            fields.mines());
  }
  return ViewConstraints(view);
}

/// Threads take parts in order and finish what they take. So the parts that are done have no gaps,
/// and the first `max_solutions` are the same for any number of threads.
class FieldSearch {
 public:
  FieldSearch(const SeededFields& fields, const View& view, const SeedSearchOptions& options)
      : placer_(&placer_of(fields)),
        options_(&options),
        constraints_(constraints_of(view, fields)),
        plan_(*placer_, constraints_, options.seeds),
        budget_(options.limits, options.on_progress, plan_.states()) {}

  FoundSeeds run() {
    const int threads = gridwit::detail::checked_thread_count(options_->threads);
    std::vector<SolutionsByPart> by_thread(static_cast<std::size_t>(threads));
    const auto work = [&](int thread) {
      by_thread[static_cast<std::size_t>(thread)] =
          plan_.method() == SearchMethod::windows ? scan_parts(WindowScan(*placer_, constraints_))
                                                  : scan_parts(SeedScan(*placer_, constraints_));
    };
    gridwit::detail::run_in_parallel(threads, work, &budget_);
    SolutionsByPart all;
    for (SolutionsByPart& some : by_thread) {
      all.merge(some);
    }
    return result_from(all);
  }

 private:
  using SolutionsByPart = std::map<std::uint64_t, std::vector<lcg::Solution>>;

  /// One thread's work, with a `WindowScan` or a `SeedScan`.
  template <class Scan>
  SolutionsByPart scan_parts(Scan scan) {
    SolutionsByPart found;
    budget_.spend(0);
    while (!budget_.stopped() && solution_count_ <= options_->max_solutions) {
      const std::uint64_t number = next_part_++;
      const std::optional<Segment> part = plan_.part(number);
      if (!part) {
        break;
      }
      SolutionCollector collector(placer_->generator(), options_->seeds, options_->max_solutions,
                                  budget_);
      scan.scan(*part, collector);
      if (!collector.solutions().empty()) {
        solution_count_ += collector.solutions().size();
        found[number] = collector.solutions();
      }
      budget_.spend(collector.finished() ? 0 : part->length);
    }
    return found;
  }

  [[nodiscard]] FoundSeeds result_from(const SolutionsByPart& by_part) const {
    FoundSeeds found{.solutions = {}, .method = plan_.method()};
    for (const auto& [number, solutions] : by_part) {
      found.solutions.insert(found.solutions.end(), solutions.begin(), solutions.end());
    }
    if (found.solutions.size() > options_->max_solutions) {
      found.solutions.resize(options_->max_solutions);
      found.coverage = lcg::Coverage::too_many;
    } else if (budget_.spent() < plan_.states()) {
      found.coverage = lcg::Coverage::stopped;
    }
    std::ranges::sort(found.solutions, {}, &lcg::Solution::state);
    found.share_searched =
        static_cast<double>(budget_.spent()) / static_cast<double>(plan_.states());
    return found;
  }

  const Placer* placer_;
  const SeedSearchOptions* options_;
  ViewConstraints constraints_;
  SearchPlan plan_;
  gridwit::detail::Budget budget_;
  std::atomic<std::uint64_t> next_part_ = 0;
  std::atomic<std::size_t> solution_count_ = 0;
};

}  // namespace gridwit::mines::detail
