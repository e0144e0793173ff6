// The sorted list is cut into runs of equal length. The shaders derive that length from the number of
// entries, so the host need not read the number back.

layout(constant_id = 0) const uint SHORTEST_RUN = 1;
layout(constant_id = 1) const uint LONGEST_RUN = 1;
layout(constant_id = 2) const uint AMPLE_RUNS = 1;

uint run_length_for(uint entries) { return clamp(entries / AMPLE_RUNS, SHORTEST_RUN, LONGEST_RUN); }
