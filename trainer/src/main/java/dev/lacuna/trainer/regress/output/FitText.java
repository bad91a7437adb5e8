package dev.lacuna.trainer.regress.output;

import dev.lacuna.trainer.nuts.NutsSettings;
import dev.lacuna.trainer.nuts.Posterior;
import dev.lacuna.trainer.nuts.Spread;
import dev.lacuna.trainer.nuts.Summary;
import dev.lacuna.trainer.regress.Family;
import dev.lacuna.trainer.regress.Fit;
import dev.lacuna.trainer.report.Figures;
import dev.lacuna.trainer.report.Grid;
import java.util.List;
import java.util.Locale;

/** A fit in words and a table, for a terminal and for the report. */
public final class FitText {
    private FitText() {}

    public static String of(Fit fit) {
        StringBuilder text = new StringBuilder(Grid.printable(title(fit))).append('\n');
        text.append(counts(fit)).append("\n\n").append(grid(fit).text()).append('\n');
        text.append(Grid.printable(verdict(fit.posterior()))).append('\n');
        fit.notes().forEach(note -> text.append(Grid.printable(note)).append('\n'));
        return text.toString();
    }

    static String title(Fit fit) {
        return (fit.family() == Family.GAUSSIAN ? "Linear" : "Logistic") + " regression of " + fit.target();
    }

    static String counts(Fit fit) {
        return String.format(
                Locale.ROOT,
                "%,d rows, %,d of them complete. Missing: %,d covariate values, %,d outcomes.",
                fit.rows(),
                fit.completeRows(),
                fit.missingCovariateValues(),
                fit.missingOutcomes());
    }

    static Grid grid(Fit fit) {
        return new Grid(
                List.of("", "mean", "sd", "5%", "50%", "95%", "R-hat", "ESS bulk", "ESS tail"),
                fit.parameters().stream().map(FitText::row).toList());
    }

    static String verdict(Posterior posterior) {
        if (!posterior.converged()) {
            return "NOT CONVERGED, so do not use these figures: " + String.join("; ", posterior.problems()) + ".";
        }
        NutsSettings settings = posterior.settings();
        return String.format(
                Locale.ROOT,
                "Converged: %d × %,d draws, no divergences, R-hat at most %.3f, ESS at least %,.0f.",
                settings.chains(),
                settings.draws(),
                posterior.greatestRhat(),
                Math.min(posterior.leastEssBulk(), posterior.leastEssTail()));
    }

    private static List<String> row(Summary summary) {
        Spread spread = summary.spread();
        return List.of(
                summary.name(),
                Figures.within(spread.mean(), spread.sd()),
                Figures.within(spread.sd(), spread.sd()),
                Figures.within(spread.q05(), spread.sd()),
                Figures.within(spread.q50(), spread.sd()),
                Figures.within(spread.q95(), spread.sd()),
                Figures.fixed(summary.rhat(), 3),
                Figures.fixed(summary.essBulk(), 0),
                Figures.fixed(summary.essTail(), 0));
    }
}
