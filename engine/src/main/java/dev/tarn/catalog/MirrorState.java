package dev.tarn.catalog;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/// The tables that a mirror is not following.
///
/// @param pauses by table, why it is paused
/// @param toCopy those that wait for a copy
public record MirrorState(Map<String, String> pauses, Set<String> toCopy) {
    public static final MirrorState NONE = new MirrorState(Map.of(), Set.of());

    public MirrorState {
        pauses = Map.copyOf(pauses);
        toCopy = Set.copyOf(toCopy);
    }

    public MirrorState copying(Set<String> more) {
        Set<String> all = new HashSet<>(toCopy);
        all.addAll(more);
        return new MirrorState(pauses, all);
    }
}
