package dev.tarn.stream.flow;

import dev.tarn.stream.change.Changes;
import dev.tarn.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/// The changes that wait for an operator. Once they are enough, it is made to take them.
public final class Inlet {
    private final Input input;
    private final Operator owner;
    private final List<Batch> batches = new ArrayList<>();
    private long rowCount;
    private long bytes;

    Inlet(Input input, Operator owner) {
        this.input = input;
        this.owner = owner;
    }

    public Input input() {
        return input;
    }

    /// The batches as they came.
    public List<Batch> takeBatches() {
        List<Batch> taken = List.copyOf(batches);
        batches.clear();
        rowCount = 0;
        bytes = 0;
        return taken;
    }

    public Batch take() {
        return Changes.concat(
                input.types(),
                takeBatches().stream()
                        .map(batch -> Changes.columns(batch, 0, input.width()))
                        .toList());
    }

    /// Leaves out, and counts, the rows whose deadline had passed when they arrived.
    public Batch takeInTime(Lifetime lifetime) {
        if (!(lifetime instanceof Lifetime.Until(int column, Time time)) || time != Time.EVENT) {
            return take();
        }
        List<Batch> kept = new ArrayList<>();
        for (Batch batch : takeBatches()) {
            long[] dues = Changes.longs(batch.column(column));
            long[] watermarks = watermarksOf(batch);
            int[] inTime = Changes.where(dues.length, row -> dues[row] > watermarks[row]);
            owner.workshop.countLate(dues.length - inTime.length);
            kept.add(Changes.columns(batch, 0, input.width()).filter(inTime));
        }
        return Changes.concat(input.types(), kept);
    }

    /// For each row of one of its batches, the operator's watermark as that row arrived.
    public long[] watermarksOf(Batch batch) {
        long least = owner.watermark();
        if (input.seen().isEmpty()) {
            return Changes.filled(batch.rowCount(), least);
        }
        long most = Math.max(least, owner.watermarkWithout(this));
        long[] watermarks = Changes.longs(batch.column(input.seen().getAsInt())).clone();
        for (int row = 0; row < watermarks.length; row++) {
            watermarks[row] = Math.clamp(watermarks[row], least, most);
        }
        return watermarks;
    }

    boolean isEmpty() {
        return batches.isEmpty();
    }

    void add(Batch batch) {
        batches.add(batch);
        rowCount += batch.rowCount();
        bytes += batch.retainedBytes();
        if (owner.workshop.isPiece(rowCount, bytes)) {
            owner.drain();
        }
    }
}
