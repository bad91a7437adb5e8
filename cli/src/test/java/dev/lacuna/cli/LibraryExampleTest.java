package dev.lacuna.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryExampleTest {
    @Test
    void theManualsExampleImputesAWindow(@TempDir Path folder) throws IOException, InterruptedException {
        Matcher example =
                Pattern.compile("(?s)```java\n(.*?)```").matcher(Files.readString(Path.of("../docs/library.md")));
        assertThat(example.find()).isTrue();
        Path source = Files.writeString(folder.resolve("Example.java"), example.group(1));

        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-Duser.language=en",
                        "--class-path=" + System.getProperty("java.class.path"),
                        source.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(java.waitFor()).as(output).isZero();
        Matcher estimate =
                Pattern.compile("IMPUTED (\\d+) \\((\\d+) to (\\d+)\\)").matcher(output);
        assertThat(estimate.find()).as(output).isTrue();
        assertThat(Integer.parseInt(estimate.group(1)))
                .isBetween(80, 96)
                .isStrictlyBetween(Integer.parseInt(estimate.group(2)), Integer.parseInt(estimate.group(3)));
    }
}
