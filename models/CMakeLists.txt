# Apart from the main library, which has no floats and needs no libm.
add_library(gtelight_shading STATIC lamp.c shade.c terms.c)
gtelight_strict(gtelight_shading)
set_target_properties(gtelight_shading PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME shading)
target_include_directories(gtelight_shading PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(gtelight_shading PRIVATE m)
target_link_libraries(gtelight INTERFACE gtelight_shading)
