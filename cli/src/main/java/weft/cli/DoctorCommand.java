package weft.cli;

import picocli.CommandLine.Command;

@Command(name = "doctor")
final class DoctorCommand {}
