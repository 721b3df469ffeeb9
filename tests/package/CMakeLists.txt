# A sanitized library would need its runtime in each consumer.
if(NOT GTELIGHT_SANITIZE)
  gtelight_register_test(install ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR})
endif()
