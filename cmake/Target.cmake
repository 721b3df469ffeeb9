# Gives a target the project's language level and warnings.
function(gtelight_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wconversion;-Wshadow;-Wmissing-prototypes>"
      $<$<BOOL:${GTELIGHT_WERROR}>:-Werror>)
  endif()
endfunction()
