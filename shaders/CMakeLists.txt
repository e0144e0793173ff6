find_program(GLSLANG glslangValidator REQUIRED)
find_program(SPIRV_OPT spirv-opt REQUIRED)
find_program(SPIRV_VAL spirv-val REQUIRED)

# The variants, by their names in the tables of fields, hashes and curves.
# A test fails if a plan needs a variant that is missing here.
set(ZKGPU_ONE_WORD_FIELDS goldilocks babybear koalabear CACHE INTERNAL "")
set(ZKGPU_FIELDS ${ZKGPU_ONE_WORD_FIELDS} bn254 bls12_381 CACHE INTERNAL "")
set(ZKGPU_BUNDLES babybear_x2 babybear_x4 koalabear_x2 koalabear_x4 CACHE INTERNAL "")
set(ZKGPU_CURVES bn254 bls12_381 CACHE INTERNAL "")
set(ZKGPU_GROUPS bn254_g1 bn254_g2 bls12_381_g1 bls12_381_g2 CACHE INTERNAL "")
set(in_every_role poseidon2_babybear poseidon2_koalabear poseidon2_goldilocks
                  poseidon2_babybear_doubles poseidon2_koalabear_doubles
                  poseidon2_babybear_general poseidon2_koalabear_general poseidon2_goldilocks_general)
set(of_rows_alone poseidon2_bn254_width3 poseidon2_babybear_width24 poseidon2_koalabear_width24
                  poseidon2_babybear_width24_doubles poseidon2_koalabear_width24_doubles)
set(keccaks keccak_babybear keccak_koalabear)
set(ZKGPU_TRANSCRIPT_SPONGES ${in_every_role} ${of_rows_alone} ${keccaks} CACHE INTERNAL "")
set(ZKGPU_SPONGES ${ZKGPU_TRANSCRIPT_SPONGES} tip5 CACHE INTERNAL "")
set(ZKGPU_COMPRESSIONS ${in_every_role} ${keccaks} poseidon2_bn254_width2 tip5 CACHE INTERNAL "")
set(ZKGPU_TEAM_COMPRESSIONS poseidon2_babybear poseidon2_koalabear poseidon2_goldilocks tip5 CACHE INTERNAL "")
set(ZKGPU_TEAM_SPONGES ${ZKGPU_TEAM_COMPRESSIONS} poseidon2_babybear_width24 poseidon2_koalabear_width24
    CACHE INTERNAL "")
set(ZKGPU_PERMUTATIONS ${in_every_role} ${of_rows_alone} poseidon2_bn254_width2 poseidon2_goldilocks_width12 tip5
    CACHE INTERNAL "")

# Inlines every function, unrolls each [[unroll]] loop that has no break or continue, and breaks the arrays into
# single values. Left to do this itself on long arithmetic, NVIDIA's driver 580 may take many seconds and still
# keep arrays in memory. Each round of folding uncovers more constant indices. Unrolling each function before it
# is inlined makes the whole thirty times as fast on the curves' shaders.
set(fold --loop-unroll --ccp --simplify-instructions --eliminate-dead-branches --eliminate-dead-code-aggressive
         --scalar-replacement=0 --convert-local-access-chains --ssa-rewrite)
set(ZKGPU_FLATTEN
    --eliminate-dead-functions --merge-return --scalar-replacement=0 --ssa-rewrite ${fold} ${fold} ${fold} --merge-blocks
    --inline-entry-points-exhaustive --eliminate-dead-functions
    --scalar-replacement=0 --ssa-rewrite ${fold} ${fold} ${fold} --simplify-instructions --eliminate-dead-branches
    --eliminate-dead-code-aggressive --merge-blocks
    CACHE INTERNAL "")

# zkgpu_shader(pass.comp VARIANTS a b), called in the folder ntt, compiles the shaders "ntt/pass.a" and
# "ntt/pass.b" with the macro VARIANT_a or VARIANT_b defined. Without variants it compiles "ntt/pass".
# FLATTEN runs the passes above on them.
function(zkgpu_shader source)
  cmake_parse_arguments(PARSE_ARGV 1 shader FLATTEN "" VARIANTS)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${CMAKE_CURRENT_LIST_DIR})
  cmake_path(GET CMAKE_CURRENT_LIST_DIR FILENAME folder)
  cmake_path(GET source STEM stem)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/spirv/${folder})
  if(NOT shader_VARIANTS)
    zkgpu_compile_shader(${folder}/${stem} ${source} ${shader_FLATTEN})
  endif()
  foreach(variant ${shader_VARIANTS})
    zkgpu_compile_shader(${folder}/${stem}.${variant} ${source} ${shader_FLATTEN} -DVARIANT_${variant})
  endforeach()
endfunction()

function(zkgpu_compile_shader name source flatten)
  set(spirv ${CMAKE_CURRENT_BINARY_DIR}/spirv/${name}.spv)
  if(flatten)
    set(flattening COMMAND ${SPIRV_OPT} --target-env=vulkan1.2 ${ZKGPU_FLATTEN} -o ${spirv} ${spirv})
  endif()
  add_custom_command(
    OUTPUT ${spirv}
    COMMAND ${GLSLANG} --quiet --target-env vulkan1.2 ${ARGN} -I${PROJECT_SOURCE_DIR}/shaders
            -I${PROJECT_BINARY_DIR}/shaders --depfile ${spirv}.d -o ${spirv} ${source}
    ${flattening}
    COMMAND ${SPIRV_VAL} --target-env vulkan1.2 ${spirv}
    DEPENDS ${source}
    DEPFILE ${spirv}.d
    COMMENT "Compiling the shader ${name}"
    VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY zkgpu_shader_names ${name})
endfunction()

# zkgpu_shader_constants(constants.cpp), called in the folder field, builds that program. What it prints is
# the include "generated/field/constants.glsl".
function(zkgpu_shader_constants source)
  cmake_path(GET CMAKE_CURRENT_LIST_DIR FILENAME folder)
  cmake_path(GET source STEM stem)
  set(printer print_${folder}_${stem})
  set(glsl ${PROJECT_BINARY_DIR}/shaders/generated/${folder}/${stem}.glsl)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/shaders/generated/${folder})
  add_executable(${printer} ${CMAKE_CURRENT_LIST_DIR}/${source})
  set_target_properties(${printer} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                                              COMPILE_WARNING_AS_ERROR ${warnings_are_errors})
  target_compile_options(${printer} PRIVATE -O0 -Wall -Wextra -Wconversion)
  target_link_libraries(${printer} PRIVATE zkgpu_curves)
  add_custom_command(
    OUTPUT ${glsl}
    COMMAND ${printer} > ${glsl}.new
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${glsl}.new ${glsl}
    DEPENDS ${printer}
    COMMENT "Writing generated/${folder}/${stem}.glsl"
    VERBATIM)
  target_sources(zkgpu_glsl_constants PRIVATE ${glsl})
endfunction()

# Puts the shaders of the calling directory into `target`, as the list that zkgpu::shaders::<list>() returns.
function(zkgpu_embed_shaders target list)
  get_property(names DIRECTORY PROPERTY zkgpu_shader_names)
  foreach(name ${names})
    set(spirv ${CMAKE_CURRENT_BINARY_DIR}/spirv/${name}.spv)
    string(MAKE_C_IDENTIFIER zkgpu_${list}_${name} symbol)
    string(APPEND embeddings "EMBED(${symbol}, \"${spirv}\")\n")
    string(APPEND entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND binaries ${spirv})
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${list}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/shaders/catalogue.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${binaries}")
  target_sources(${target} PRIVATE ${source})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  add_dependencies(${target} zkgpu_glsl_constants)
endfunction()

add_custom_target(zkgpu_glsl_constants)

# Included rather than added, since a target sees only the custom commands of its own directory.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder ${folders})
  include(${folder})
endforeach()

if(ZKGPU_REUSE)
  add_library(zkgpu_shaders STATIC IMPORTED GLOBAL)
  set_target_properties(zkgpu_shaders PROPERTIES IMPORTED_LOCATION ${ZKGPU_REUSE}/shaders/libzkgpu_shaders.a)
else()
  add_library(zkgpu_shaders STATIC)
  zkgpu_embed_shaders(zkgpu_shaders built_in)
endif()
