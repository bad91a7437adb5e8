package dev.lacuna.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.output.BrokenWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LacunaTest {
    static Set<String> commands() {
        return Lacuna.commandLine(name -> false).getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelpWithAnExample(String command) {
        Call help = Call.of(command, "--help");

        assertThat(help.exitCode()).isZero();
        assertThat(help.out()).containsPattern("(?s)Example.*lacuna " + command);
        assertThat(Call.of("--help").out()).containsPattern(command + " +[A-Z]");
        assertThat(Call.of(command, "--version").out()).startsWith("lacuna ");
    }

    @Test
    void aWrongCallGetsOneLineWithASuggestion() {
        Call.of("imptue").assertRefused("Did you mean impute?");
        Call.of("impute", "a.csv", "--lagg", "3").assertRefused("--lag", "lacuna impute --help");
        Call.of("impute", "a.csv", "--date-order", "dym").assertRefused("dmy, mdy, ymd");
        Call.of("impute", "a.csv", "--zone", "Mars").assertRefused("'Mars' is not a zone");
        Call.of("impute").assertRefused("DATA");
    }

    @Test
    void noCommandShowsThemAll() {
        Call call = Call.of();

        assertThat(call.exitCode()).isEqualTo(2);
        assertThat(call.err()).contains(commands());
    }

    @Test
    void completionKnowsTheOptionsOfEveryCommand() {
        assertThat(Call.of("completion").out())
                .contains("_picocli_lacuna_impute", "--date-order", "--bootstrap-servers");
    }

    @Test
    void withoutATerminalProgressIsOccasionalPlainLines() {
        assertThat(progress(0).lines()).containsExactly("Slow: 41% step 5", "Slow: 83% step 10", "Slow: 100% step 12");
    }

    @Test
    void aResultThatCouldNotBeWrittenIsAFailure() {
        var err = new StringWriter();

        int exitCode =
                Lacuna.run(new String[] {"completion"}, new PrintWriter(new BrokenWriter()), new PrintWriter(err));

        assertThat(exitCode).isEqualTo(1);
        assertThat(err.toString()).contains("cannot write to standard output");
    }

    @Test
    void onATerminalProgressIsOneLineRedrawn() {
        assertThat(progress(60))
                .startsWith("\rSlow")
                .contains("100%")
                .containsOnlyOnce("\n")
                .doesNotContain("Quick");
    }

    private static String progress(int width) {
        var text = new StringWriter();
        var nanos = new AtomicLong();
        try (var progress = new TerminalProgress(new PrintWriter(text), width, nanos::get)) {
            progress.report("Quick", 0, 1, "");
            progress.report("Quick", 1, 1, "");
            for (int step = 0; step <= 12; step++) {
                progress.report("Slow", step, 12, "step " + step);
                nanos.addAndGet(Duration.ofSeconds(1).toNanos());
            }
        }
        return text.toString();
    }
}
