// What a caller can set, under the engine's own names. Errors point to these, and each front end spells them.
#pragma once

#include <string_view>

namespace zkgpu {

struct Parameter {
  std::string_view name;

  friend bool operator==(const Parameter&, const Parameter&) = default;
};

namespace parameter {

inline constexpr Parameter device{"device"}, max_memory{"max_memory"}, verify{"verify"};
inline constexpr Parameter field{"field"}, hash{"hash"}, prover{"like"};
inline constexpr Parameter rows{"rows"}, columns{"columns"}, degree{"degree"};
inline constexpr Parameter ring_degree{"ring_degree"}, out_layout{"out_layout"};
inline constexpr Parameter format{"format"}, reduce{"reduce"}, length_prefix{"length_prefix"};
inline constexpr Parameter in_endian{"in_endian"}, out_endian{"out_endian"};
inline constexpr Parameter blowup{"blowup"}, padded_rows{"padded_rows"}, shift{"shift"}, root{"root"};
inline constexpr Parameter challenge{"challenge"}, arity{"arity"}, halvings_before{"halvings_before"};
inline constexpr Parameter leaves{"leaves"}, log_rows_per_leaf{"log_rows_per_leaf"};
inline constexpr Parameter cap_height{"cap_height"}, indices{"indices"};
inline constexpr Parameter bits{"bits"}, duplex{"duplex"}, start{"start"}, count{"count"},
    absorbed{"absorbed"};
inline constexpr Parameter constants{"constants"}, row_constants{"row_constants"}, challenger{"challenger"};
inline constexpr Parameter matrices{"matrices"}, extension{"extension"}, transcript{"transcript"};
inline constexpr Parameter queries{"queries"}, final_length{"final_length"}, zeta{"zeta"}, points{"points"};
inline constexpr Parameter commit_bits{"commit_bits"}, query_bits{"query_bits"}, full_paths{"full_paths"};
inline constexpr Parameter batch_bits{"batch_bits"}, chunks{"chunks"}, public_values{"public_values"};
inline constexpr Parameter insecure_key{"insecure_key"}, name{"name"}, beacon{"beacon"};
inline constexpr Parameter compressed{"compressed"}, ethereum{"ethereum"};
inline constexpr Parameter unchecked{"unchecked"}, r1cs{"r1cs"}, group{"group"},
    points_montgomery{"points_montgomery"};

}  // namespace parameter
}  // namespace zkgpu
