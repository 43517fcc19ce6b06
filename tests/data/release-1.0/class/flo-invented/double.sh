printf 'Number? '
read -r number
printf 'Twice that is %s\nGoodbye.\n' $((2 * number))
