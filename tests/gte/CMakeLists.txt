if(CMAKE_SYSTEM_PROCESSOR MATCHES "^mips")
  return()
endif()

add_executable(test_kernels test_kernels.c batch_states.c emulated_avx512.c)
target_include_directories(test_kernels PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_kernels PRIVATE _GNU_SOURCE)
target_compile_options(test_kernels PRIVATE -Wall -Wextra -Wno-psabi)
target_link_libraries(test_kernels PRIVATE gtelight m)
add_test(NAME kernels COMMAND test_kernels)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(gte_case_file STATIC case_file.c)
target_link_libraries(gte_case_file PUBLIC test_support)

gtelight_test(gte SOURCES batch_states.c LINK gtelight)
gtelight_test(gte_cases LINK gtelight gte_case_file)

# The cross build has no sanitizers, so a sanitized tree would only repeat it.
if(NOT GTELIGHT_SANITIZE)
  gtelight_register_test(kernels_aarch64 ${CMAKE_CTEST_COMMAND}
    --build-and-test ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/aarch64
    --build-generator ${CMAKE_GENERATOR} --build-target test_kernels --build-noclean
    --build-options --toolchain ${PROJECT_SOURCE_DIR}/cmake/toolchain-aarch64.cmake
                    -DGTELIGHT_TESTS=ON -DGTELIGHT_WERROR=${GTELIGHT_WERROR}
    --test-command ${CMAKE_CTEST_COMMAND} -R "^kernels$" --no-tests=error --verbose)
endif()
