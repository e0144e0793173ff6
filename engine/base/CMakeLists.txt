find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
find_path(UTFCPP_FOLDER utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)

zkgpu_library(zkgpu_base fmt::fmt OpenSSL::Crypto Threads::Threads)
target_include_directories(zkgpu_base SYSTEM PUBLIC ${UTFCPP_FOLDER})
