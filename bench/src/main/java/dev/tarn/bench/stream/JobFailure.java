package dev.tarn.bench.stream;

/// An engine has refused a script, or has not finished it.
final class JobFailure extends Exception {
    private static final long serialVersionUID = 1;

    JobFailure(Contender contender, String reason) {
        super(contender.title + ": " + reason);
    }
}
