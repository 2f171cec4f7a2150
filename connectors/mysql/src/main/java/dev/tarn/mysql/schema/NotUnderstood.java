package dev.tarn.mysql.schema;

/// SQL whose effect is not certain.
public final class NotUnderstood extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotUnderstood() {
        super(null, null, false, false);
    }
}
