gtelight_test(viewer_controls LINK tools_viewer)
gtelight_test(viewer_reload LINK tools_viewer)

find_program(GTELIGHT_XVFB_RUN xvfb-run)
find_program(GTELIGHT_XDOTOOL xdotool)
if(GTELIGHT_XVFB_RUN AND GTELIGHT_XDOTOOL)
  gtelight_register_test(viewer_window ${GTELIGHT_XVFB_RUN} -a -s "-noreset -screen 0 1280x720x24"
    ${GTELIGHT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_window.py)
  set_property(TEST viewer_window PROPERTY ENVIRONMENT GTELIGHT=$<TARGET_FILE:gtelight_cli>
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0)
else()
  gtelight_register_test(viewer_window sh -c
    "echo 'skipped: needs xvfb, xauth and xdotool' && exit 77")
endif()
