if(NOT CMAKE_CROSSCOMPILING)
  add_library(gte_case_file STATIC case_file.c)
  target_link_libraries(gte_case_file PUBLIC test_support)

  gtelight_test(gte LINK gtelight)
  gtelight_test(gte_cases LINK gtelight gte_case_file)
endif()
