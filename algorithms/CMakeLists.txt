file(GLOB families LIST_DIRECTORIES true CONFIGURE_DEPENDS *)
isocube_library(algorithms . ${families})
target_link_libraries(isocube_algorithms PUBLIC isocube::sim)
