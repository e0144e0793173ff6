// The pieces of a printed list that are no numbers: blanks, brackets, and the names of types.
#pragma once

#include <string_view>

namespace zkgpu::io {

// Returns the bracket that closes this one, or 0 for any other character.
constexpr char closing_of(char c) { return c == '[' ? ']' : c == '(' ? ')' : c == '{' ? '}' : '\0'; }
constexpr bool is_closing(char c) { return c == ']' || c == ')' || c == '}'; }

// These return the length of what opens the text, or 0.

// Blanks are white space, and comments after // or after # and a space.
size_t blanks_length(std::string_view text);
// A name is such as Fr, np.uint64, vec!, F::new or Fp<Config, 4>.
size_t name_length(std::string_view text);
// A label is a word and its : or =, with the blanks that follow.
size_t label_length(std::string_view text);
// A list's type stands right before its bracket: vec!, &, Go's []uint64, or JavaScript's BigUint64Array(4).
size_t list_type_length(std::string_view text);
// A remark is a member that says nothing of the value: _phantom, _marker, PhantomData or dtype.
size_t remark_length(std::string_view text);

// Whether the name, around one value, stands for that value: it is a known type or one of its constructors.
bool is_known_type(std::string_view name);
// Whether the text opens with the label under which such a type keeps its value.
bool is_value_label(std::string_view text);
// Whether a list under that name holds elements, and not the words of one number.
bool holds_elements(std::string_view name);

// Whether the text opens with a brace and then a key, or is empty braces.
bool opens_object(std::string_view text);

// Whether the text is in brackets, perhaps after a name. A header such as f(x) over a table is not.
bool is_bracketed(std::string_view text);

}  // namespace zkgpu::io
