package dev.tarn.storage;

import dev.tarn.storage.commit.Core;
import dev.tarn.storage.commit.Draft;
import dev.tarn.storage.commit.Sequel;
import dev.tarn.storage.state.State;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/// Shows a [Follower] each commit as it is being made.
final class FollowerStep implements Sequel {
    private final Supplier<Core> core;
    private final Set<Long> writtenTables = ConcurrentHashMap.newKeySet();
    private volatile Optional<Follower> follower = Optional.empty();

    FollowerStep(Supplier<Core> core) {
        this.core = core;
    }

    void use(Follower newFollower) {
        follower = Optional.of(newFollower);
    }

    @Override
    public void applyTo(Draft draft) {
        Destination sameCommit =
                (request, tableIds) -> {
                    request.steps().forEach(step -> step.applyTo(draft));
                    draft.workspace().adopt(request.workspace());
                    writtenTables.addAll(tableIds);
                };
        Function<State, Snapshot> view =
                state ->
                        new Snapshot(
                                core.get(),
                                state,
                                OptionalLong.empty(),
                                false,
                                sameCommit,
                                () -> {});
        follower.ifPresent(own ->
                own.follow(
                        view.apply(draft.base()),
                        () -> view.apply(draft.state()),
                        draft.cancellation()));
    }

    @Override
    public void forget() {
        follower.ifPresent(Follower::forget);
    }

    /// The tables that it has written to since this was last asked.
    Set<Long> takeWrittenTables() {
        Set<Long> taken = Set.copyOf(writtenTables);
        writtenTables.removeAll(taken);
        return taken;
    }
}
