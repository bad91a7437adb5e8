package dev.lacuna.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.TypeConversionException;

/** The {@code lacuna} command. */
public final class Lacuna {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            ServeCommand.class,
            ReplayCommand.class,
            RejectedCommand.class,
            ImputeCommand.class,
            TrainCommand.class,
            EvaluateCommand.class,
            RegressCommand.class,
            ModelsCommand.class);

    private Lacuna() {}

    public static void main(String[] args) {
        System.exit(run(
                args,
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8)));
    }

    /** Runs one command and gives its exit code: 0, 2 for a wrong call or bad input, or 1 for anything else. */
    public static int run(String[] args, PrintWriter out, PrintWriter err) {
        try {
            return commandLine(args.length == 0 ? "" : args[0])
                    .setOut(out)
                    .setErr(err)
                    .execute(args);
        } catch (OutOfMemoryError e) {
            return Failures.outOfMemory(err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Inspecting a command loads its libraries, so the others are only listed. */
    private static CommandLine commandLine(String called) {
        CommandSpec root = CommandSpec.create().name("lacuna");
        root.usageMessage()
                .description("Fills the gaps in streams and files of sensor readings, with calibrated uncertainty.")
                .synopsisSubcommandLabel("COMMAND")
                .footer(
                        "%nExamples:",
                        "  lacuna demo",
                        "  lacuna impute readings.csv -o completed.csv",
                        "  lacuna train --help");
        CommandLine line = new CommandLine(root);
        for (Class<?> type : COMMANDS) {
            Command command = type.getAnnotation(Command.class);
            line.addSubcommand(command.name(), command.name().equals(called) ? type : listing(command));
        }
        standardise(line);
        return line.setExpandAtFiles(false)
                .setParameterExceptionHandler(Failures::wrongCall)
                .setExecutionExceptionHandler(Failures::failed);
    }

    private static CommandSpec listing(Command command) {
        CommandSpec spec = CommandSpec.create();
        spec.usageMessage().header(command.header()).description(command.description());
        return spec;
    }

    private static void standardise(CommandLine line) {
        CommandSpec spec = line.getCommandSpec();
        if (spec.findOption("--help") == null) {
            spec.mixinStandardHelpOptions(true);
        }
        spec.version("lacuna " + Objects.requireNonNullElse(Lacuna.class.getPackage().getImplementationVersion(), "dev"));
        spec.usageMessage().abbreviateSynopsis(true).sortOptions(false).width(100);
        for (ArgSpec arg : spec.args()) {
            for (Class<?> type : arg.auxiliaryTypes()) {
                if (type.isEnum()) {
                    acceptLowerCase(line, type);
                }
            }
        }
        line.getSubcommands().values().forEach(Lacuna::standardise);
    }

    /** People type {@code row-order} for the constant {@code ROW_ORDER}. */
    private static <T> void acceptLowerCase(CommandLine line, Class<T> type) {
        List<T> constants = List.of(type.getEnumConstants());
        List<String> names = constants.stream().map(Lacuna::typed).toList();
        line.registerConverter(type, text -> {
            int index = names.indexOf(typed(text));
            if (index < 0) {
                throw new TypeConversionException("'" + text + "' is not one of " + String.join(", ", names));
            }
            return constants.get(index);
        });
    }

    private static String typed(Object name) {
        return name.toString().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
