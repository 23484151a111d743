#include "report.hpp"

#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "common/program.hpp"

namespace lcg_program {

namespace lcg = gridwit::lcg;

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

cli::Exit print_values(const cli::Arguments& arguments, const std::function<std::string()>& next) {
  const auto count = arguments.integer<std::uint64_t>("--count").value_or(10);
  const gridwit::StopToken interrupt = cli::interrupt_token();
  for (std::uint64_t i = 0; i < count; ++i) {
    if (interrupt.stop_requested()) {
      throw cli::Interrupted();
    }
    std::cout << next() + '\n';
  }
  return cli::Exit::done;
}

std::string next_values(std::size_t count, const std::function<std::string()>& next) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    (text += i == 0 ? " next=" : ",") += next();
  }
  return text;
}

std::vector<std::string> predictions(lcg::Stream stream, lcg::Draw draw, std::size_t count) {
  std::vector<std::string> values(count);
  for (std::string& value : values) {
    value = to_string(stream.next(draw), draw);
  }
  return values;
}

namespace {

std::string odds_of_chance(const lcg::Found& found) {
  const long bits = std::lround(found.estimate.spare_bits);
  return found.solutions.empty() || bits == 0
             ? ""
             : "; the odds of such a fit by chance are 1 in 2^" + std::to_string(bits);
}

std::string advice(const lcg::Estimate& estimate) {
  if (estimate.states < 2 || !estimate.more_values) {
    return "";
  }
  if (*estimate.more_values == 0) {
    return "; they differ only in bits that this draw never shows, or in steps that came before, "
           "so they predict the same values";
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
                  advice(found.estimate) + odds_of_chance(found));
      break;
  }
  return cli::Exit::stopped;
}

}  // namespace lcg_program
