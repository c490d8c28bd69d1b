_plagindex() {
  local -a candidates
  candidates=(${(f)"$(command plagindex completion zsh --line="${(j: :)words[1,CURRENT]}" 2>/dev/null)"})
  if (( $#candidates )); then
    compadd -S '' -- ${(M)candidates:#*/}
    compadd -- ${candidates:#*/}
  else
    compset -P '--*='
    _files
  fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _plagindex plagindex
