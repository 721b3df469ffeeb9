gtelight_register_test(layout ${GTELIGHT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_layout.py)
