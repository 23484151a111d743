// Plays the same fields at two efforts, to tell how much one gains and where each loses its games.
#include <array>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "common/interrupt.hpp"
#include "common/program.hpp"
#include "mines_policies/account.hpp"
#include "mines_timing.hpp"
#include "minesweeper/commands.hpp"

namespace {

namespace mines = gridwit::mines;

/// A mean with its 95% interval, in per cent.
class Mean {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    squares_ += value * value;
  }

  friend std::ostream& operator<<(std::ostream& out, const Mean& of) {
    const double mean = of.sum_ / of.count_;
    return out << 100 * mean << " +- "
               << 196 * std::sqrt((of.squares_ / of.count_ - mean * mean) / of.count_);
  }

 private:
  double count_ = 0, sum_ = 0, squares_ = 0;
};

class Side {
 public:
  Side(const mines::Deal& series, mines::FirstCell rule, mines::Effort effort)
      : blank_(series.size, series.mines), rule_(rule), player_(blank_, {{rule}, effort}) {}

  policies::Account play(const mines::Deal& deal) {
    policies::Account account;
    player_.restart(blank_);
    seconds_ += timing::seconds_for([&] { account = accountant_.play(deal, rule_, player_); });
    ++games_;
    wins_.add(account.result());
    without_luck_.add(account.result() - account.luck);
    if (account.loss) {
      ++losses_.at(static_cast<std::size_t>(account.loss->phase));
      coin_tosses_ += account.loss->coin_toss ? 1 : 0;
    }
    return account;
  }

  void print(std::string_view name) const {
    std::cout << name << ": won " << wins_ << ", or " << without_luck_ << " without luck; lost "
              << 100 * losses_[0] / games_ << " in the opening, " << 100 * losses_[1] / games_
              << " in the middle and " << 100 * losses_[2] / games_ << " in the ending, of which "
              << 100 * coin_tosses_ / games_ << " at even odds or worse; "
              << 1000 * seconds_ / games_ << " ms a game\n";
  }

 private:
  mines::View blank_;
  mines::FirstCell rule_;
  mines::Player player_;
  policies::Accountant accountant_;
  Mean wins_, without_luck_;
  std::array<double, 3> losses_{};
  double games_ = 0, coin_tosses_ = 0, seconds_ = 0;
};

cli::Exit compare(const cli::Arguments& arguments) {
  constexpr std::uint64_t games_between_reports = 20'000;
  const mines::Deal series = minesweeper::deal_of(arguments);
  const bool modern = arguments.choice("--rule", {"classic", "modern"}) == "modern";
  const auto rule = modern ? mines::FirstCell::zero : mines::FirstCell::safe;
  const auto games = arguments.integer<std::uint64_t>("--games", 1).value_or(10'000);
  Side tried(series, rule, minesweeper::effort_of(arguments));
  Side baseline(series, rule, mines::Effort::best);
  Mean gain, without_luck;
  const std::stop_token stop = cli::interrupt_token();
  for (std::uint64_t played = 1; played <= games; ++played) {
    const mines::Deal deal = deal_of_game(series, played - 1);
    const policies::Account one = tried.play(deal), other = baseline.play(deal);
    gain.add(one.result() - other.result());
    without_luck.add(one.result() - one.luck - (other.result() - other.luck));
    const bool stopped = stop.stop_requested();
    if (played % games_between_reports == 0 || played == games || stopped) {
      std::cout << played << " games, in per cent\n";
      tried.print(arguments.text("--effort").value_or("best"));
      baseline.print("best");
      std::cout << "gain: " << gain << ", or " << without_luck << " without luck" << std::endl;
    }
    if (stopped) {
      return cli::Exit::stopped;
    }
  }
  return cli::Exit::done;
}

}  // namespace

int main(int argc, char** argv) {
  std::cout << std::fixed << std::setprecision(2);
  return cli::run_program(
      argc, argv,
      {.name = "mines_policies",
       .summary = "Plays the games of `minesweeper simulate` at one effort and at `best`.",
       .options = {minesweeper::effort_option,
                   minesweeper::size_option,
                   minesweeper::mines_option,
                   minesweeper::seed_option,
                   {"--rule", "classic|modern", "what is promised of the first cell (classic)"},
                   {"--games", "N", "how many (10000)"}},
       .example = "mines_policies --effort deep --games 1000",
       .run = compare});
}
