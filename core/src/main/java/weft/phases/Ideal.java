package weft.phases;

import java.util.function.IntFunction;

/** A pattern in its pure form: its name, and the distinct peers that each party sends to. */
record Ideal(Form form, IntFunction<int[]> peers) {}
