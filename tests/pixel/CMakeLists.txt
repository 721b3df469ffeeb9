foreach(name pixel_lighting pixel_surfaces)
  gtelight_test(${name} SOURCES studio.c LINK tools_scene_file tools_pixel)
endforeach()

find_program(GTELIGHT_PYTHON python3 HINTS /usr/bin REQUIRED)
gtelight_register_test(pixel_command
  ${GTELIGHT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_pixel_command.py)
set_tests_properties(pixel_command PROPERTIES ENVIRONMENT
  "GTELIGHT=$<TARGET_FILE:gtelight_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
