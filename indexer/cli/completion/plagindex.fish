function __plagindex
    set -l line (commandline --current-process --cut-at-cursor | string collect)
    set -l candidates (command plagindex completion fish --line="$line" 2>/dev/null)
    if set -q candidates[1]
        printf '%s\n' $candidates
    else
        __fish_complete_path (commandline --current-token --cut-at-cursor)
    end
end
complete --command plagindex --no-files --arguments '(__plagindex)'
