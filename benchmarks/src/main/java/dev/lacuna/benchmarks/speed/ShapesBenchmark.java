package dev.lacuna.benchmarks.speed;

import dev.lacuna.engine.grid.Window;
import dev.lacuna.engine.model.Model;
import dev.lacuna.engine.model.Query;
import dev.lacuna.engine.spec.Channel;
import dev.lacuna.engine.spec.Spec;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Java API on one core, for few and many channels and for short and long windows, with 30% of the cells missing. */
public final class ShapesBenchmark {
    private static final int WINDOWS = 4;

    private ShapesBenchmark() {}

    public static void main(String[] args) {
        for (int channels : new int[] {7, 500}) {
            for (int steps : new int[] {24, 512}) {
                Spec spec = new Spec(
                        1_000,
                        steps,
                        IntStream.range(0, channels)
                                .mapToObj(c -> Channel.of("c" + c))
                                .toList());
                Model model = Model.untrained(spec, 0);
                Random random = new Random(0);
                List<Window> windows = Stream.generate(() -> window(spec, random))
                        .limit(WINDOWS)
                        .toList();
                List<Query> whole = windows.stream().map(Query::whole).toList();
                List<Query> newest = windows.stream()
                        .map(window -> Query.of(window, steps - 4, steps - 1))
                        .toList();
                System.out.printf(
                        "%3d channels, window %3d: %,9.0f cells/s in whole windows; %,6.0f stream steps/s%n",
                        channels,
                        steps,
                        NetworkBenchmark.rate(model.imputer(), whole, WINDOWS) * steps * channels,
                        NetworkBenchmark.rate(model.imputer(), newest, WINDOWS));
            }
        }
    }

    private static Window window(Spec spec, Random random) {
        Window window = Window.empty(spec, spec.window(), 0);
        for (int cell = 0; cell < window.values().length; cell++) {
            window.values()[cell] = random.nextDouble() < 0.3 ? Double.NaN : random.nextGaussian();
        }
        return window;
    }
}
