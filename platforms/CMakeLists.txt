isocube_library(platforms .)
target_link_libraries(isocube_platforms PUBLIC isocube::sim PRIVATE Boost::graph)
