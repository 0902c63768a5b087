qipan_kernel(xiangqi _unfolding binding.cpp strategy.cpp ../board/placement.cpp
  ../rules/bitboards.cpp ../rules/large_position.cpp
  ../endings/group.cpp ../endings/material.cpp ../endings/table.cpp)
