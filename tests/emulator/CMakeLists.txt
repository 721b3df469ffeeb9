find_program(GTELIGHT_MEDNAFEN mednafen PATHS /usr/games)
if(NOT GTELIGHT_MEDNAFEN)
  return()
endif()
find_package(ZLIB REQUIRED)

add_library(emulator_harness STATIC emulator.c pad.c process.c state.c)
gtelight_strict(emulator_harness)
target_include_directories(emulator_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(emulator_harness PUBLIC gtelight tools_executable ZLIB::ZLIB)
target_compile_definitions(emulator_harness
  PUBLIC GTELIGHT_CONSOLE_DIR="${GTELIGHT_CONSOLE_DIR}"
  PRIVATE GTELIGHT_MEDNAFEN="${GTELIGHT_MEDNAFEN}")
add_dependencies(emulator_harness gtelight_console)

add_library(emulator_interpreted STATIC interpreted.c)
gtelight_strict(emulator_interpreted)
target_include_directories(emulator_interpreted PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(emulator_interpreted PUBLIC tools_r3000)
