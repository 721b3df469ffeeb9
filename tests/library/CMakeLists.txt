add_library(test_stage STATIC random_stage.c stage.c stage_checks.c)
target_include_directories(test_stage PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_stage PUBLIC test_support)

gtelight_test(math)
gtelight_test(lighting)
gtelight_test(highlight)
gtelight_test(highlight_error)
gtelight_test(sources)
gtelight_test(mesh LINK test_stage)
gtelight_test(mesh_lamps LINK test_stage)
gtelight_test(cutting LINK test_stage tools_raster)
gtelight_test(mesh_limits LINK test_stage)

if(NOT GTELIGHT_SANITIZE)
  gtelight_register_test(freestanding ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    -DLIBRARY=$<TARGET_FILE:gtelight> -P ${CMAKE_CURRENT_SOURCE_DIR}/freestanding.cmake)
endif()
