# Sets GTELIGHT_FOR_PS1 in a build that targets the console, under any toolchain file.

# An SDK may add its flags to each target, where a trial compilation does not see them.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "mipsel" AND NOT UNIX)
  set(GTELIGHT_FOR_PS1 TRUE)
elseif(CMAKE_CROSSCOMPILING)
  include(CheckSourceCompiles)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/include)
  check_source_compiles(C "#include <gtelight/gte.h>\nchar console[GTL_CONSOLE ? 1 : -1];"
                        GTELIGHT_FOR_PS1)
endif()
if(NOT GTELIGHT_FOR_PS1)
  return()
endif()

enable_language(ASM)
set(CMAKE_ASM_FLAGS ${CMAKE_C_FLAGS}) # a toolchain file may name the processor for C alone

# One of this project's own programs. OPTIONS, such as -O0, replace the default of -O2.
function(gtelight_ps1_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;OPTIONS")
  add_executable(${name} ${arg_SOURCES})
  gtelight_strict(${name})
  target_compile_options(${name} PRIVATE -O2 ${arg_OPTIONS})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  gtelight_make_ps1_executable(${name})
endfunction()
