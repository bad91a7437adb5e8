package dev.lacuna.trainer.eval;

import dev.lacuna.engine.grid.Window;

/**
 * A window with some measurements hidden.
 *
 * @param cells the hidden cells to be scored, as {@code row * channels + channel}, ascending
 * @param truths what was measured in each of them
 */
public record Masked(Window visible, int[] cells, double[] truths) {}
