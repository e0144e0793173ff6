# For each line of the file $2, prints on one line what the completion $1 offers at its end.
# shellcheck source=/dev/null
source "$1"

# Readline itself would list the files.
compopt() { [[ $* == '-o default' ]] && files=(*); }

while IFS= read -r line; do
  read -ra COMP_WORDS <<<"$line"
  [[ $line == *' ' ]] && COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  files=()
  _zkgpu zkgpu "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[@]}" "${files[@]}"
done <"$2"
