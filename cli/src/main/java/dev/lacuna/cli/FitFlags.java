package dev.lacuna.cli;

import dev.lacuna.engine.BadInputException;
import dev.lacuna.engine.gp.TimeKernel;
import dev.lacuna.engine.net.Architecture;
import dev.lacuna.trainer.fit.FitOptions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code train} that steer the fit itself. */
final class FitFlags {
    private static final int MOST_THREADS = 1_024;
    private static final double DIFFUSION_LIMIT = 0.5;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed and data give the same model. Default: 0.")
    private long seed;

    @Option(
            names = "--epochs",
            paramLabel = "N",
            description = "Passes over the data; 0 only calibrates --from-model. Default: a fixed amount of work.")
    private @Nullable Integer epochs;

    @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--beta",
            paramLabel = "X",
            description = "The weight of the GP prior. Default: " + FitOptions.DEFAULT_BETA + ".")
    private double beta = FitOptions.DEFAULT_BETA;

    @Option(
            names = "--kernel",
            paramLabel = "NAME",
            description = "The prior's kernel: cauchy (the default), rbf, matern or diffusion.")
    private @Nullable TimeKernel kernel;

    @Option(
            names = "--length-scale",
            paramLabel = "STEPS",
            description = "The prior's. Default: 7; 0.25 for diffusion.")
    private @Nullable Double lengthScale;

    /** @param continuing whether training starts from a model, whose network is then kept */
    FitOptions options(boolean continuing) {
        require(epochs == null || epochs >= 0, "--epochs cannot be negative");
        require(threads >= 1 && threads <= MOST_THREADS, "--threads must be 1 to " + MOST_THREADS);
        require(beta >= 0 && Double.isFinite(beta), "--beta must be 0 or more");
        require(
                !continuing || (kernel == null && lengthScale == null),
                "--kernel and --length-scale cannot change the model that training starts from");
        return FitOptions.defaults(seed)
                .withEpochs(epochs)
                .withThreads(threads)
                .withBeta(beta)
                .withArchitecture(architecture());
    }

    private Architecture architecture() {
        Architecture standard = Architecture.standard();
        TimeKernel chosen = Objects.requireNonNullElse(kernel, standard.kernel());
        boolean diffusion = chosen == TimeKernel.DIFFUSION;
        double scale =
                Objects.requireNonNullElse(lengthScale, diffusion ? DIFFUSION_LIMIT / 2 : standard.lengthScale());
        require(scale > 0 && Double.isFinite(scale), "--length-scale must be more than 0");
        require(!diffusion || scale < DIFFUSION_LIMIT, "the diffusion kernel needs a --length-scale under 0.5");
        return standard.withPrior(chosen, scale);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new BadInputException(message);
        }
    }
}
