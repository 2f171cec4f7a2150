package dev.tarn.stream.state;

import dev.tarn.vector.BytesVector;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Nulls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Strings of bytes, appended to pages so that the collector has few objects to trace. Once half of
/// the bytes are of values that have gone, the rest move to new pages.
final class TextSlots extends SlotColumn {
    private static final int SMALLEST_PAGE_BYTES = 1 << 10;
    private static final int LARGEST_PAGE_BYTES = 1 << 18;

    private List<byte[]> pages = new ArrayList<>(List.of(new byte[0]));
    private int usedOfLastPage;

    /// The page in the upper half, and the offset in the lower.
    private long[] addresses = new long[0];

    private int[] lengths = new int[0];
    private long pageBytes;
    private long liveBytes;

    @Override
    void grow(int capacity) {
        addresses = Arrays.copyOf(addresses, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    void clear(int[] slots) {
        for (int slot : slots) {
            liveBytes -= lengths[slot];
            lengths[slot] = 0;
        }
        // Compacting visits every slot, which must cost no more than the bytes that it frees.
        if (pageBytes > 2 * liveBytes + 2 * LARGEST_PAGE_BYTES + lengths.length) {
            compact();
        }
    }

    @Override
    long retainedBytes() {
        return pageBytes + (long) (Long.BYTES + Integer.BYTES) * lengths.length;
    }

    @Override
    void setValues(int[] slots, FlatVector vector) {
        clear(slots);
        var values = (BytesVector) vector;
        for (int row = 0; row < slots.length; row++) {
            if (!values.isNull(row)) {
                append(slots[row], values.data(), values.offsets()[row], values.lengthAt(row));
            }
        }
    }

    @Override
    FlatVector readValues(int[] slots, Nulls nulls) {
        int[] offsets = new int[slots.length + 1];
        long total = 0;
        for (int row = 0; row < slots.length; row++) {
            total += lengths[slots[row]];
            offsets[row + 1] = (int) total;
        }
        byte[] data = new byte[Capacity.checked(total)];
        for (int row = 0; row < slots.length; row++) {
            int length = offsets[row + 1] - offsets[row];
            if (length > 0) {
                long address = addresses[slots[row]];
                System.arraycopy(
                        pages.get((int) (address >>> Integer.SIZE)),
                        (int) address,
                        data,
                        offsets[row],
                        length);
            }
        }
        return new BytesVector(data, offsets, nulls);
    }

    private void append(int slot, byte[] source, int offset, int length) {
        if (length > pages.getLast().length - usedOfLastPage) {
            int usual = Math.clamp(pageBytes, SMALLEST_PAGE_BYTES, LARGEST_PAGE_BYTES);
            // A long value has a page to itself, so that no page is left half empty.
            pages.add(new byte[length > usual / 4 ? length : usual]);
            pageBytes += pages.getLast().length;
            usedOfLastPage = 0;
        }
        System.arraycopy(source, offset, pages.getLast(), usedOfLastPage, length);
        addresses[slot] = ((long) (pages.size() - 1) << Integer.SIZE) | usedOfLastPage;
        lengths[slot] = length;
        usedOfLastPage += length;
        liveBytes += length;
    }

    private void compact() {
        List<byte[]> old = pages;
        pages = new ArrayList<>(List.of(new byte[0]));
        usedOfLastPage = 0;
        pageBytes = 0;
        liveBytes = 0;
        for (int slot = 0; slot < lengths.length; slot++) {
            if (lengths[slot] > 0) {
                append(
                        slot,
                        old.get((int) (addresses[slot] >>> Integer.SIZE)),
                        (int) addresses[slot],
                        lengths[slot]);
            }
        }
    }
}
