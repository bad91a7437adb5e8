package dev.lacuna.cli;

import picocli.CommandLine.Command;

@Command(name = "train")
final class TrainCommand {}
