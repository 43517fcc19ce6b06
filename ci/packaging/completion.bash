# shellcheck shell=bash
# Commands and options are read from --help, so they are never out of date.

_grader() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} choices=
  if [ "$COMP_CWORD" = 1 ]; then
    choices=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$1" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\) .*/\2/p')
  elif [ "$before" = --format ]; then
    choices=$("$1" "$command" --help 2>/dev/null | sed -n 's/(default)//; s/,\| or / /g; s/^  --format FORMAT//p')
  elif [ "$before" = --from ]; then
    choices=$("$1" "$command" --help 2>/dev/null | sed -n 's/^  --from [A-Z]* *\([^:]*\).*/\1/p' | tr -d ,)
  elif [ "$before" = export ]; then
    choices="web student gradescope"
  elif [[ $before =~ ^(check|batch|doctor|hunt|audit|generate|web|student|gradescope)$ ]]; then
    choices=$(ls "$(dirname "$(realpath "$(command -v "$1")")")/../share/grader/cases" 2>/dev/null)
    compopt -o plusdirs 2>/dev/null
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _grader grader
