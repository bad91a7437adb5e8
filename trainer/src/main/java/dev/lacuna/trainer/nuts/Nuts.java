package dev.lacuna.trainer.nuts;

import dev.lacuna.engine.BadInputException;
import dev.lacuna.engine.Progress;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.simple.RandomSource;

/** The No-U-Turn sampler, with its chains run in parallel. */
public final class Nuts {
    private static final int ATTEMPTS = 3;
    private static final long MOST_VALUES = 100_000_000;

    private Nuts() {}

    /** Makes the density of one chain, on that chain's thread and with its random numbers. */
    @FunctionalInterface
    public interface Target extends Function<UniformRandomProvider, LogDensity> {}

    /**
     * Samples once. The caller must look at {@link Posterior#converged()}.
     *
     * @param names one for each of the density's quantities
     */
    public static Posterior sample(Target target, List<String> names, NutsSettings settings, Progress progress) {
        return sample(target, names, settings, progress, "Sampling");
    }

    /** Samples up to three times, with longer chains and smaller steps, until it converges. Gives the last attempt. */
    public static Posterior sampleUntilConverged(
            Target target, List<String> names, NutsSettings settings, Progress progress) {
        Posterior posterior = sample(target, names, settings, progress);
        for (int attempt = 2; attempt <= ATTEMPTS && !posterior.converged(); attempt++) {
            NutsSettings harder = posterior.settings().harder(posterior.divergences() > 0);
            posterior = sample(target, names, harder, progress, "Sampling, attempt " + attempt);
        }
        return posterior;
    }

    /** The generator behind a seed. */
    public static UniformRandomProvider random(long seed) {
        return RandomSource.XO_SHI_RO_256_PP.create(seed);
    }

    private static Posterior sample(
            Target target, List<String> names, NutsSettings settings, Progress progress, String task) {
        if ((long) settings.chains() * settings.draws() * names.size() > MOST_VALUES) {
            throw new BadInputException("so many draws of " + names.size() + " parameters exceed the limit of "
                    + MOST_VALUES + " values; ask for fewer");
        }
        long total = settings.chains() * (settings.warmup() + (long) settings.draws() * settings.thin());
        AtomicLong started = new AtomicLong();
        Runnable onIteration = () -> {
            long done = started.getAndIncrement();
            if (done % 32 == 0) {
                progress.report(task, done, total, "");
            }
        };
        UniformRandomProvider seeds = random(settings.seed());
        List<UniformRandomProvider> generators = Stream.generate(() -> random(seeds.nextLong()))
                .limit(settings.chains())
                .toList();
        List<Chain> chains = generators.parallelStream()
                .map(random -> new ChainRunner(target.apply(random), settings, random, onIteration).run())
                .toList();
        progress.report(task, total, total, "");
        return new Posterior(names, chains, settings);
    }
}
