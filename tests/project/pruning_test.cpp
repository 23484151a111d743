// PRUNE on awkward code. In these libraries every name that holds "unused" must go, and the program
// must print what it prints when nothing is pruned.
#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "project/bundling.hpp"

namespace {

using test::Bundling;
using test::Containing;

/// Checks a program that prints `values` by the pruned `library`, in each of the `forms`.
void check_pruning(const std::string& library, const std::string& values,
                   const std::vector<std::string>& forms = {"-DCOMPACT=OFF"},
                   const std::vector<std::string>& flags = {}) {
  const std::initializer_list<test::SourceFile> files{
      {"inc/library.hpp", library + '\n'},
      {"main.cpp",
       "#include <cstdio>\n#include <library.hpp>\nint main() {\nconst long values[] = {" + values +
           "};\nfor (const long value : values) std::printf(\"%ld \", value);\n}\n"}};
  const Bundling whole(files);
  const std::string expected = test::output_of({whole.compile(flags)});
  for (const std::string& form : forms) {
    const Bundling pruned(files, {"-DPRUNE=ON", form});
    INFO(pruned.text());
    CHECK(pruned.message() == "");
    CHECK_FALSE(pruned.holds("unused"));
    CHECK_FALSE(pruned.holds("Unused"));
    CHECK(test::output_of({pruned.compile(flags)}) == expected);
  }
}

}  // namespace

TEST_CASE("pruning drops declarations with their comments, and leaves the program's own code") {
  const Bundling bundling(
      {{"main.cpp", "#include <a.hpp>\n#include \"own.hpp\"\nint main() { return lib::a(); }\n"},
       {"own.hpp", "inline void idle() {}  // mine\n"},
       {"inc/a.hpp", R"(// About a.
#pragma once

#include <b.hpp>
#include <c.hpp>

namespace lib {

/// Gone.
inline int gone() { return c(); }  // gone too

/// Stays.
inline int a() { return b; }

}  // namespace lib
)"},
       {"inc/b.hpp", "// About b.\n\nnamespace lib {\nconstexpr int b = 0;\n}\n"},
       {"inc/c.hpp", "// About c.\n\n#if C\nnamespace lib {\nint c() {}\n}\n#endif\n"}},
      {"-DPRUNE=ON"});
  const std::string text = bundling.text();
  CHECK(gridwit::words(text, "\n") ==
        std::vector<std::string_view>{"// About b.", "namespace lib {", "constexpr int b = 0;",
                                      "// About a.", "/// Stays.", "inline int a() { return b; }",
                                      "}  // namespace lib", "inline void idle() {}  // mine",
                                      "int main() { return lib::a(); }"});
}

TEST_CASE("pruning keeps operators, and what argument-dependent lookup finds") {
  check_pruning(
      R"(
#include <algorithm>
#include <array>
#include <utility>
namespace lib {
struct Unused { int n; };
inline bool operator<(Unused a, const Unused& b) { return a.n < b.n; }
inline void swap(Unused&, Unused&) {}

struct Point { int x, y; };
inline int swaps = 0;
inline bool operator<(const Point& a, const Point& b) { return a.x < b.x; }
inline void swap(Point& a, Point& b) { ++swaps; std::swap(a.x, b.x); }
inline int* begin(Point& p) { return &p.x; }
inline int* end(Point& p) { return &p.x + 1; }
struct Number { Number(int value) : n(value) {} int n; };
inline int operator*(Point p, Number k) { return p.x * k.n; }
struct Step { int by; };
inline int operator+=(Point& p, Step s) { return p.x += s.by; }
struct Hidden {
  friend int reveal(Hidden) { return 7; }
  friend int unused_friend(Hidden) { return 8; }
  explicit operator int() const { return 9; }
  int operator()(int n) const { return n; }
};
int outside();
struct Host { friend int outside() { return 10; } };
constexpr int operator""_k(unsigned long long n) { return int(n) * 1000; }
template <class T> int describe(T t) { return by_lookup(t); }
inline int by_lookup(Point p) { return p.y; }

inline int run() {
  std::array<Point, 2> points{{{2, 3}, {1, 4}}};
  std::reverse(points.begin(), points.end());
  int sum = std::max(points[0], points[1]).y + points[0] * 5 + (points[0] += {6}) + 1_k;
  for (const int x : points[1]) sum += x;
  return sum + describe(points[0]) + 100 * swaps;
}
})",
      "lib::run(), reveal(lib::Hidden{}), int(lib::Hidden{}), lib::Hidden{}(3), lib::outside()");
}

TEST_CASE("pruning keeps specialisations, deduction guides and definitions outside their class") {
  check_pruning(R"(
#include <tuple>
namespace lib {
template <class T> struct Rank { static constexpr int of = 0, spare = 0; };
template <class T> struct Rank<T*> { static constexpr int of = 1; int unused_method() { return 0; } };
template <> struct Rank<char> { static constexpr int of = 2; };
template <class T> constexpr int weight = 3;
template <> inline constexpr int weight<long> = 4;
template <class T> int cost(T) { return 5; }
template <> inline int cost(char) { return 6; }
template <class T> struct Unused {};
template <> struct Unused<int> {};
template <int N, bool Small = (N < 3)> int sized() requires(N > 0) { return Small; }
template <class T> requires requires(T t) { t + 1; } int unused_constrained(T) { return 0; }
template <int N, bool Small = N < 3> int bare_comparison() { return Small; };

template <class T> struct Box { Box(T) {} int bytes() const; class Lid; static const int count; };
Box(char) -> Box<long>;
template <class T> int Box<T>::bytes() const { return sizeof(T); }
template <class T> class Box<T>::Lid { public: int shut = 7; };
template <class T> const int Box<T>::count = 8;
struct UnusedClass { int f(); };
inline int UnusedClass::f() { return 0; }
struct Pair { template <std::size_t I> int get() const { return I + 9; } };
}
template <> struct std::tuple_size<lib::Pair> : std::integral_constant<std::size_t, 2> {};
namespace std {
template <size_t I> struct tuple_element<I, lib::Pair> { using type = int; };
}
namespace lib { inline int bind() { const auto [a, b] = Pair{}; return a * b; } })",
                "lib::Rank<int*>::of, lib::Rank<char>::of, lib::weight<long>, lib::cost('c'),"
                "lib::sized<2>(), lib::bare_comparison<2>(), lib::Box('c').bytes(), "
                "lib::Box<int>::Lid{}.shut,"
                "lib::Box<int>::count, lib::bind()");
}

TEST_CASE("pruning keeps the members that are used without being named, or only detected") {
  check_pruning(R"(
#include <algorithm>
#include <iterator>
#include <mutex>
#include <sstream>
namespace lib {
struct Dice {
  using result_type = unsigned;
  using Unused = int;
  static constexpr unsigned min() { return 0; }
  static constexpr unsigned(max)() { return 0xFFFFFFFF; }
  static constexpr int unused_constant = 6;
  unsigned operator()() { return state = state * 69069 + 1; }
  unsigned state = 1;
  char padding[12];
  const Dice (*callback)(int) = nullptr;
};
struct Tally {
  using value_type = int;
  void push_back(int n) { sum += n; }
  void lock() { sum *= 2; }
  void unlock() { sum += 1; }
  int tag() const { return 1; }
  int by_pointer() const { return 2; }
  enum { red, green };
  int sum = 0;
 private:
  int unused_method() const { return 0; }
};
struct Shape { virtual int corners() { return 0; } virtual void spare() {} int inherited() { return 3; } };
struct Square : Shape { int corners() { return inherited() + 1; } };
struct Counter : std::streambuf { int n = 0; int overflow(int c) { ++n; return c; } };
struct Key { int open() const; };
class Safe { friend int Key::open() const; int secret = 5; };
inline int Key::open() const { return Safe{}.secret; }
template <class T> concept Tagged = requires(T t) { t.tag(); };

inline int run() {
  int cards[] = {1, 2, 3, 4};
  std::shuffle(cards, cards + 4, Dice{});
  Tally tally;
  std::copy(cards, cards + 2, std::back_inserter(tally));
  { const std::lock_guard guard(tally); }
  Counter counter;
  std::ostream(&counter) << "four";
  const auto method = &Tally::by_pointer;
  return tally.sum + 100 * counter.n + 1000 * (tally.*method)() + Tally::green;
}
})",
                "lib::run(), sizeof(lib::Dice), lib::Tagged<lib::Tally>, lib::Square{}.corners(),"
                "lib::Key{}.open()");
}

TEST_CASE("pruning keeps what runs before main") {
  check_pruning(R"(
namespace lib {
inline int total = 0;
inline int add(int n) { return total += n; }
struct Adder { explicit Adder(int n) { add(n); } };
constexpr int two = 2;
inline const int first = add(1);
static Adder second(two);
inline Adder third{4};
struct Holder { static inline int fourth = add(8); };
[[gnu::constructor]] static void fifth() { add(16); }
#define AT_START __attribute__((constructor))
AT_START static void sixth() { add(32); }
template <int N> struct Registered { static inline int mark = add(N); };
inline int never_called() { return Registered<64>::mark; }
struct { Adder adder{128}; } inline_object;
inline int counts() { return __COUNTER__; }
constexpr int unused_constant = 0;
inline void unused_function() { static Adder local(256); }
})",
                "lib::total, __COUNTER__");
}

TEST_CASE("pruning keeps what macros use, make or paste together") {
  check_pruning(R"(
#define GRIDWIT_unused 1
#define GRIDWIT_FAST inline
#define CALL(object) object.member()
#define APPLY(function) function()
#define GETTER(name) inline int get_##name() { return name; }
#define PICK(kind, n) lib::pick_##kind##n()
#define BODY { return 5; }
namespace lib {
struct Thing { int member() { return 1; } int passed() { return 2; } };
constexpr int three = 3;
GETTER(three)
GRIDWIT_FAST int after_macro() { return APPLY(Thing{}.passed); }
GRIDWIT_FAST int pick_small1() { return 4; }
GRIDWIT_FAST int unused_function() { return 0; }
inline int idle() BODY
inline int after_body() { return 6; }
inline void defines() {
#define SEVEN 7
}
})",
                "CALL(lib::Thing{}), lib::get_three(), lib::after_macro(), PICK(small, 1), "
                "lib::after_body(), SEVEN");
}

TEST_CASE("a pruned bundle is right in every branch of an #if") {
  const std::string library = R"(
namespace lib {
inline int wide() { return 1; }
inline int narrow() { return 2; }
#ifdef WIDE
inline int pick() { return wide(); }
inline int unused_wide() { return 0; }
#elif 0
It isn't code;
#else
inline int pick() { return narrow(); }
#endif
#ifdef WIDE
constexpr
#else
static
#endif
int idle() { return 3; }
template <class T>
#ifdef WIDE
int either(T) { return 4; }
#else
int other(T) { return 5; }
#endif
inline int merged() { return 0; }
inline int last() { return 6; }
#ifdef WIDE
namespace empty {}
#endif
namespace empty { inline void unused_function() {} }
using namespace empty;
})";
  check_pruning(library, "lib::pick(), lib::last()");
  check_pruning(library, "lib::pick(), lib::last()", {"-DCOMPACT=ON"}, {"-DWIDE"});
}

TEST_CASE("gridwit's code means the same in shorthand and under short names") {
  check_pruning(R"(
#include <cstdint>
#include <stdexcept>
#include <vector>
#ifndef GRIDWIT_LEVEL
#define GRIDWIT_LEVEL 1
#endif
#define GRIDWIT_TWO (1 - -1)
#define GRIDWIT_TWICE(n) ((n) * GRIDWIT_TWO)
namespace gridwit {
[[nodiscard]] inline int branches(bool outer, bool inner) {
  int result = 0;
  if (outer) {
    if (inner) {
      result = 1;
    }
  } else {
    result = 2;
  }
  for (int round = 0; round < 2; ++round) {
    const int shadow = round;
  }
  return result;
}
inline int casts(int count, const int* pointer) {
  static_assert(sizeof(std::uint64_t) == 8, "eight bytes");
  std::vector<int> numbers(static_cast<std::size_t>(count));
  const std::uint8_t low = static_cast<std::uint8_t>(count + 0xFE + 1);
  return static_cast<int>(numbers.size()) - -low + +count / *pointer;
}
struct Error : std::runtime_error {
  explicit Error(const char* what) : runtime_error(what) {}
  int initial() const { return *what(); }
  int unused_method() const { return 0; }
};
class Stack {
 public:
  int capacity() const { return static_cast<int>(items.capacity()) + depth; }
  template <class Number> auto scaled(Number factor) const -> Number {
    for (int depth = 0; depth < 2; ++depth) factor *= 2;
    return factor * depth;
  }
 private:
  std::vector<int> items;
  int depth = 3;
};
inline int run() {
  const int two = GRIDWIT_TWICE(1);
  return branches(true, false) + 10 * casts(4, &two) + Error("x").initial() + Stack{}.capacity() +
         1000 * Stack{}.scaled(GRIDWIT_LEVEL);
}
})",
                "gridwit::run()", {"-DCOMPACT=ON", "-DMINIFY=ON"}, {"-DGRIDWIT_LEVEL=5"});
}

TEST_CASE("shorthand leaves alone the names that the program uses") {
  const Bundling bundling({{"inc/a.hpp",
                            "#include <cstdint>\n#define GRIDWIT_ONE 1\nnamespace gridwit {\n"
                            "constexpr std::uint64_t big = std::uint8_t{GRIDWIT_ONE};\n}\n"},
                           {"main.cpp",
                            "#include <a.hpp>\nusing namespace gridwit;\nusing u64 = char;\n"
                            "int main() { return sizeof(u64) + big + GRIDWIT_ONE; }\n"}},
                          {"-DPRUNE=ON", "-DCOMPACT=ON"});
  CHECK(bundling.text() == Containing{"constexpr std::uint64_t big=u8{GRIDWIT_ONE};"});
  CHECK(bundling.result() == 3);
}

TEST_CASE("a header whose structure is hidden is kept whole, with a warning") {
  const auto check_kept = [](const std::string& library, const std::string& program) {
    const Bundling bundling({{"inc/a.hpp", library}, {"main.cpp", program}}, {"-DPRUNE=ON"});
    CHECK(bundling.message() == Containing{"PRUNE keeps"});
    CHECK(bundling.holds("idle"));
    CHECK(bundling.result() == 1);
  };
  const std::string members = "int one() { return 1; }\nint idle() { return 0; }\n";
  const std::string user = "int main() { return A{}.one(); }\n";
  check_kept(members, "struct A {\n#include <a.hpp>\n};\n" + user);
  check_kept("#if 1\nstruct A {\n#else\nclass A {\n#endif\n" + members + "};\n",
             "#include <a.hpp>\n" + user);
  check_kept("#define OPEN struct A {\n#define CLOSE };\nOPEN int n;\n" + members + "CLOSE\n",
             "#include <a.hpp>\n" + user);
}

TEST_CASE("pruning keeps what a kept include may use") {
  const Bundling bundling(
      {{"inc/gridwit/a.hpp",
        "namespace gridwit {\ninline int shown() { return 4; }\ninline void unused() {}\n}\n"},
       {"inc/b.hpp", "namespace other {\ninline void customises() {}\n}\n"},
       {"debug.h", "#define SHOW gridwit::shown()\n"},
       {"main.cpp",
        "#include <gridwit/a.hpp>\n#include <b.hpp>\n#include \"debug.h\"\nint main() { return "
        "SHOW; }\n"}},
      {"-DPRUNE=ON", "-DMINIFY=ON", "-DKEEP_INCLUDES=debug.h"});
  CHECK(bundling.holds("customises"));
  CHECK_FALSE(bundling.holds("unused"));
  CHECK(bundling.result() == 4);
}

TEST_CASE("the pruner is compiled once, by the first compiler whose program runs here") {
  const test::ScratchFolder folder;
  const auto bundle = [&](const std::string& option, const std::string& environment) {
    return test::run_tool({CMAKE, "-E", "env", "PATH=" + folder / "empty", "CXX=" + environment,
                           "XDG_CACHE_HOME=" + folder.path(), CMAKE, option,
                           "-DHOST_COMPILER=" + folder / "cross",
                           "-DSOURCES=" + folder / "main.cpp", "-DOUTPUT=" + folder / "out.cpp",
                           "-P", SOURCE_DIR "/cmake/bundle.cmake"});
  };
  const auto create_script = [&](const std::string& name, const std::string& command) {
    test::create_file(folder / name, "#!/bin/sh\nPATH=/usr/bin:/bin\n" + command + '\n');
    std::filesystem::permissions(folder / name, std::filesystem::perms::owner_all);
  };
  test::create_file(folder / "main.cpp", "int main() {}\n");
  create_script("cross", "echo for another machine > \"$3\"");
  create_script("native", "exec " COMPILER " \"$@\"");

  CHECK(bundle("-DMINIFY=ON", "").code == 0);  // It needs no compiler.
  CHECK(bundle("-DPRUNE=ON", "").err == Containing{"HOST_COMPILER"});
  CHECK(bundle("-DPRUNE=ON", folder / "native").code == 0);
  CHECK(bundle("-DPRUNE=ON", "").code == 0);
}

TEST_CASE("pruning drops the code for a hook unless the program may have it") {
  const std::string library = R"(namespace gridwit {
namespace hooks { template <class G> concept bonus = G::bonus > 0; }
inline int rarely() { return 7; }
template <class G> int points(int sum = 0) {
  if constexpr (hooks::bonus<G>) { sum += rarely(); }
  if (sum < 0) { return 0; } else if constexpr (hooks::bonus<G>) { sum -= rarely(); }
  if constexpr (hooks::bonus<G>) { return sum + rarely(); } else { return 1; }
}
})";
  const auto check = [&](const std::string& game, const std::string& expected) {
    const Bundling bundling(
        {{"inc/library.hpp", library + '\n'},
         {"main.cpp", "#include <cstdio>\n#include <library.hpp>\n" + game +
                          "\nint main() { std::printf(\"%d\", gridwit::points<Game>()); }\n"}},
        {"-DPRUNE=ON"});
    CHECK(bundling.holds("rarely") == (expected == "7"));
    CHECK(test::output_of({bundling.compile()}) == expected);
  };
  check("struct Game {};", "1");
  check("struct Game { static constexpr int bonus = 1; };", "7");
  check("#define NAME(x) bo##x\nstruct Game { static constexpr int NAME(nus) = 1; };", "7");
}

TEST_CASE("a member that the program names does not keep a free function of that name") {
  const Bundling bundling(
      {{"inc/library.hpp",
        "inline int words() { return 77; }\n"
        "struct Bits { int words() const { return 5; } };\n"},
       {"main.cpp", "#include <library.hpp>\nint main() { return Bits{}.words(); }\n"}},
      {"-DPRUNE=ON"});
  CHECK_FALSE(bundling.holds("77"));
  CHECK(bundling.result() == 5);
}

TEST_CASE("shorthand leaves a friend the attribute without which a pragma passes over it") {
  const Bundling bundling(
      {{"inc/library.hpp",
        "namespace gridwit {\nstruct A { [[nodiscard]] friend int f(A) { return 0; } };\n}\n"},
       {"main.cpp", "#include <library.hpp>\nint main() { return f(gridwit::A{}); }\n"}},
      {"-DPRUNE=ON", "-DCOMPACT=ON"});
  CHECK(bundling.holds("[[nodiscard]]friend"));
}

TEST_CASE("shorthand drops a class template's default argument unless something may use it") {
  const std::string library = R"(namespace gridwit {
template <class A, class B> struct Pair { int weight = 1; };
struct Usual { int weight = 77; };
template <class G, class E = Usual> struct Engine {
  Engine() = default;
  explicit Engine(G) {}
  int weight() const { return E{}.weight; }
};
using Full = Engine<int, Pair<int, int>>;
using Nested = Engine<Pair<int, int>>;
template <class... T> using Packed = Engine<int, T...>;
template <class E = Usual> struct Alone { E estimate; };
using Bare = Alone<>;
inline int deduced() { return Engine(0).weight(); }
})";
  const auto check = [&](const std::string& weight, int expected) {
    const Bundling bundling(
        {{"inc/library.hpp", library + '\n'},
         {"main.cpp", "#include <library.hpp>\nint main() { return gridwit::" + weight + "; }\n"}},
        {"-DPRUNE=ON", "-DCOMPACT=ON"});
    CHECK_MESSAGE(bundling.holds("Usual") == (expected == 77), weight);
    CHECK(bundling.result() == expected);
  };
  check("Full().weight()", 1);
  check("Nested().weight()", 77);
  check("Packed<>().weight()", 77);
  check("Bare().estimate.weight", 77);
  check("deduced()", 77);
  check("Engine<int>().weight()", 77);
}

TEST_CASE("shorthand empties the concept of a game unless the program could tell") {
  const std::string library = R"(namespace gridwit {
template <class G> concept Game = sizeof(G) == 77;
template <Game G> struct Search { int depth = 1; };
template <Game G> int check(G) { return 2; }
})";
  const auto check = [&](const std::string& result, int expected) {
    const Bundling bundling(
        {{"inc/library.hpp", library + '\n'},
         {"main.cpp", "#include <library.hpp>\nusing namespace gridwit;\n" + result + '\n'}},
        {"-DPRUNE=ON", "-DCOMPACT=ON"});
    CHECK(bundling.holds("sizeof") == (expected != 1));
    CHECK(bundling.result() == expected);
  };
  check("int main() { return Search<char[77]>{}.depth; }", 1);
  check("int main() { return Game<int> ? 2 : 3; }", 3);
  check("int check(long) { return 4; }\nint main() { return check(0); }", 4);
}
