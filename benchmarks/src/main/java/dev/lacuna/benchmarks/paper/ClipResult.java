package dev.lacuna.benchmarks.paper;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * How one method did on the missing cells of the test clips.
 *
 * @param figures MSE, and for binary clips also the negative log likelihood and the digit's AUROC
 * @param examples the first few clips as the method completed them
 */
record ClipResult(List<String> figures, List<float[]> examples) {
    static final List<String> HEADER = List.of("MSE", "NLL", "AUROC");

    private static final int EXAMPLES = 2;
    private static final int BATCH = 64;

    static ClipResult of(Method method, Clips clips, int epochs) {
        Function<List<Clip>, List<float[]>> estimator = method.learns()
                ? new ClipModel(clips, method.variant(), method == Method.LACUNA).train(epochs)::estimate
                : batch -> batch.stream()
                        .map(clip -> method.fill(visible(clip, clips), clips.columns()))
                        .toList();
        List<Clip> test = clips.test();
        double[] missing = new double[test.size()];
        double[] squares = new double[test.size()];
        double[] surprise = new double[test.size()];
        List<float[]> completed = new ArrayList<>();
        for (int index = 0; index < test.size(); ) {
            for (float[] values : estimator.apply(test.subList(index, Math.min(test.size(), index + BATCH)))) {
                Clip clip = test.get(index);
                for (int i = 0; i < values.length; i++) {
                    float truth = clip.truth(i, clips.unit());
                    if (clip.seen(i) == 1) {
                        values[i] = truth;
                        continue;
                    }
                    if (clips.binary()) {
                        surprise[index] -= Math.log(1 - Math.abs(truth - values[i]));
                        values[i] = (float) Math.rint(values[i]);
                    }
                    missing[index]++;
                    squares[index] += (values[i] - truth) * (values[i] - truth);
                }
                if (clips.binary() || index < EXAMPLES) {
                    completed.add(values);
                }
                index++;
            }
        }
        int[] labels = test.stream().mapToInt(Clip::label).toArray();
        return new ClipResult(
                List.of(
                        Figure.ratio(squares, missing).text(clips.binary() ? 4 : 5),
                        clips.binary() && method.learns()
                                ? Figure.ratio(surprise, missing).text(3)
                                : "",
                        clips.binary() ? Classifier.auroc(completed, labels).text(3) : ""),
                List.copyOf(completed.subList(0, EXAMPLES)));
    }

    /** With NaN where a cell is missing. */
    static float[] visible(Clip clip, Clips clips) {
        float[] values = new float[clips.cells()];
        for (int i = 0; i < values.length; i++) {
            values[i] = clip.seen(i) == 1 ? clip.truth(i, clips.unit()) : Float.NaN;
        }
        return values;
    }
}
