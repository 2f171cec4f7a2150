package dev.tarn.connector.mirror;

import java.util.Map;

/// Says that some tables cannot be followed further. They may hold half of a transaction, so the
/// mirror goes back to its last commit, and pauses them there.
public final class Unfollowable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Map<String, String> reasons;

    /// Takes the reasons by table.
    public Unfollowable(Map<String, String> reasons) {
        super(reasons.toString(), null, false, false);
        this.reasons = Map.copyOf(reasons);
    }

    public Map<String, String> reasons() {
        return reasons;
    }
}
