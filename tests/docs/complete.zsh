# For each line of the file $2, prints on one line what the completion $1 offers at its end.

# Completion runs only in the line editor, so the script starts again on a terminal of its own.
if [[ ! -o interactive ]]; then
  zmodload zsh/zpty
  zpty editor zsh --no-rcs -i ${(q)0} ${(q)1} ${(q)2} '3>' ${(q)2}.answers
  zpty -r editor >/dev/null
  exec cat $2.answers
fi

fpath=($1:h $fpath)
autoload -Uz compinit
compinit -D -u
compdef _normal -vared- # as at a prompt
lines=("${(@f)$(<$2)}")

# Records the matches that would be added; a call that only filters is passed on.
compadd() {
  if (( ${@[(i)-[ADO]*]} < ${@[(i)(-|--)]} )); then
    builtin compadd "$@"
    return
  fi
  local -a found
  builtin compadd -O found "$@"
  offered+=($found)
  (( $#found ))
}

zle-line-init() {
  local typed
  for typed in $lines; do
    offered=() BUFFER=$typed CURSOR=$#typed
    zle complete-word
    print -r -- $offered >&3
  done
  zle accept-line
}
zle -N zle-line-init
vared -c edited
