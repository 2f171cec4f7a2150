package dev.tarn.mysql.binlog;

/// A place in the binary log.
public record Position(String file, long offset) {
    public static Position parse(String text) {
        int colon = text.lastIndexOf(':');
        return new Position(text.substring(0, colon), Long.parseLong(text.substring(colon + 1)));
    }

    public boolean isBefore(Position other) {
        return file.equals(other.file) ? offset < other.offset : number() < other.number();
    }

    @Override
    public String toString() {
        return file + ":" + offset;
    }

    private long number() {
        return Long.parseLong(file.substring(file.lastIndexOf('.') + 1));
    }
}
