// A search passes over a member function that has an optional member's name and other parameters.
// That is more often a slip than a coincidence, so the checker reports it.
#pragma once

#include <gridwit/core/random.hpp>
#include <gridwit/search/detail/check/position.hpp>
#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace gridwit::search::detail {

template <class Member>
requires std::is_member_function_pointer_v<Member>
void is_a_function(Member);

template <Game G>
[[nodiscard]] Finding check_signatures() {
  struct Hook {
    std::string_view call;
    bool named;
    bool callable;
  };
  // clang-format off
  const std::initializer_list<Hook> all = {
      {"is_over()", requires { detail::is_a_function(&G::is_over); },
                    requires(G game) { game.is_over(); }},
      {"evaluate()", requires { detail::is_a_function(&G::evaluate); },
                     requires(G game) { game.evaluate(); }},
      {"forcing_moves()", requires { detail::is_a_function(&G::forcing_moves); },
                          requires(G game) { game.forcing_moves(); }},
      {"moves_left()", requires { detail::is_a_function(&G::moves_left); },
                       requires(G game) { game.moves_left(); }},
      {"priority(move)", requires { detail::is_a_function(&G::priority); },
                         requires(G game, MoveOf<G> move) { game.priority(move); }},
      {"prior(move)", requires { detail::is_a_function(&G::prior); },
                      requires(G game, MoveOf<G> move) { game.prior(move); }},
      {"playout_move(gridwit::Random&)", requires { detail::is_a_function(&G::playout_move); },
                                         requires(G game, Random dice) { game.playout_move(dice); }}};
// clang-format on
for (const Hook& hook : all) {
  if (hook.named && !hook.callable) {
    return breach("an optional member has the documented parameters", "a search calls ", hook.call,
                  ", and would do without this one");
  }
}
return std::nullopt;
}

}  // namespace gridwit::search::detail
