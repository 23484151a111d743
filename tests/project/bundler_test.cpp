#include <doctest/doctest.h>

#include <gridwit/core/text.hpp>

#include "project/bundling.hpp"

using test::Bundling;

TEST_CASE("a header reached by several paths is inlined once, and an unused one not at all") {
  const Bundling bundling({
      {"main.cpp", "#include \"inc/a/a.hpp\"\n  #  include <b.hpp>\n#include <vector>\nmain;\n"},
      {"inc/a/a.hpp", "#pragma once\n#include <vector>\n#include \"../b.hpp\"\na;\n"},
      {"inc/b.hpp", "#pragma once\n#include <a/a.hpp>\nb;\n"},
      {"inc/unused.hpp", "unused;\n"},
  });
  const std::string text = bundling.text();
  CHECK(gridwit::words(text, "\n ") ==
        std::vector<std::string_view>{"#include", "<vector>", "b;", "a;", "main;"});
}

TEST_CASE("includes in comments and strings, and all that CMake holds special, pass unchanged") {
  const std::string source = R"x(// #include "absent.hpp"
/* it's
#include "absent.hpp"
*/
// continued \
#include "absent.hpp"
auto raw = R"y(
#include "absent.hpp"   )" // ;



)y";
auto text = "a;b [ ${HOME} @X@ \\ \" /* \; $<1:é>";
char quotes[] = {'"', '\'', '\\'};
)x";
  CHECK(Bundling({{"main.cpp", source}}).text() == source);
}

TEST_CASE("an include is still seen after things that look like the start of a comment or string") {
  const Bundling bundling({
      {"main.cpp",
       "auto a = \"/*\"; char b = '\"'; int c = 1'000; /* ' */ // /*\n"
       "/* first */ #include \"one.hpp\" // last\nint main() { return one; }\n"},
      {"one.hpp", "int one = 1;"},
  });
  CHECK(bundling.result() == 1);
}

TEST_CASE("a header first met in a branch that is not taken is still there when needed") {
  const Bundling bundling({
      {"main.cpp",
       "#if 0\n#include \"two.hpp\"\n#else\n#include \"two.hpp\"\n#endif\n"
       "#include \"two.hpp\"\nint main() { return two; }\n"},
      {"two.hpp", "#pragma once\n#include <cstdint>\nstd::int8_t two = 2;\n"},
  });
  CHECK(bundling.result() == 2);
}

TEST_CASE("an include guard counts as once, and a file with no guard is included each time") {
  const Bundling bundling({
      {"main.cpp",
       "#include \"g.h\"\n#include \"g.h\"\nint main() { return three\n"
       "#include \"more.inc\"\n#include \"more.inc\"\n; }\n"},
      {"g.h", "#ifndef G_H\n#define G_H\n#include \"g.h\"\nint three = 3;\n#endif  // G_H\n"},
      {"more.inc", "+ 1\n"},
  });
  CHECK(bundling.result() == 5);
  CHECK(bundling.text().find("#define G_H") == bundling.text().rfind("#define G_H"));
}

TEST_CASE("sources from Windows bundle like any others") {
  const Bundling bundling({{"main.cpp", "\xEF\xBB\xBF#include \"a.hpp\"\r\nmain;"},
                           {"a.hpp", "\xEF\xBB\xBF#pragma once\r\na;"}});
  CHECK(bundling.text() == "\na;\n\nmain;\n");
}

TEST_CASE("a compact bundle loses comments and indentation, but nothing of its meaning") {
  const Bundling bundling({{"main.cpp",
                            "// gone\n#define SIX \\\n  6 \\\n\nint main() {\n"
                            "    return/* gone */SIX + sizeof \"a  // b\";\n\n}\n"}},
                          {"-DCOMPACT=ON"});
  CHECK(bundling.text() == test::Containing{"int main() {\nreturn SIX + sizeof \"a  // b\";\n}\n"});
  CHECK(bundling.text().find("gone") == std::string::npos);
  CHECK(bundling.result() == 14);
}

TEST_CASE("a minified bundle gives the compiler the same tokens") {
  const std::string source = R"x(#include <chrono>
#include <string_view>
#define TWICE(value) \
  ((value) + (value))
using namespace std::literals;
[[nodiscard]] int a_rather_long_name(int Aa, const int* aA) { return Aa - -Aa + +Aa / *aA; }
int main() {
  const int é = 0xE + 1'000 - 1e+3;
  const std::string_view text = R"(a_rather_long_name  @1@ `2` ;[)" "x"sv;
#if 1
  int sum = TWICE(a_rather_long_name(é, &é)) + int(text.size()) + (3ms).count();
#endif
  return sum + a_rather_long_name(0, &é) + a_rather_long_name(0, &é) + ('"' == L'"');
}
)x";
  const Bundling minified({{"main.cpp", source}}, {"-DMINIFY=ON"});
  CHECK(minified.text() == test::Containing{"#define A a_rather_long_name\n"});
  CHECK(minified.text() ==
        test::Containing{"int A(int Aa,const int*aA){return Aa- -Aa+ +Aa/ *aA;}"});
  CHECK(minified.result() == 2 * 29 + 31 + 3 + 1);
  CHECK(Bundling({{"main.cpp", "#define NAME(x) #x\n"}}, {"-DMINIFY=ON"}).error() ==
        test::Containing{"the macro NAME has a # or ##"});
}

TEST_CASE("what cannot be bundled is refused with its cause") {
  using test::Containing;
  const auto error = [](const std::string& source) {
    return Bundling({{"main.cpp", source}}, {"-DMAX_BYTES=30"}).error();
  };
  CHECK(error("#include \"a.hpp\"\n") == Containing{"main.cpp includes \"a.hpp\", which is"});
  CHECK(error("#include <boost/any.hpp>\n") == Containing{"neither a standard header"});
  CHECK(error("#include <gridwit/typo.hpp>\n") == Containing{"neither a standard header"});
  CHECK(error("#include \"main.cpp\"\n") == Containing{"main.cpp includes itself"});
  CHECK(error("#include HEADER\n") == Containing{"not through a macro"});
  CHECK(error("/* open\n") == Containing{"never closed"});
  CHECK(error(std::string(30, 'x')) == Containing{"31 bytes, past the limit of 30"});
  CHECK(Bundling({{"main.cpp", ""}}, {"-DMAX_BYTES=64KB"}).error() ==
        Containing{"MAX_BYTES must be a number"});
  CHECK(error("#include \"bits/stdc++.h\"\n" + std::string(30, 'x')) ==
        Containing{"past the limit"});
}

TEST_CASE("an include that matches KEEP_INCLUDES stays as it is, whether or not it exists") {
  const std::string source =
      "#ifdef LOCAL\n#include \"debug.h\"\n#endif\n#include <atcoder/all>\n#include <c++/x.h>\n";
  const auto bundle = [&](const std::string& patterns) {
    return Bundling({{"main.cpp", source}, {"inc/c++/x.h", "expanded;\n"}},
                    {"-DKEEP_INCLUDES=" + patterns});
  };
  CHECK(bundle("debug.h;atcoder/*;c++/?.h").text() == source);
  CHECK(bundle("\"debug.h\";<atcoder/all>").text() == test::Containing{"<atcoder/all>\nexpanded;"});
  CHECK(bundle("debug.h;atcoder").error() == test::Containing{"add atcoder/all to KEEP_INCLUDES"});
}

TEST_CASE("the macros of a minified bundle do not reach into a kept include") {
  std::string source = "#include \"first.h\"\nint a_rather_long_name = 1;\nint sum = 0";
  for (int i = 0; i < 9; ++i) source += " + a_rather_long_name";
  source += ";\n#if 1\n#include \"last.h\"\n#endif\nint main() { return sum + one() + two(); }\n";
  const Bundling bundling({{"main.cpp", source},
                           {"first.h", "inline int one(int A = 1) { return A; }\n"},
                           {"last.h", "inline int two(int A = 2) { return A; }\n"}},
                          {"-DMINIFY=ON", "-DKEEP_INCLUDES=*.h"});
  CHECK(bundling.text() == test::Containing{"#define A a_rather_long_name\n"});
  CHECK(bundling.result() == 12);
}
