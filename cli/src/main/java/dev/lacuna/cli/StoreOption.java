package dev.lacuna.cli;

import dev.lacuna.store.ModelStore;
import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Where the models are. */
public class StoreOption {
    @Option(
            names = "--store",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            defaultValue = "${env:LACUNA_STORE:-" + ModelStore.DEFAULT_FOLDER + "}",
            description = "The model store. Default: LACUNA_STORE, or else ./" + ModelStore.DEFAULT_FOLDER + ".")
    private Path folder;

    public Path folder() {
        return folder;
    }

    public ModelStore store() {
        return ModelStore.open(folder);
    }
}
