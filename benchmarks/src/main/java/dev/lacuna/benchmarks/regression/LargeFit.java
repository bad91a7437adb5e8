package dev.lacuna.benchmarks.regression;

import dev.lacuna.trainer.nuts.NutsSettings;
import dev.lacuna.trainer.regress.Family;
import java.util.Locale;

/** Times a default linear fit of many rows. Arguments: {@code [ROWS [COVARIATES [SHARE_MISSING]]]}. */
public final class LargeFit {
    private LargeFit() {}

    public static void main(String[] args) {
        int rows = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;
        int covariates = args.length > 1 ? Integer.parseInt(args[1]) : 20;
        double missing = args.length > 2 ? Double.parseDouble(args[2]) : 0.05;
        Simulation simulation =
                Simulation.Truth.of(Family.GAUSSIAN, covariates).draw(rows, 1).hide(y -> missing, 1);
        Timed fit = Timed.fit(simulation.data(), NutsSettings.DEFAULTS);
        fit.posterior().requireConverged();
        System.out.printf(
                Locale.ROOT,
                "%,d rows of %d covariates, %.1f%% missing: %.1f s, least bulk ESS %.0f, R-hat at most %.3f%n",
                rows,
                covariates,
                100 * simulation.missingShare(),
                fit.seconds(),
                fit.posterior().leastEssBulk(),
                fit.posterior().greatestRhat());
    }
}
