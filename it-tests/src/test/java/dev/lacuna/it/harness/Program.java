package dev.lacuna.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lacuna.cli.Lacuna;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child process, whose output and errors go to one file under {@code target/logs}. */
public final class Program implements AutoCloseable {
    private final Process process;
    private final Path log;

    private Program(Map<String, String> environment, List<String> command) {
        try {
            log = Files.createTempFile(Files.createDirectories(Path.of("target", "logs")), "", ".log");
            var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
            builder.environment().putAll(environment);
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Program start(Map<String, String> environment, String... command) {
        return new Program(environment, List.of(command));
    }

    public static Program start(String... command) {
        return start(Map.of(), command);
    }

    /** A JVM with the tests' class path. */
    public static Program java(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(jdkTool("java"), "--add-modules", "jdk.incubator.vector"));
        command.add("-XX:+UseSerialGC");
        command.addAll(arguments);
        return new Program(Map.of("CLASSPATH", System.getProperty("java.class.path")), command);
    }

    public static Program lacuna(List<String> jvmOptions, String... arguments) {
        List<String> all = new ArrayList<>(jvmOptions);
        all.add(Lacuna.class.getName());
        all.addAll(List.of(arguments));
        return java(all);
    }

    public static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    public long pid() {
        return process.pid();
    }

    public String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void assertAlive() {
        assertThat(process.isAlive())
                .as(() -> "the process has ended:\n" + output())
                .isTrue();
    }

    /** The first match of a pattern in the output, once it is there. */
    public Matcher awaitOutput(String regex) {
        Matcher matcher = Pattern.compile(regex).matcher("");
        Waits.await(regex + " in " + log)
                .failFast(this::assertAlive)
                .until(() -> matcher.reset(output()).find());
        return matcher;
    }

    public int awaitExit() {
        Waits.await("the end of the process that writes " + log).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** The output of a process that must end by itself, and well. */
    public String awaitSuccess() {
        try (this) {
            assertThat(awaitExit()).as(this::output).isZero();
            return output();
        }
    }

    /** Asks the process to stop, which a JVM takes as it takes Ctrl-C. */
    public void terminate() {
        process.destroy();
        awaitExit();
    }

    /** {@code kill -9}. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
