package dev.lacuna.store;

import dev.lacuna.engine.model.Model;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The model that ships in the jar. Every store has it as {@code icu@1}, so a store's own {@code icu} starts at 2. */
final class Bundled {
    static final String NAME = "icu";
    static final int VERSION = 1;

    private Bundled() {}

    static StoredModel load() {
        try (InputStream file = Bundled.class.getResourceAsStream("icu.lacuna")) {
            if (file == null) {
                return standIn();
            }
            return ModelFile.decode(NAME, VERSION, file.readAllBytes(), "the bundled file");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static StoredModel standIn() throws IOException {
        try (InputStream spec = Bundled.class.getResourceAsStream("icu-spec.json")) {
            Model model = Model.untrained(SpecFile.parse(spec.readAllBytes(), "icu-spec.json"), 0);
            return new StoredModel(NAME, VERSION, model, Provenance.none(), List.of());
        }
    }
}
