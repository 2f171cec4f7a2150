package dev.tarn.stream.flow;

/// The two clocks by which rows fall due. Both count microseconds since 1970.
public enum Time {
    /// That of the watermarks.
    EVENT,
    /// That of the machine.
    PROCESSING;

    /// The watermark of a stream that has promised nothing yet.
    public static final long START = Long.MIN_VALUE;

    /// The watermark of one that has ended.
    public static final long END = Long.MAX_VALUE;
}
