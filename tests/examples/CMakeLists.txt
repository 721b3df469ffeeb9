get_property(examples GLOBAL PROPERTY GTELIGHT_EXAMPLES)
if(GTELIGHT_FOR_PS1)
  foreach(name IN LISTS examples)
    gtelight_ps1_executable(${name}-still SOURCES still.c
                            LINK ${name}-code example_platform emulator_guest)
    target_link_options(${name}-still PRIVATE -Wl,--wrap=example_draw)
    add_dependencies(examples ${name}-still)
  endforeach()
  return()
endif()

if(TARGET emulator_harness)
  gtelight_test(examples LINK emulator_harness tools_image)
  target_compile_definitions(test_examples PRIVATE PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  add_dependencies(test_examples examples gtelight_console_examples)
endif()

gtelight_register_test(doc_code ${CMAKE_CURRENT_SOURCE_DIR}/doc_code.sh
  $<TARGET_FILE:gtelight_cli> $<TARGET_FILE:gtelight> $<TARGET_FILE:gtelight_shading> -lm
  $<$<BOOL:${GTELIGHT_SANITIZE}>:-fsanitize=address,undefined> COMMAND_EXPAND_LISTS)
