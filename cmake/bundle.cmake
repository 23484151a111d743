# Joins a program's sources and the headers that they use into one file for a contest.
#
#   cmake -DSOURCES=bot.cpp -DOUTPUT=submission.cpp [-DINCLUDE_DIRECTORIES="a;b"]
#         [-DMAX_BYTES=65536] [-DCOMPACT=ON] [-DMINIFY=ON] [-DPRUNE=ON]
#         [-DKEEP_INCLUDES="debug.h;atcoder/*"] [-DHOST_COMPILER=g++] [-DCACHE_DIRECTORY=folder]
#         [-DDEPFILE=file] -P bundle.cmake
#
# It reads C++ as the preprocessor does, so `#include` in a comment or a string is left alone.

cmake_minimum_required(VERSION 3.21)

include("${CMAKE_CURRENT_LIST_DIR}/bundle/read.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/bundle/minify.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/bundle/prune.cmake")

# ---- Including each header once ------------------------------------------------------------------
#
# We cannot tell which branch of an #if the judge will take. So `scope` names the branches that are
# open ("/" at the top, "/3/5/" two deep), and a header counts as present only inside the scope
# where it was put. If it is needed elsewhere it is put there too, and a guard keeps one copy.

macro(open_branch)
  get_property(branches GLOBAL PROPERTY branches)
  math(EXPR branches "${branches} + 1")
  set_property(GLOBAL PROPERTY branches ${branches})
  string(APPEND scope "${branches}/")
endmacro()

macro(close_branch)
  if(NOT scope STREQUAL outer_scope)  # Else it closes the file's include guard.
    string(REGEX REPLACE "[0-9]+/$" "" scope "${scope}")
  endif()
endmacro()

function(is_present result header)
  get_property(scopes GLOBAL PROPERTY "scopes of ${header}")
  set(${result} FALSE PARENT_SCOPE)
  foreach(earlier IN LISTS scopes)
    if(scope MATCHES "^${earlier}")
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

macro(mark_present header)
  set_property(GLOBAL APPEND PROPERTY "scopes of ${header}" "${scope}")
endmacro()

# Whether a pattern of KEEP_INCLUDES matches the whole of `name`. Brackets or quotes around a pattern
# are ignored, `*` stands for any text, and `?` for any character.
function(is_kept result name)
  set(${result} FALSE PARENT_SCOPE)
  foreach(pattern IN LISTS KEEP_INCLUDES)
    string(REGEX REPLACE "^[<\"](.*)[>\"]$" "\\1" pattern "${pattern}")
    string(REGEX REPLACE "[][.+^$()|\\\\]" "\\\\\\0" pattern "${pattern}")
    string(REPLACE "?" "." pattern "${pattern}")
    string(REPLACE "*" ".*" pattern "${pattern}")
    if(name MATCHES "^${pattern}$")
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Sets `path` to the header that `file` means by `target`, or to nothing, and `is_beside` to whether
# it was found from that file's own folder.
function(find_header target name)
  set(path "" PARENT_SCOPE)
  set(folders ${INCLUDE_DIRECTORIES})
  set(own_folder "")
  if(target MATCHES "^\"")
    cmake_path(GET file PARENT_PATH own_folder)
    list(PREPEND folders "${own_folder}")
  endif()
  foreach(folder IN LISTS folders)
    cmake_path(APPEND folder "${name}" OUTPUT_VARIABLE path)
    cmake_path(ABSOLUTE_PATH path)
    # /usr/include may hold gridwit, but its other headers stay the compiler's business.
    if(EXISTS "${path}" AND NOT IS_DIRECTORY "${path}"
       AND (NOT folder MATCHES "^/usr(/local)?/include/?$" OR name MATCHES "^gridwit/"))
      string(COMPARE EQUAL "${folder}" "${own_folder}" is_beside)
      set(is_beside ${is_beside} PARENT_SCOPE)
      set(path "${path}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# The text that stands for `#include target`, where the target still has its quotes or brackets.
function(expand_include result target)
  string(REGEX REPLACE "^.(.*).$" "\\1" name "${target}")
  find_header("${target}" "${name}")
  is_kept(kept "${name}")
  if(kept)
    if(path)
      set_property(GLOBAL APPEND PROPERTY kept_files "${path}")
    endif()
    set(text "#include ${target}")
  elseif(path)
    # A header that is passed through may use any library but gridwit in ways that cannot be seen.
    if(name MATCHES "(^|/)gridwit/" OR NOT (is_beside OR KEEP_INCLUDES))
      set(in_library TRUE)
    endif()
    expand_file(text "${path}")
  elseif(name MATCHES "^(bits|ext|sys|tr1|tr2)/" OR target MATCHES "^<[^/.]*(\\.h)?>$")
    set(target "<${name}>")
    is_present(present "${target}")
    set(text "")
    if(NOT present)
      mark_present("${target}")
      set(text "#include ${target}")
    endif()
  else()
    message(FATAL_ERROR "${file} includes ${target}, which is neither a standard header nor in"
                        " the include directories. To leave the line as it is, add ${name} to"
                        " KEEP_INCLUDES.")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Changes `token`, a directive, to what the bundle holds in its place, and follows the scope.
macro(follow_directive)
  if(token MATCHES "^#[ \t]*include[ \t]*([<\"].*)")
    expand_include(token "${CMAKE_MATCH_1}")
  elseif(token MATCHES "include$")
    message(FATAL_ERROR "${file}: an #include must name its file outright, not through a macro")
  elseif(token MATCHES "once$")
    mark_present("${file}")
    set(once TRUE)
    set(token "")
  elseif(token MATCHES "ifndef$" AND NOT seen_directive
         AND rest MATCHES "^[ \t]+([A-Za-z0-9_]+)[^\n]*\n[ \t\n]*#[ \t]*define[ \t]+([A-Za-z0-9_]+)"
         AND CMAKE_MATCH_1 STREQUAL CMAKE_MATCH_2 AND rest MATCHES "#[ \t]*endif[^\n]*[ \t\n]*$")
    mark_present("${file}")
  elseif(token MATCHES "^#[ \t]*if")
    open_branch()
  elseif(token MATCHES "^#[ \t]*el")
    close_branch()
    open_branch()
  elseif(token MATCHES "endif$")
    close_branch()
  endif()
  set(seen_directive TRUE)
endmacro()

# ---- Writing the bundle --------------------------------------------------------------------------

# Moves `code`, which holds no literal, to the end of `text` without its needless white space.
macro(flush_code)
  if(COMPACT)
    string(REGEX REPLACE "[ \t]*\n[ \t]*" "\n" code "${code}")
    string(REGEX REPLACE "([^\\\n])\n+" "\\1\n" code "${code}")
    string(REGEX REPLACE "[ \t]+" " " code "${code}")
  else()
    string(REGEX REPLACE "\n\n\n+" "\n\n" code "${code}")
  endif()
  string(APPEND text "${code}")
  set(code "")
endmacro()

function(expand_file result file)
  file(REAL_PATH "${file}" file)
  is_present(present "${file}")
  if(present)
    set(${result} "" PARENT_SCOPE)
    return()
  elseif(file IN_LIST open_files)
    message(FATAL_ERROR "${file} includes itself, and has no #pragma once or include guard")
  endif()
  list(APPEND open_files "${file}")
  set_property(GLOBAL APPEND PROPERTY files "${file}")
  get_property(earlier_copies GLOBAL PROPERTY "scopes of ${file}")

  read_source(rest "${file}")
  foreach(variable IN ITEMS text code before once seen_directive)
    set(${variable} "")
  endforeach()
  set(outer_scope "${scope}")
  while(NOT rest STREQUAL "")
    peek_token()
    string(LENGTH "${token}" length)
    string(SUBSTRING "${rest}" ${length} -1 rest)
    if(NOT kind STREQUAL "comment")
      string(REGEX REPLACE "^.*[^\\]\n|^\n" "" before "${before}${token}")
    elseif(COMPACT)
      set(token " ")
    endif()
    if(kind STREQUAL "directive")
      follow_directive()
    endif()
    if(kind STREQUAL "literal" OR (kind STREQUAL "directive" AND token MATCHES "\n"))
      flush_code()
      string(APPEND text "${token}")
    else()
      string(APPEND code "${token}")
    endif()
  endwhile()
  flush_code()

  if(once AND (earlier_copies OR NOT scope STREQUAL "/"))
    get_property(files GLOBAL PROPERTY files)
    list(FIND files "${file}" index)
    set(text "#ifndef BUNDLED_${index}\n#define BUNDLED_${index}\n${text}#endif\n")
  endif()
  if(PRUNE AND in_library)
    set(text "#bundle_begin\n${text}#bundle_end\n")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(write_depfile)
  get_property(files GLOBAL PROPERTY files)
  list(PREPEND files "${OUTPUT}:")
  list(TRANSFORM files REPLACE "([ #])" "\\\\\\1")
  list(JOIN files " " rule)
  file(WRITE "${DEPFILE}" "${rule}\n")
endfunction()

if(NOT SOURCES OR NOT OUTPUT)
  message(FATAL_ERROR "Usage: cmake -DSOURCES=bot.cpp -DOUTPUT=submission.cpp -P bundle.cmake")
endif()

if(NOT "${MAX_BYTES}" MATCHES "^[0-9]*$")
  message(FATAL_ERROR "MAX_BYTES must be a number of bytes, such as 65536, not '${MAX_BYTES}'")
endif()

# Run by hand, the script finds the headers that it was installed or checked out with.
list(REMOVE_ITEM INCLUDE_DIRECTORIES "")
foreach(folder IN ITEMS ../include ../../../include)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}" NORMALIZE)
  if(EXISTS "${folder}/gridwit/version.hpp")
    list(APPEND INCLUDE_DIRECTORIES "${folder}")
  endif()
endforeach()

if(MINIFY)
  set(COMPACT ON)
endif()
set_property(GLOBAL PROPERTY branches 0)
set(scope "/")
set(in_library FALSE)
set(bundle "")
foreach(source IN LISTS SOURCES)
  if(NOT EXISTS "${source}")
    message(FATAL_ERROR "There is no source file ${source}")
  endif()
  expand_file(expanded "${source}")
  string(APPEND bundle "${expanded}")
endforeach()
if(PRUNE)
  get_property(kept_files GLOBAL PROPERTY kept_files)
  prune(bundle "${bundle}" ${kept_files})
endif()
if(MINIFY)
  minify(bundle "${bundle}")
endif()

file(REAL_PATH "${OUTPUT}" real_output)
get_property(files GLOBAL PROPERTY files)
if(real_output IN_LIST files)
  message(FATAL_ERROR "The output ${OUTPUT} is one of the bundle's own sources")
endif()
string(LENGTH "${bundle}" size)
if(MAX_BYTES AND size GREATER MAX_BYTES)
  file(REMOVE "${OUTPUT}")  # A stale bundle could be submitted by mistake.
  message(FATAL_ERROR "${OUTPUT} would have ${size} bytes, past the limit of ${MAX_BYTES}."
                      " PRUNE, COMPACT, MINIFY and narrower includes each make it smaller.")
endif()
file(WRITE "${OUTPUT}.tmp" "${bundle}")
file(RENAME "${OUTPUT}.tmp" "${OUTPUT}")
if(DEPFILE)
  write_depfile()
endif()
