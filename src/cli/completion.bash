# Bash completion for symcsp. It asks the program, so it knows every command and option.

_symcsp_commands() {
  "$1" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'
}

_symcsp() {
  local program=$1 word=$2 previous=$3 commands command='' script='' help each
  commands=$(_symcsp_commands "$program")
  for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$each"$'\n'* ]]; then
      command=$each
    elif [[ -z $script && $each == *.csp && -f $each ]]; then
      script=$each
    fi
  done
  help=$("$program" ${command:+"$command"} --help 2>/dev/null)
  COMPREPLY=()
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$(grep -oP '^  (-., )?\K--[a-z-]+' <<<"$help")" -- "$word")
  elif [[ $previous == -* && $help =~ \ "$previous"(,\ --[a-z]+)?\ [A-Za-z] ]]; then
    return # the option's value: the shell offers files
  elif [[ -z $command ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$word")
  elif [[ -n $script && ${help%%$'\n'*} == *PROCESS* && $word =~ ^[[:alnum:]_]*$ ]]; then
    mapfile -t COMPREPLY < <("$program" --timeout 2 "$script" <<<":processes $word" 2>/dev/null |
      cut -d' ' -f1)
  fi
}

complete -o default -F _symcsp symcsp
