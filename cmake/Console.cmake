# The console's programs. A PC build runs this same source tree again under toolchain-ps1.cmake.
#
#   GTELIGHT_FOR_PS1      true in the build that targets the console
#   gtelight_player       in a PC build that found the MIPS compiler, the target that builds the
#                         file GTELIGHT_PLAYER
#   gtelight_console      in such a build with tests, the target that builds every program
#   GTELIGHT_CONSOLE_DIR  in such a build, the folder that then holds NAME.exe and NAME.elf

if(CMAKE_SYSTEM_NAME STREQUAL "Generic" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "mipsel")
  set(GTELIGHT_FOR_PS1 TRUE)
  enable_language(ASM)
elseif(GTELIGHT_TOOLS)
  find_program(GTELIGHT_MIPS_COMPILER mipsel-linux-gnu-gcc)
  if(GTELIGHT_MIPS_COMPILER)
    include(ExternalProject)
    set(console_settings -DCMAKE_TOOLCHAIN_FILE=${CMAKE_CURRENT_LIST_DIR}/toolchain-ps1.cmake
                         -DCMAKE_C_COMPILER=${GTELIGHT_MIPS_COMPILER}
                         -DGTELIGHT_WERROR=${GTELIGHT_WERROR})

    # The player has a build of its own, since the command embeds it and other programs may need
    # the command.
    set(GTELIGHT_PLAYER ${PROJECT_BINARY_DIR}/player/bin/player.exe)
    ExternalProject_Add(gtelight_player
      SOURCE_DIR ${PROJECT_SOURCE_DIR}
      BINARY_DIR ${PROJECT_BINARY_DIR}/player
      CMAKE_ARGS ${console_settings}
      BUILD_ALWAYS ON
      BUILD_BYPRODUCTS ${GTELIGHT_PLAYER}
      INSTALL_COMMAND "")

    if(GTELIGHT_TESTS)
      set(GTELIGHT_CONSOLE_DIR ${PROJECT_BINARY_DIR}/console/bin)
      ExternalProject_Add(gtelight_console
        SOURCE_DIR ${PROJECT_SOURCE_DIR}
        BINARY_DIR ${PROJECT_BINARY_DIR}/console
        CMAKE_ARGS ${console_settings} -DGTELIGHT_TESTS=ON
                   -DGTELIGHT_COMMAND=${PROJECT_BINARY_DIR}/bin/gtelight
        BUILD_ALWAYS ON
        INSTALL_COMMAND "")
    endif()
  else()
    message(STATUS "No gcc-mipsel-linux-gnu: nothing is built for the console")
  endif()
endif()

# Links `target` by `script` into TARGET.elf, and copies its bare bytes to TARGET.<extension>.
function(gtelight_ps1_image target script extension)
  set_target_properties(${target} PROPERTIES SUFFIX .elf LINK_DEPENDS ${script})
  target_link_options(${target} PRIVATE -T${script})
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:${target}>
            $<TARGET_FILE_DIR:${target}>/${target}.${extension})
endfunction()

# Builds NAME.exe, a PS-EXE that calls main(). OPTIONS, such as -O0, replace the default of -O2.
function(gtelight_ps1_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;OPTIONS")
  add_executable(${name} ${arg_SOURCES})
  gtelight_strict(${name})
  target_compile_options(${name} PRIVATE -O2 ${arg_OPTIONS})
  target_link_libraries(${name} PRIVATE ${arg_LINK} ps1_system)
  gtelight_ps1_image(${name} ${PROJECT_SOURCE_DIR}/ps1/executable.ld exe)
endfunction()
