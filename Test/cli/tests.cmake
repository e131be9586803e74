# The commands' tests read the pictures that `weft spy` draws.
find_package(PNG REQUIRED)
target_link_libraries(weft_tests PRIVATE $<LINK_ONLY:PNG::PNG>)
