cmake_minimum_required(VERSION 3.21)
project(gtelight VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Lighting for the original PlayStation, bit for bit the same on a PC")

include(CMakeDependentOption)
include(GNUInstallDirs)
include(cmake/Target.cmake)

cmake_dependent_option(GTELIGHT_TOOLS "Build the gtelight command" ON
                       "PROJECT_IS_TOP_LEVEL;NOT CMAKE_CROSSCOMPILING" OFF)
option(GTELIGHT_TESTS "Build the tests, examples and benchmarks" OFF)
option(GTELIGHT_WERROR "Treat warnings as errors" OFF)
option(GTELIGHT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

if(GTELIGHT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Console.cmake)
if(GTELIGHT_FOR_PS1)
  add_subdirectory(ps1)
  if(GTELIGHT_TESTS)
    add_subdirectory(tools/emulator/guest)
    add_subdirectory(tests/console/programs)
  endif()
  return() # the library has no console back end
endif()

add_subdirectory(src)
if(GTELIGHT_TOOLS)
  add_subdirectory(tools)
endif()
if(GTELIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
include(cmake/Install.cmake)
