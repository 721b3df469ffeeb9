add_library(gtelight STATIC status.c)
add_library(gtelight::gtelight ALIAS gtelight)
gtelight_strict(gtelight)
target_compile_features(gtelight PUBLIC c_std_11)
target_include_directories(gtelight
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(gtelight PRIVATE -ffreestanding -fno-stack-protector)
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^mips")
  set_target_properties(gtelight PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_subdirectory(gte)
  add_subdirectory(simd)
endif()
