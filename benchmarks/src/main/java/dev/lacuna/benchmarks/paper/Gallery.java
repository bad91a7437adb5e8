package dev.lacuna.benchmarks.paper;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;

/** A picture of some test clips side by side: what was visible, then each method's imputation, then the truth. */
final class Gallery {
    private static final int MARGIN = 8;
    private static final int FRAME = 56;
    private static final int MISSING = 0x5577AA;

    private Gallery() {}

    static void write(Clips clips, List<ClipResult> results, Path file) throws IOException {
        int zoom = Math.max(1, FRAME / clips.side());
        int side = zoom * clips.side();
        int width = clips.frames() * side + MARGIN;
        int examples = results.get(0).examples().size();
        var picture =
                new BufferedImage(examples * width - MARGIN, (results.size() + 2) * side, BufferedImage.TYPE_INT_RGB);
        for (int example = 0; example < examples; example++) {
            List<float[]> rows = rows(clips, results, example);
            for (int y = 0; y < picture.getHeight(); y++) {
                for (int x = 0; x < width - MARGIN; x++) {
                    int pixel = y % side / zoom * clips.side() + x % side / zoom;
                    int cell = x / side * clips.columns() + pixel * clips.colours();
                    picture.setRGB(example * width + x, y, colour(rows.get(y / side), cell, clips.colours()));
                }
            }
        }
        ImageIO.write(picture, "png", file.toFile());
    }

    private static List<float[]> rows(Clips clips, List<ClipResult> results, int example) {
        Clip clip = clips.test().get(example);
        float[] truth = new float[clips.cells()];
        for (int i = 0; i < truth.length; i++) {
            truth[i] = clip.truth(i, clips.unit());
        }
        List<float[]> rows = new ArrayList<>(List.of(ClipResult.visible(clip, clips)));
        results.forEach(result -> rows.add(result.examples().get(example)));
        rows.add(truth);
        return rows;
    }

    private static int colour(float[] values, int cell, int colours) {
        if (Float.isNaN(values[cell])) {
            return MISSING;
        }
        float[] rgb = new float[3];
        for (int k = 0; k < rgb.length; k++) {
            rgb[k] = Math.max(0, Math.min(1, values[cell + k % colours]));
        }
        return new Color(rgb[0], rgb[1], rgb[2]).getRGB();
    }
}
