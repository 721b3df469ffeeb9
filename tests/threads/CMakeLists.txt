# ThreadSanitizer must see the library's own code, and cannot be combined with AddressSanitizer.
if(GTELIGHT_SANITIZE)
  return()
endif()
find_package(Threads REQUIRED)
get_target_property(library_sources gtelight SOURCES)

add_executable(test_threads test_threads.c ${library_sources})
target_include_directories(test_threads PRIVATE .. ${PROJECT_SOURCE_DIR}/include
                           ${PROJECT_SOURCE_DIR}/src)
target_compile_options(test_threads PRIVATE -fsanitize=thread -O0 -g1)
target_link_options(test_threads PRIVATE -fsanitize=thread)
target_link_libraries(test_threads PRIVATE PkgConfig::cmocka Threads::Threads)
gtelight_add_pack(test_threads scene.yaml shared.h)
gtelight_register_test(threads test_threads)
