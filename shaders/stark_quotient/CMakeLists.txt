foreach(stage load selectors interpret divide)
  zkgpu_shader(${stage}.comp VARIANTS babybear koalabear)
endforeach()
