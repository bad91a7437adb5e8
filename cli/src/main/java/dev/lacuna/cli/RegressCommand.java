package dev.lacuna.cli;

import picocli.CommandLine.Command;

@Command(name = "regress")
final class RegressCommand {}
