// Elements in lines, as people type them and spreadsheets save them.
#include <algorithm>
#include <optional>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/matrices/brackets.hpp"
#include "engine/io/matrices/digit_groups.hpp"
#include "engine/io/matrices/format.hpp"
#include "engine/io/matrices/list.hpp"
#include "engine/io/matrices/skipped_lines.hpp"

namespace zkgpu::io {
namespace {

constexpr bool ends_line(char c) { return c == '\n' || c == '\r'; }
constexpr bool parts_cells(char c) { return c == ',' || c == ';'; }
constexpr bool ends_cell(char c) {
  return ends_line(c) || c == ' ' || parts_cells(c) || c == '\t' || c == '#';
}

struct Line {
  size_t start = 0;
  uint64_t elements = 0;
  // Tabs may pad or part cells. Equally many in two lines, but before other elements, mean a gap.
  uint64_t tabs = 0;
  uint64_t tab_pattern = 0;
  bool cell_filled = false;
  std::optional<size_t> empty_cell{};
  // A comma between digits may be a decimal comma where something else separates the elements, as in 1,5;2,5.
  std::optional<size_t> tight_comma{};
  bool has_other_separator = false;
};

template <class Value>
class TextListReader {
 public:
  TextListReader(const Source& source, const Scanner<Value>& scanner)
      : source_(source), text_(source.text()), scanner_(scanner), list_(scanner.value_bytes()) {}

  List read() && {
    while (at_ < text_.size()) {
      if (const Line line = read_line(); line.elements > 0) add(line);
      ++at_;
    }
    if (lines_ == 0 && !titles_.empty()) {
      throw bad_input("{} holds no elements: {} opens with a word, and so was skipped as a title",
                      source_.name(), quote(titles_.back()));
    }
    if (!titles_.empty()) {
      list_.notices.push_back(fmt::format("{}: skipped the title or header{} {}", source_.name(),
                                          titles_.size() > 1 ? ", down to" : "", quote(titles_.back())));
    }
    const bool names_one_column = !titles_.empty() && titles_.back().find(',') == std::string_view::npos;
    groups_.finish(format_of_extension(source_.path()) == Format::csv && !names_one_column);
    if (lines_ > 1 && first_.elements > 1) list_.inner_lengths = {first_.elements};
    return std::move(list_);
  }

 private:
  [[noreturn]] void fail(size_t offset, std::string_view message) const {
    throw source_.error(offset, "{}", message);
  }

  std::string_view skip_to_line_end() {
    const size_t start = at_;
    while (at_ < text_.size() && !ends_line(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }

  [[gnu::always_inline]] Line read_line() {
    Line line{.start = at_};
    while (at_ < text_.size() && !ends_line(text_[at_])) {
      const char c = text_[at_];
      if (!ends_cell(c)) {
        read_cell(line);
      } else if (c == '#') {
        skip_comment(line);
      } else {
        if (c == '\t') ++line.tabs;
        if (parts_cells(c)) end_cell(line);
        ++at_;
      }
    }
    return line;
  }

  void end_cell(Line& line) const {
    if (!line.cell_filled && !line.empty_cell) line.empty_cell = at_;
    line.cell_filled = false;
    if (text_[at_] == ';') line.has_other_separator = true;
  }

  // A spreadsheet's #N/A would otherwise vanish, and its row with it.
  void skip_comment(const Line& line) {
    const size_t start = at_;
    const std::string_view comment = skip_to_line_end();
    // A rule of signs above or below a comment is its banner.
    const bool follows_comment = std::exchange(after_comment_, line.elements == 0);
    const bool precedes_comment = text_.substr(at_, 4).find("\n# ") != std::string_view::npos;
    if (consists_of(comment, "#") && (follows_comment || precedes_comment)) return;
    if (!comment_may_hold_data(comment, !line.cell_filled)) return;
    fail(start, fmt::format("{} stands for a missing value, as a spreadsheet's error does; fill it in, or "
                            "open a comment with '# '",
                            quote(first_token(comment))));
  }

  [[nodiscard]] bool is_whole(size_t length) const {
    return length > 0 && (at_ + length == text_.size() || ends_cell(text_[at_ + length]));
  }

  [[gnu::always_inline]] void read_cell(Line& line) {
    const std::string_view rest(text_.data() + at_, text_.size() - at_);
    Value value;
    size_t length = scanner_.scan(rest, value);
    if (!is_whole(length)) [[unlikely]] {
      length = scanner_.scan_literal(rest, value);
      if (!is_whole(length)) return read_other(line, rest);
    }
    if (line.elements > 0) note_separator(line, at_ - 1);
    list_.append(value);
    ++line.elements;
    line.cell_filled = true;
    line.tab_pattern = line.tab_pattern * 0x9e37'79b9'7f4a'7c15 + line.tabs;
    at_ += length;
  }

  [[gnu::always_inline]] void note_separator(Line& line, size_t last) {
    if (line.cell_filled) line.has_other_separator = true;
    if (!is_between_digits(text_, last)) return;
    if (text_[last] == ',') groups_.note_comma(*(line.tight_comma = last));
    if (text_[last] == ' ' && text_[at_] == '0') groups_.note_space(last);
  }

  void read_other(Line& line, std::string_view rest) {
    if (rest.starts_with("\"\"") && (rest.size() == 2 || ends_cell(rest[2]))) {
      // Alone on its line it is no empty row, but how a table of one column is saved with a value missing.
      if (at_ == line.start && (rest.size() == 2 || ends_line(rest[2])))
        fail(at_, "a cell is empty; fill it in");
      if (!line.empty_cell) line.empty_cell = at_;
      at_ += 2;
    } else if (lines_ == 0 && line.elements == 0 && opens_with_word(rest)) {
      skip_header(line);
    } else {
      // A closing bracket ends a token, but no element of text.
      const std::string_view token = first_token(rest);
      const bool is_closed = token.size() < rest.size() && is_closing(rest[token.size()]);
      throw scanner_.complaint(rest.substr(0, token.size() + (is_closed ? 1 : 0))).within(source_.place(at_));
    }
  }

  void skip_header(const Line& line) {
    if (line.empty_cell) {
      fail(*line.empty_cell,
           "this header's first cell is empty, as over a column of row numbers; save the table without it");
    }
    if (!is_table(format_of_extension(source_.path()).value_or(Format::bin))) {
      fail(at_, fmt::format("{} is not an integer; a header is skipped only in a file named .csv, .tsv or "
                            ".txt, so remove it or open it with #",
                            quote(first_token(text_.substr(at_)))));
    }
    skip_to_line_end();
    titles_.push_back(text_.substr(line.start, at_ - line.start));
  }

  // Only the first row of elements tells whether the lines above it could be rows too.
  [[gnu::noinline]] void check_titles(const Line& row) const {
    for (const std::string_view title : titles_) {
      const auto start = static_cast<size_t>(title.data() - text_.data());
      if (title_may_hold_data(title, row.elements)) {
        fail(start,
             fmt::format(
                 "{} may hold data, so it is not skipped as a header; correct it, or open it with '# '",
                 quote(title)));
      }
    }
    const std::string_view header = trim(titles_.back(), ",;");
    if (header_skips_an_index(header, row.elements)) {
      fail(static_cast<size_t>(header.data() - text_.data()),
           "this header names no first column, as over a column of row numbers; save the table without it");
    }
    // A separator may trail a row, unless the header names a column after it.
    const auto commas = static_cast<uint64_t>(std::ranges::count_if(header, parts_cells));
    const auto tabs = static_cast<uint64_t>(std::ranges::count(trim(header), '\t'));
    if ((commas == row.elements && !row.cell_filled) || (tabs == row.tabs && tabs >= row.elements))
      fail(row.start, fmt::format("a cell is empty, under the header {}; fill it in", quote(header)));
  }

  [[gnu::always_inline]] void add(const Line& line) {
    after_comment_ = false;
    if (line.empty_cell) fail(*line.empty_cell, "a cell is empty; fill it in, or remove the extra separator");
    if (lines_++ == 0) {
      first_ = line;
      if (!titles_.empty()) check_titles(line);
    }
    if (line.elements != first_.elements) {
      fail(line.start,
           fmt::format("this row has length {}, but the first has {}; make them equal, or write one "
                       "element a line",
                       line.elements, first_.elements));
    }
    if (line.tabs == first_.tabs && line.tab_pattern != first_.tab_pattern) {
      fail(line.start, "a cell between tabs is empty here or in the first row; fill it in");
    }
    if (line.tight_comma && line.has_other_separator) fail(*line.tight_comma, comma_in_number);
  }

  const Source& source_;
  std::string_view text_;
  size_t at_ = 0;
  Scanner<Value> scanner_;
  List list_;
  uint64_t lines_ = 0;  // that hold elements
  Line first_;
  std::vector<std::string_view> titles_;  // the lines before those, of which the last may be a header
  DigitGroups groups_{source_};
  bool after_comment_ = false;  // with no element since
};

}  // namespace

template <class Value>
List read_text_list(const Source& source, const Scanner<Value>& scanner) {
  return TextListReader<Value>(source, scanner).read();
}

template List read_text_list(const Source&, const ElementScanner&);
template List read_text_list(const Source&, const CoordinateScanner&);

}  // namespace zkgpu::io
