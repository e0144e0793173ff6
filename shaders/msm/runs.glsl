// The sorted list is cut into runs of one length, which follows from the list's. The host need not know it.

layout(constant_id = 0) const uint SHORTEST_RUN = 1;
layout(constant_id = 1) const uint LONGEST_RUN = 1;
layout(constant_id = 2) const uint AMPLE_RUNS = 1;

uint run_length_for(uint entries) { return clamp(entries / AMPLE_RUNS, SHORTEST_RUN, LONGEST_RUN); }
