# What find_package(gridwit) gives: the target gridwit::gridwit and the function gridwit_bundle.

# The package has no components, so it cannot meet a request for one.
function(gridwit_refuse_components)
  foreach(component IN LISTS gridwit_FIND_COMPONENTS)
    set(gridwit_${component}_FOUND FALSE PARENT_SCOPE)
    if(gridwit_FIND_REQUIRED_${component})
      set(gridwit_FOUND FALSE PARENT_SCOPE)
      set(gridwit_NOT_FOUND_MESSAGE
        "gridwit has no component \"${component}\": gridwit::gridwit holds every module."
        PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# In a function, so that the variables of the included files stay out of the consumer's scope.
function(gridwit_import_target)
  if(NOT TARGET gridwit::gridwit)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GridwitDependencies.cmake")
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gridwit-targets.cmake")
    target_link_libraries(gridwit::gridwit INTERFACE gridwit::boost)
  endif()
endfunction()

set(gridwit_FOUND TRUE)
gridwit_refuse_components()
if(gridwit_FOUND)
  gridwit_import_target()
  include("${CMAKE_CURRENT_LIST_DIR}/GridwitBundle.cmake")
endif()
