find_program(GTELIGHT_MEDNAFEN mednafen PATHS /usr/games)
if(NOT GTELIGHT_MEDNAFEN)
  return()
endif()
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)

gtelight_tool_library(emulator SOURCES emulator.c pad.c process.c state.c
  LINK gtelight tools_executable PkgConfig::zlib)
target_compile_definitions(tools_emulator
  PUBLIC GTELIGHT_CONSOLE_DIR="${GTELIGHT_CONSOLE_DIR}"
  PRIVATE GTELIGHT_MEDNAFEN="${GTELIGHT_MEDNAFEN}")
add_dependencies(tools_emulator gtelight_console)
