# The three scripts here are written from the options' declarations, by the target `completions`.
add_executable(write_completions write_completions.cpp)
set_target_properties(write_completions PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                                                   COMPILE_WARNING_AS_ERROR ${warnings_are_errors})
target_compile_options(write_completions PRIVATE -O0 -Wall -Wextra -Wconversion)
target_link_libraries(write_completions PRIVATE zkgpu_cli)
add_custom_target(completions COMMAND write_completions ${CMAKE_CURRENT_SOURCE_DIR})
