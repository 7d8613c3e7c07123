# cmake -B build && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.16)
project(countdown CXX)

find_package(offstage 0.1 REQUIRED)

add_executable(countdown countdown.cpp)
target_compile_features(countdown PRIVATE cxx_std_14)
target_link_libraries(countdown PRIVATE offstage::offstage)

enable_testing()
add_test(NAME countdown COMMAND countdown)
add_test(NAME scenarios COMMAND offstage::command test "${CMAKE_CURRENT_SOURCE_DIR}/scenarios")
