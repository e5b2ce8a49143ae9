# Turns the catalogue's sets into the rows of a C array of struct set_member.
BEGIN { FS = "\t" }
!/^#/ && $2 != "-" {
  printf "{\"%s\", \"%s\", SET_%s, PACE_%s},\n", $1, $4, toupper($2), toupper($3)
}
