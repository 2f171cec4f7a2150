package dev.tarn.mysql.value;

/// Says why some rows cannot be mirrored.
public final class BadRows extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    public BadRows(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
