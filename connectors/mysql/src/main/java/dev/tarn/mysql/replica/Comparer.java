package dev.tarn.mysql.replica;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.mirror.Digest;
import dev.tarn.connector.mirror.MirrorSource;
import dev.tarn.connector.mirror.TableChange;
import dev.tarn.connector.mirror.TableShape;
import dev.tarn.connector.mirror.Unfollowable;
import dev.tarn.mysql.binlog.Position;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/// Compares tables with their mirrors while both go on changing. The mirror's digests follow the
/// log from the mirror's position, and a table is equal if its digest meets that of the source's
/// snapshot on the way.
public final class Comparer {
    private static final Duration PATIENCE = Duration.ofMillis(50);

    private final Origin origin;
    private final Map<String, Digest> mirrored;
    private final Map<String, Digest> source = new HashMap<>();
    private final Set<String> unread = new HashSet<>();
    private final Set<String> equal = new HashSet<>();

    public Comparer(Origin origin, Map<String, Digest> mirrored) {
        this.origin = origin;
        this.mirrored = new HashMap<>(mirrored);
    }

    public List<MirrorSource.Comparison> compare(Optional<Bookmarks> position) {
        Set<String> labels = new HashSet<>(mirrored.keySet());
        Position horizon = readSource();
        noteEqual();
        if (!equal.containsAll(source.keySet())) {
            position.filter(bookmarks -> !bookmarks.names().isEmpty())
                    .ifPresent(bookmarks -> catchUp(bookmarks, horizon));
        }
        labels.addAll(source.keySet());
        labels.addAll(unread);
        return labels.stream()
                .map(label ->
                        new MirrorSource.Comparison(
                                label,
                                Optional.ofNullable(source.get(label)).map(Digest::rowCount),
                                equal.contains(label)))
                .toList();
    }

    private Position readSource() {
        while (true) {
            source.clear();
            try (var copy =
                    new Copy(origin, label -> !unread.contains(label), Comparator.naturalOrder())) {
                unread.addAll(copy.obstacles().keySet());
                for (var rows = copy.next(); rows.isPresent(); rows = copy.next()) {
                    String label = rows.get().table();
                    TableShape shape = Objects.requireNonNull(copy.found().get(label)).shape();
                    Digest digest = source.getOrDefault(label, Digest.ofEmpty(shape.fields()));
                    source.put(label, digest.plus(rows.get().rows()));
                }
                return copy.horizon();
            } catch (Unfollowable lost) {
                unread.addAll(lost.reasons().keySet());
            }
        }
    }

    private void catchUp(Bookmarks bookmarks, Position horizon) {
        try (var replica = new Replica(origin, bookmarks, Replica.Start.WITH_ROWS)) {
            while (replica.isBefore(horizon)) {
                origin.cancellation().check();
                replica.step(PATIENCE).forEach(this::apply);
                if (!replica.isInTransaction()) {
                    noteEqual();
                }
            }
        } catch (Unfollowable _) {
            // What has not met the source by now counts as different.
        }
    }

    private void apply(TableChange change) {
        if (change instanceof TableChange.Changed(String label, Batch rows)) {
            mirrored.computeIfPresent(label, (_, digest) -> digest.plus(rows));
        } else {
            mirrored.remove(change.table());
        }
    }

    private void noteEqual() {
        source.forEach((label, digest) -> {
            if (digest.equals(mirrored.get(label))) {
                equal.add(label);
            }
        });
    }
}
