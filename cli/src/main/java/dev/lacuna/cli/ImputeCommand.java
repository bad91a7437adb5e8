package dev.lacuna.cli;

import picocli.CommandLine.Command;

@Command(name = "impute")
final class ImputeCommand {}
