_plagindex() {
  local candidate
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("$candidate")
  done < <(command plagindex completion bash --line="${COMP_LINE:0:COMP_POINT}" --replacing="$2" 2>/dev/null)
  [[ ${COMPREPLY[0]-} != */ ]] || compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _plagindex plagindex
