# Leaves out of a bundle what its program cannot reach. The work is done by the C++ program in
# pruner/, which is compiled on first use and kept in a cache folder.

set(pruner_sources "${CMAKE_CURRENT_LIST_DIR}/pruner")

# The first of the usual cache folders that can be written. The script's own may be read-only.
function(find_cache_folder result)
  set(folders ${CACHE_DIRECTORY})
  foreach(home IN ITEMS "$ENV{XDG_CACHE_HOME}" "$ENV{LOCALAPPDATA}" "$ENV{HOME}/.cache")
    if(NOT home MATCHES "^(/\\.cache)?$")
      list(APPEND folders "${home}/gridwit")
    endif()
  endforeach()
  cmake_path(REPLACE_FILENAME OUTPUT ".gridwit-cache" OUTPUT_VARIABLE beside_output)
  foreach(folder IN LISTS folders beside_output)
    cmake_path(ABSOLUTE_PATH folder)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}" ERROR_QUIET)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/lock"
                    RESULT_VARIABLE failed ERROR_QUIET)
    if(NOT failed)
      set(${result} "${folder}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "PRUNE found no folder that it can write to. Name one in CACHE_DIRECTORY.")
endfunction()

# Whether `program` is a pruner that runs here. One from a cross-compiler does not.
function(pruner_runs result program)
  execute_process(COMMAND "${program}" ERROR_VARIABLE usage OUTPUT_QUIET)
  string(REGEX MATCH "^Usage: pruner" runs "${usage}")
  set(${result} "${runs}" PARENT_SCOPE)
endfunction()

# Compiles the pruner with the first compiler that makes one which runs.
function(compile_pruner program)
  separate_arguments(environment_compiler NATIVE_COMMAND "$ENV{CXX}")
  cmake_path(GET program PARENT_PATH folder)
  set(log "")
  foreach(compiler IN ITEMS "${HOST_COMPILER}" "${environment_compiler}" c++ g++ clang++ cl)
    if(compiler STREQUAL "")
      continue()
    elseif(compiler MATCHES "(^|[/\\\\-])cl(\\.exe)?$")
      set(flags /nologo /std:c++20 /EHsc "/Fe${program}")
    else()
      set(flags -std=c++20 -o "${program}")
    endif()
    execute_process(COMMAND ${compiler} ${flags} "${pruner_sources}/main.cpp"
                    WORKING_DIRECTORY "${folder}"
                    RESULT_VARIABLE status OUTPUT_VARIABLE messages ERROR_VARIABLE messages)
    pruner_runs(runs "${program}")
    if(runs)
      return()
    endif()
    string(APPEND log "\n ${compiler}: ${status}\n${messages}")
  endforeach()
  message(FATAL_ERROR "PRUNE needs a C++20 compiler for this machine. Name one in HOST_COMPILER."
                      " These were tried:${log}")
endfunction()

function(find_pruner result)
  file(GLOB sources "${pruner_sources}/*pp")
  set(version "")
  foreach(source IN LISTS sources)
    file(SHA1 "${source}" hash)
    string(SHA1 version "${version}${hash}")
  endforeach()
  find_cache_folder(folder)
  set(program "${folder}/pruner-${version}")
  if(CMAKE_HOST_WIN32)
    string(APPEND program ".exe")
  endif()

  file(LOCK "${folder}/lock" GUARD FUNCTION)  # In a parallel build, one compiles and the rest wait.
  pruner_runs(runs "${program}")
  if(NOT runs)
    compile_pruner("${program}")
  endif()
  set(${result} "${program}" PARENT_SCOPE)
endfunction()

# `text` has `#bundle_begin` and `#bundle_end` around each library header. The result has neither.
# The other arguments are headers that the bundle still includes: what they mention is kept too.
function(prune result text)
  find_pruner(pruner)
  file(WRITE "${OUTPUT}.whole" "${text}")
  set(layout plain)
  if(COMPACT)
    set(layout compact)
  endif()
  execute_process(COMMAND "${pruner}" ${layout} "${OUTPUT}.whole" "${OUTPUT}.pruned" ${ARGN}
                  RESULT_VARIABLE failed ERROR_VARIABLE messages)
  if(NOT failed)
    file(READ "${OUTPUT}.pruned" text)
  endif()
  file(REMOVE "${OUTPUT}.whole" "${OUTPUT}.pruned")
  if(failed)
    message(FATAL_ERROR "${pruner} failed (${failed}): ${messages}")
  elseif(NOT messages STREQUAL "")
    message(WARNING "${messages}")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()
