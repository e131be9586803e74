# The C++ face's tests pass matrices to and from Eigen. They run little code, and optimising it is slow.
find_package(Eigen3 REQUIRED NO_MODULE)
get_target_property(eigen_folder Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
set_source_files_properties(Test/cpp/face_test.cpp Test/cpp/numerics_test.cpp Test/solve/matrices_test.cpp
  PROPERTIES COMPILE_OPTIONS "-O0;-isystem${eigen_folder}" SKIP_PRECOMPILE_HEADERS ON)
