package dev.lacuna.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** One run of the command, in this process. */
record Call(int exitCode, String out, String err) {
    static Call of(Object... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
        int exitCode = Lacuna.run(words, new PrintWriter(out), new PrintWriter(err));
        return new Call(exitCode, out.toString(), err.toString());
    }

    void assertRefused(String... fragments) {
        assertThat(err).hasLineCount(1).startsWith("lacuna: ").contains(fragments);
        assertThat(exitCode).isEqualTo(2);
        assertThat(out).isEmpty();
    }
}
