# Writes one part (frequent, mpi, mpiio, fortran or io) of the recorder's wrappers, from calls.table.

BEGIN {
  print "/* Generated from calls.table. */"
  if (part == "frequent") print "#define FREQUENT_CALLS"
  print part == "io" ? "#include \"recorder/io/wrapping.h\"" : "#include \"recorder/mpi/wrapping.h\""
}

/^#/ || /^$/ { next }
/^frequent / { for (i = 2; i <= NF; i++) frequent[$i] = 1; next }
/^api / { generate(); api = $2; next }
/^ +\^ / { first = first "  " substr($0, index($0, "^") + 2) "\n"; next }
/^ +< / { before = before "  " substr($0, index($0, "<") + 2) "\n"; next }
/^ +! / { regardless = regardless "  " substr($0, index($0, "!") + 2) "\n"; next }
/^ +> / { always = always "  " substr($0, index($0, ">") + 2) "\n"; next }
/^ / { after = after $0 "\n"; next }
{ generate(); entry = $0 }
END { generate() }

function generate(   fields, names, count, i) {
  if (entry != "") {
    split(entry, fields, / +: */)
    count = split(fields[1], names, " ")
    for (i = 1; i <= count; i++) {
      if (api ~ /^mpi/) mpi_forms(names[i], fields[2], fields[3])
      else if (part == "io") io_function(names[i], fields[2], fields[3])
    }
  }
  entry = first = before = after = regardless = always = ""
}

# Sets what the other functions know of a list of arguments.
function parse_arguments(text,   words, i, name) {
  arity = split(text, words, " ")
  declared = passed = types = narrowing = scalars = arrays = ""
  has_counts = 0
  for (i = 1; i <= arity; i++) {
    name = words[i]
    if (sub(/^#/, "", name)) {
      has_counts = 1
      narrowing = narrowing "  if (!wide) " name " = (int)" name ";\n"
      scalars = scalars "  narrow_count(&narrowed, " name ");\n"
    } else if (sub(/\[.*/, "", name)) {
      has_counts = 1
      arrays = arrays "  " name " = narrow_array(&narrowed, " name ", " \
        substr(words[i], length(name) + 2, length(words[i]) - length(name) - 2) ");\n"
    }
    declared = declared (i > 1 ? ", " : "") (name == "..." ? name : "word " name)
    passed = passed (i > 1 ? ", " : "") (name == "..." ? "(word)&rest" : name)
    types = types (i > 1 ? ", " : "") "word"
    if (name != "...") last_named = name
  }
  comma = arity ? ", " : ""
  if (!arity) types = "void"
}

function mpi_forms(name, arguments, extra,   prefix) {
  mpi_function(name, arguments, extra, "", "")
  if (api != "mpi") return
  if (match(extra, /[IR]/)) {
    prefix = substr(extra, RSTART, 1)
    mpi_function(prefix tolower(name), arguments " request", extra,
      "struct request *posted = post_begin(self);", "post_end(posted, request);")
  }
  if (extra ~ /[PQ]/) {
    mpi_function(name "_init", arguments (extra ~ /Q/ ? " info" : "") " request", extra,
      "prepare_begin(self);", "prepare_end(self, request);")
  }
}

function mpi_function(name, arguments, extra, opening, closing) {
  parse_arguments(arguments)
  if (part == "fortran" && name != "Pcontrol") fortran_bindings(tolower(name))
  if (part != (name in frequent ? "frequent" : api)) return
  mpi_body(name, extra, opening, closing)
  mpi_entry("MPI_" name, name, "")
  mpi_entry("PMPI_" name, name, "")
  if (!has_counts) return
  narrowed_form(name, arguments ~ / request$/)
  mpi_entry("MPI_" name "_c", name, "narrowed_" name)
  mpi_entry("PMPI_" name "_c", name, "narrowed_" name)
}

function mpi_body(name, extra, opening, closing,   call) {
  call = "((int (*)(" types "))real)(" passed ")"
  print "\nMPI_BODY body_" name "(" declared comma "void *real, const void *caller, bool wide) {"
  print "  static const struct function function = {\"MPI_" name "\", API_" toupper(api) "};"
  print first "  struct thread *self = mpi_enter(" (extra == "early" ? "true" : "mpi.ready") ");"
  print "  int result;"
  print "  if (!self) {\n    result = " call ";\n" always "    return result;\n  }"
  print "  bool fold = false, blocking = " (opening == "" ? "true" : "false") ";"
  print "  (void)blocking, (void)wide;"
  print "  int32_t file = " (api == "mpiio" ? extra : "NONE") ";"
  print narrowing before "  mpi_begin(self, &function, caller, file);"
  print "  result = " call ";"
  print "  mpi_returned(self, &function);"
  if (after != "") print "  if (mpi_succeeded(result)) {\n    " opening "\n" after "    " closing "\n  }"
  print regardless always "  mpi_leave(self, fold);"
  if (name == "Finalize") print "  process_save();"
  print "  return result;\n}"
}

function mpi_entry(symbol, name, fallback) {
  print "EXPORT int " symbol "(" (arity ? declared : "void") ") {"
  print "  static struct next next = {\"" symbol "\", 0};"
  print "  return body_" name "(" passed comma \
    (fallback == "" ? "next_of(&next), CALLER, false" : "next_or(&next, " fallback "), CALLER, true") ");\n}"
}

# mpi4py calls any _c form that the process exports, also when the library has none.
function narrowed_form(name, has_request) {
  print "static int narrowed_" name "(" declared ") {"
  print "  static struct next next = {\"PMPI_" name "\", 0};"
  print "  struct narrowed narrowed = {0};\n" scalars arrays
  print "  int result = narrowed.error ? narrowed.error : ((int (*)(" types "))next_of(&next))(" passed ");"
  print "  narrow_end(&narrowed, " (has_request ? "result ? 0 : request" : "0") ");"
  print "  return result;\n}"
}

# Fortran adds an error code and the lengths of up to two texts.
function fortran_bindings(name,   all) {
  all = "(" declared comma "word a1, word a2, word a3), (" passed comma "a1, a2, a3))"
  print "FORTRAN(mpi_" name "_, " all
  print "FORTRAN(mpi_" name "_f08_, " all
  if (passed ~ /buf|base/) print "FORTRAN(mpi_" name "_f08ts_, " all
}

function io_function(names, arguments, file,   name, symbols, count, i) {
  name = names
  sub(/[\/=>].*/, "", name)
  sub(/^[^\/]*=/, "", names)
  count = split(names, symbols, "/")
  parse_arguments(arguments)
  for (i = 1; i <= count; i++) io_wrapper(name, symbols[i], file)
}

# Declared under another name, since the C library's headers give these symbols other types.
function io_wrapper(name, symbol, file,   target, variadic) {
  target = symbol
  variadic = sub(/.*>/, "", target)
  sub(/>.*/, "", symbol)
  print "\nIO_NEXT(" symbol ", \"" target "\");"
  print "EXPORT word wrap_" symbol "(" declared ") __asm__(\"" symbol "\");"
  print "word wrap_" symbol "(" declared ") {"
  print "  static const struct function function = {\"" name "\", API_" toupper(api) "};"
  print "  word (*real)(" types ") = next_of(&next_" symbol ");"
  print "  int32_t file = io_is_wanted() ? " file " : NONE;"
  if (variadic) print "  va_list rest;\n  va_start(rest, " last_named ");"
  print before "  struct io_call call;"
  print "  bool recorded = file != NONE && io_begin(&call, &function, CALLER, file);"
  print "  word result = real(" passed ");"
  print "  if (recorded) {\n    call_returned(call.self);"
  print "    int64_t bytes = NO_BYTES;\n    bool fold = false;\n" after "    io_end(&call, bytes, fold);\n  }"
  if (variadic) print "  va_end(rest);"
  print always "  return result;\n}"
}
