# A PC build runs this same source tree again under toolchain-ps1.cmake, if it finds the compiler.
#
#   gtelight_player       the target that builds the files GTELIGHT_PLAYER and
#                         GTELIGHT_PLAYER_FUNCTIONS, and installs the console's package into the
#                         folder GTELIGHT_CONSOLE_PACKAGE
#   gtelight_console      with tests, the target that builds every program
#   GTELIGHT_CONSOLE_DIR  the folder that then holds NAME.exe and NAME.elf

find_program(GTELIGHT_MIPS_COMPILER mipsel-linux-gnu-gcc)
if(NOT GTELIGHT_MIPS_COMPILER)
  message(STATUS "No gcc-mipsel-linux-gnu: nothing is built for the console")
  return()
endif()

include(ExternalProject)
set(console_settings -DCMAKE_TOOLCHAIN_FILE=${CMAKE_CURRENT_LIST_DIR}/toolchain-ps1.cmake
                     -DCMAKE_C_COMPILER=${GTELIGHT_MIPS_COMPILER}
                     -DGTELIGHT_WERROR=${GTELIGHT_WERROR})
# CMake would add the PC's flags from the environment to the console's.
set(console_cmake ${CMAKE_COMMAND} -E env --unset=CFLAGS --unset=ASMFLAGS --unset=LDFLAGS
                  --unset=CMAKE_BUILD_TYPE --unset=DESTDIR ${CMAKE_COMMAND})
set(configure ${console_cmake} -S <SOURCE_DIR> -G ${CMAKE_GENERATOR} ${console_settings})

# The player has a build of its own, since the command embeds it and other programs may need the
# command.
set(GTELIGHT_PLAYER ${PROJECT_BINARY_DIR}/player/bin/player.exe)
set(GTELIGHT_PLAYER_FUNCTIONS ${PROJECT_BINARY_DIR}/player/bin/player_functions.inc)
set(GTELIGHT_CONSOLE_PACKAGE ${PROJECT_BINARY_DIR}/gtelight-ps1)
ExternalProject_Add(gtelight_player
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${PROJECT_BINARY_DIR}/player
  CONFIGURE_COMMAND ${configure} -DCMAKE_INSTALL_MESSAGE=NEVER
  BUILD_COMMAND ${CMAKE_COMMAND} --build .
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${GTELIGHT_PLAYER} ${GTELIGHT_PLAYER_FUNCTIONS}
  INSTALL_COMMAND ${console_cmake} --install . --prefix ${GTELIGHT_CONSOLE_PACKAGE})

if(GTELIGHT_TESTS)
  set(GTELIGHT_CONSOLE_DIR ${PROJECT_BINARY_DIR}/console/bin)
  ExternalProject_Add(gtelight_console
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${PROJECT_BINARY_DIR}/console
    CONFIGURE_COMMAND ${configure} -DGTELIGHT_TESTS=ON
                      -DGTELIGHT_COMMAND=${PROJECT_BINARY_DIR}/bin/gtelight
    BUILD_COMMAND ${CMAKE_COMMAND} --build .
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
endif()
