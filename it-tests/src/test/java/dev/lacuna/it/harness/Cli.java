package dev.lacuna.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lacuna.cli.Lacuna;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** The outcome of a {@code lacuna} command that ran in this process. */
public record Cli(int exitCode, String out, String err) {
    public static Cli run(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] args = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
        int exitCode = Lacuna.run(args, new PrintWriter(out), new PrintWriter(err));
        return new Cli(exitCode, out.toString(), err.toString());
    }

    /** The standard output of a command that must succeed. */
    public static String succeed(Object... arguments) {
        Cli result = run(arguments);
        assertThat(result.exitCode()).as(result.err()).isZero();
        return result.out();
    }
}
