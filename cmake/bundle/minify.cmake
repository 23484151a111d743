# Shrinks a bundle that has no comments left. It drops the white space that parts no tokens, and
# gives each much-used word a two-letter macro. The compiler sees the same tokens as before, so
# nothing need be parsed.

# Stand-ins for the three characters that CMake's lists treat specially.
string(ASCII 1 semicolon)
string(ASCII 2 left_bracket)
string(ASCII 3 right_bracket)

string(ASCII 128 45 255 non_ascii)
set(letter "[A-Za-z0-9_$${non_ascii}]")

# Sets `code` to `rest` with each literal as @N@ and each directive's line as `N`. The originals are
# left in `original_N`, and `directives` holds all of those lines.
macro(set_literals_aside)
  set(file "the bundle")
  foreach(variable IN ITEMS code before directives)
    set(${variable} "")
  endforeach()
  set(index 0)
  while(NOT rest STREQUAL "")
    peek_token()
    set(stand_in "${token}")
    if(kind STREQUAL "directive")
      string(REGEX MATCH "^([^\n]*\\\\\n)*[^\n]*" token "${rest}")
      string(APPEND directives "${token}\n")
      set(stand_in "`${index}`")
    elseif(kind STREQUAL "literal")
      set(stand_in "@${index}@")
    endif()
    set(original_${index} "${token}")
    math(EXPR index "${index} + 1")
    string(APPEND code "${stand_in}")
    string(REGEX REPLACE "^.*\n" "" before "${before}${stand_in}")
    string(LENGTH "${token}" length)
    string(SUBSTRING "${rest}" ${length} -1 rest)
  endwhile()
endmacro()

# The list of the tokens and spaces in `code`. A few common runs of tokens count as one.
function(split_tokens result code)
  string(REPLACE "\\\n" "" code "${code}")
  string(REPLACE ";" "${semicolon}" code "${code}")
  string(REPLACE "[" "${left_bracket}" code "${code}")
  string(REPLACE "]" "${right_bracket}" code "${code}")
  string(REGEX REPLACE "[ \t\n]+" " " code "${code}")
  string(JOIN "|" token
    "`[0-9]+`"
    "${letter}*@[0-9]+@${letter}*"  # A literal, with its prefix and suffix.
    "\\.?[0-9]([eEpP][-+]|[A-Za-z0-9_.'])*"
    "${left_bracket}${left_bracket}[a-z_]+${right_bracket}${right_bracket}"
    "std::${letter}+"
    "${letter}+"
    ".")
  string(REGEX MATCHALL "${token}" tokens "${code}")
  set(${result} "${tokens}" PARENT_SCOPE)
endfunction()

# Two-letter names in mixed case, which no standard header uses, less those that the source does.
function(free_names result taken)
  string(REGEX MATCHALL "." small "abcdefghijklmnopqrstuvwxyz")
  string(TOUPPER "${small}" capitals)
  set(names)
  foreach(capital IN LISTS capitals)
    foreach(other IN LISTS small)
      list(APPEND names ${capital}${other} ${other}${capital})
    endforeach()
  endforeach()
  string(REGEX MATCHALL "[A-Za-z0-9_]+" taken "${taken}")
  list(FILTER taken INCLUDE REGEX "^..$")
  list(REMOVE_ITEM names uR ${taken})  # uR starts a raw string.
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Sets `short_WORD` for each word of `tokens` whose macro saves more than it costs, and `macros` to
# their definitions.
macro(choose_macros)
  set(words "${tokens}")
  list(FILTER words INCLUDE REGEX "^[A-Za-z_${left_bracket}][^@][^@]+$")
  foreach(word IN LISTS words)
    string(APPEND "tally_${word}" "|")
  endforeach()
  list(REMOVE_DUPLICATES words)
  list(REMOVE_ITEM words _Pragma)

  free_names(names "${code} ${directives}")
  set(macros "")
  foreach(word IN LISTS words)
    string(LENGTH "${tally_${word}}" uses)
    string(LENGTH "${word}" length)
    string(LENGTH "#define Ab ${word}\n" cost)
    math(EXPR saving "${uses} * (${length} - 2)")
    if(saving GREATER cost AND names)
      list(POP_FRONT names "short_${word}")
      string(APPEND macros "#define ${short_${word}} ${word}\n")
    endif()
  endforeach()
endmacro()

# Appends `token` to `text`, after a space only if it would otherwise merge with `last`.
macro(append_token)
  set(seam "${last} ${token}")
  if(seam MATCHES "${letter} ${letter}"
     OR (spaced AND seam MATCHES "${needs_its_space}")
     OR (spaced AND seam MATCHES "^\\.?[0-9].*([eEpP] [-+]| \\.)|^[0-9] \\."))
    string(APPEND text " ")
  endif()
  string(APPEND text "${token}")
endmacro()

function(minify result rest)
  set_literals_aside()
  if(directives MATCHES "#[ \t]*define[ \t]+([A-Za-z0-9_]+)\\(([^\n#]*\\\\\n)*[^\n#]*#")
    message(FATAL_ERROR "MINIFY cannot be used, as the macro ${CMAKE_MATCH_1} has a # or ## that"
                        " would see the shortened names. Use COMPACT.")
  endif()
  split_tokens(tokens "${code}")
  choose_macros()

  string(JOIN "|" needs_its_space
    "${letter} [0-9]*@" "@ ${letter}" "@ @"  # It would become a prefix or a suffix.
    "[-+*/%&|^<>=!] =" "\\+ \\+" "- [->]" "& &" "\\| \\|" "< [<:%]" "[>=:%] >" "[:%] :"
    "[/.>] \\*" "/ /" "\\. [.0-9]")
  foreach(variable IN ITEMS text last spaced)
    set(${variable} "")
  endforeach()
  foreach(token IN LISTS tokens)
    if(token STREQUAL " ")
      set(spaced TRUE)
      continue()
    elseif(DEFINED "short_${token}")
      set(token "${short_${token}}")
    endif()
    append_token()
    set(last "${token}")
    set(spaced FALSE)
  endforeach()

  # Puts back what was set aside, in one pass, so that no literal is taken for a stand-in.
  string(REGEX REPLACE "(`[0-9]+`)" "\n\\1\n" text "${macros}${text}\n")
  string(REGEX REPLACE "\n+" "\n" text "${text}")
  string(REGEX MATCHALL "[@`][0-9]+[@`]|[^@`]+" pieces "${text}")
  set(text "")
  foreach(piece IN LISTS pieces)
    if(piece MATCHES "^[@`]([0-9]+)")
      set(piece "${original_${CMAKE_MATCH_1}}")
    else()
      string(REPLACE "${semicolon}" ";" piece "${piece}")
      string(REPLACE "${left_bracket}" "[" piece "${piece}")
      string(REPLACE "${right_bracket}" "]" piece "${piece}")
    endif()
    string(APPEND text "${piece}")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()
