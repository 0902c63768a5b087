find_package(Threads REQUIRED)
qipan_kernel(xiangqi _retrograde
  binding.cpp builder.cpp group.cpp material.cpp perpetual.cpp placement.cpp rover.cpp row.cpp
  table.cpp)
target_link_libraries(xiangqi_retrograde PRIVATE Threads::Threads)
