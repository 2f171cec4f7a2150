package dev.tarn.vector;

/// Arrays that a thread uses again and again, and that so stay in its processor's caches. Each has
/// at least the length asked for, and holds anything. It is good only until the same thread asks
/// for another of its kind, so it must never get into a vector.
public final class Scratch {
    /// A longer array is not kept.
    private static final int MOST_BYTES = 1 << 21;

    private static final ThreadLocal<Scratch> OWN = ThreadLocal.withInitial(Scratch::new);

    private byte[] bytes = new byte[0];
    private int[] ints = new int[0];
    private long[] longs = new long[0];

    private Scratch() {}

    public static byte[] bytes(int length) {
        Scratch own = OWN.get();
        byte[] array = length <= own.bytes.length ? own.bytes : new byte[length];
        own.bytes = length <= MOST_BYTES ? array : own.bytes;
        return array;
    }

    public static int[] ints(int length) {
        Scratch own = OWN.get();
        int[] array = length <= own.ints.length ? own.ints : new int[length];
        own.ints = length <= MOST_BYTES / Integer.BYTES ? array : own.ints;
        return array;
    }

    public static long[] longs(int length) {
        Scratch own = OWN.get();
        long[] array = length <= own.longs.length ? own.longs : new long[length];
        own.longs = length <= MOST_BYTES / Long.BYTES ? array : own.longs;
        return array;
    }
}
