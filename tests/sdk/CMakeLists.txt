# These only compile, so a sanitized tree would only repeat them.
if(GTELIGHT_SANITIZE)
  return()
endif()
find_program(GTELIGHT_MIPS_CXX_COMPILER mipsel-linux-gnu-g++)
if(NOT TARGET gtelight_console OR NOT GTELIGHT_MIPS_CXX_COMPILER)
  gtelight_register_test(sdk_flags sh -c "echo 'skipped: needs g++-mipsel-linux-gnu' && exit 77")
  return()
endif()

find_program(GTELIGHT_PYTHON python3 HINTS /usr/bin REQUIRED)
gtelight_register_test(sdk_flags ${GTELIGHT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_flags.py)
set_tests_properties(sdk_flags PROPERTIES ENVIRONMENT CONSOLE_BUILD=${GTELIGHT_CONSOLE_DIR}/..)
