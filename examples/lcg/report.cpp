#include "report.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

#include "common/program.hpp"

namespace lcg_program {

namespace lcg = gridwit::lcg;

namespace {

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string advice(const lcg::Estimate& estimate) {
  if (estimate.states < 2 || !estimate.more_values) {
    return "";
  }
  if (*estimate.more_values == 0) {
    return "; they differ only in bits that this draw never shows";
  }
  return "; about " + counted(static_cast<std::size_t>(*estimate.more_values), "more value") +
         " would settle it";
}

}  // namespace

std::string count_of_states(const lcg::Found& found) {
  const std::size_t listed = found.solutions.size();
  if (found.complete()) {
    return listed == 0 ? "no state fits"
                       : counted(listed, "state") + (listed == 1 ? " fits" : " fit");
  }
  if (found.estimate.states <= static_cast<double>(listed) + 1) {
    return "at least " + counted(listed, "state") + (listed == 1 ? " fits" : " fit");
  }
  std::ostringstream text;
  text << "about " << std::setprecision(found.estimate.states < 1e6 ? 6 : 2)
       << std::round(found.estimate.states) << " states fit";
  return text.str();
}

cli::Exit report(const lcg::Found& found) {
  const std::string method = "method: " + std::string(name_of(found.method));
  const std::string listed = counted(found.solutions.size(), "state");
  switch (found.coverage) {
    case lcg::Coverage::complete:
      cli::report(count_of_states(found) + " (complete; " + method + ")" + advice(found.estimate));
      return found.solutions.empty() ? cli::Exit::no : cli::Exit::done;
    case lcg::Coverage::too_many:
      cli::report("stopped at --max with the least " + listed + " (" + method + "); " +
                  count_of_states(found) + advice(found.estimate));
      break;
    case lcg::Coverage::stopped:
      cli::report("stopped early with " + listed + " found, and others may fit (" + method + ")" +
                  (found.estimate.states < 2 ? "" : "; " + count_of_states(found)) +
                  advice(found.estimate));
      break;
  }
  return cli::Exit::stopped;
}

}  // namespace lcg_program
