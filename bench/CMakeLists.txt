if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(host)
endif()
