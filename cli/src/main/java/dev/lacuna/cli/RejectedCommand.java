package dev.lacuna.cli;

import picocli.CommandLine.Command;

@Command(name = "rejected")
final class RejectedCommand {}
