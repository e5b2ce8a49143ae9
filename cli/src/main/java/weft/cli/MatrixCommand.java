package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "matrix")
final class MatrixCommand {}
