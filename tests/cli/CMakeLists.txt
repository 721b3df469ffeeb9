# Debian's own Python first, since that is the one that sees python3-pil.
find_program(GTELIGHT_PYTHON python3 HINTS /usr/bin REQUIRED)

foreach(name labels triangle_limit
             render bake highlights torch budget export depfile tim failures turntable real_models)
  gtelight_register_test(cli_${name}
    ${GTELIGHT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT
    "GTELIGHT=$<TARGET_FILE:gtelight_cli>;GTELIGHT_PLAYER=${GTELIGHT_PLAYER}")
endforeach()
