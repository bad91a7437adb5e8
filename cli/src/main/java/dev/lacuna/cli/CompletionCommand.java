package dev.lacuna.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Prints the tab completion script for bash and zsh.",
        footer = {"%nExample:", "  source <(lacuna completion)"})
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        spec.commandLine().getOut().print(AutoComplete.bash("lacuna", Lacuna.commandLine(name -> true)));
    }
}
