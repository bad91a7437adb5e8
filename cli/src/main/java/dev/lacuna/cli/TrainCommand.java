package dev.lacuna.cli;

import dev.lacuna.cli.train.ModelText;
import dev.lacuna.store.ModelStore;
import dev.lacuna.trainer.train.TrainRequest;
import dev.lacuna.trainer.train.TrainResult;
import dev.lacuna.trainer.train.Trainer;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "train",
        description = "Trains, calibrates, evaluates and stores a version of a model.",
        footer = {"", "Example:", "  lacuna train pumps.csv --name pumps"})
final class TrainCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private TrainFlags flags;

    @Mixin
    private StoreOption location;

    @Mixin
    private DataOptions data;

    @Override
    public Integer call() throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        ModelStore store = location.store();
        TrainRequest request = flags.request(store, data.table(), false);
        TrainResult result;
        try (var progress = new TerminalProgress(err)) {
            result = Trainer.train(store, data.read(progress), request, progress, err::println);
        }
        err.println(result.tally().summary());
        spec.commandLine().getOut().print(ModelText.summary(result, location.folder()));
        return ExitCode.OK;
    }
}
