package dev.tarn.session.view;

import dev.tarn.bind.scope.Context;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.CatalogChange;
import dev.tarn.catalog.Job;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.Cancellation;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.session.run.Resources;
import dev.tarn.storage.Edit;
import dev.tarn.storage.Follower;
import dev.tarn.storage.Snapshot;
import dev.tarn.stream.result.ViewFlow;
import dev.tarn.stream.source.Timeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Brings the materialized views up to date in each commit. Where the commit changes what a view's
/// query means, it fills the view again, or refuses if the query no longer holds. It also drops the
/// state of views and jobs that have gone.
public final class ViewKeeper implements Follower, AutoCloseable {
    private static final Span NOWHERE = new Span(0, 0);

    private final Resources resources;

    /// The views whose state is in memory, by id. All of it is also stored.
    private final Map<Long, Running> running = new HashMap<>();

    private Catalog known = Catalog.EMPTY;
    private List<Relation.View> views = List.of();

    private record Running(ViewFlow flow, Timeline timeline) {}

    private record Turn(Snapshot before, Supplier<Snapshot> now, Cancellation cancellation) {
        long commit() {
            return before.lastCommit() + 1;
        }

        void edit(Consumer<Edit> changes) {
            try (Edit edit = now.get().edit("VIEW", cancellation)) {
                changes.accept(edit);
                edit.commit();
            }
        }
    }

    public ViewKeeper(Resources resources) {
        this.resources = resources;
    }

    @Override
    public synchronized void follow(
            Snapshot before, Supplier<Snapshot> now, Cancellation cancellation) {
        var turn = new Turn(before, now, cancellation);
        Catalog catalog = now.get().catalog();
        if (catalog != known) {
            views = ViewOrder.of(catalog);
            known = catalog;
        }
        try {
            views.forEach(view -> keep(view, turn));
            if (now.get().catalog() != before.catalog()) {
                dropOrphans(turn);
            }
        } catch (RuntimeException | Error failure) {
            forget();
            throw failure;
        }
    }

    @Override
    public synchronized void forget() {
        running.values().forEach(each -> each.flow().close());
        running.clear();
    }

    @Override
    public void close() {
        forget();
    }

    private void keep(Relation.View view, Turn turn) {
        Relation.Maintained kept = view.maintained().orElseThrow();
        Snapshot now = turn.now().get();
        Catalog earlier = turn.before().catalog();
        boolean isNew = earlier.get(Relation.Maintained.rowsOf(kept.id())).isEmpty();
        boolean isRedefined =
                earlier != now.catalog()
                        && (isNew
                                || !earlier.functions().equals(now.catalog().functions())
                                || kept.reads().stream()
                                        .anyMatch(name ->
                                                !earlier.get(name)
                                                        .equals(now.catalog().get(name))));
        if (isRedefined) {
            release(kept.id());
        } else if (kept.reads().stream()
                .flatMap(name -> now.catalog().holderOf(name).stream())
                .allMatch(table -> turn.before().data(table) == now.data(table))) {
            return;
        }
        if (!running.containsKey(kept.id())) {
            BoundView bound = bind(view, now, turn, isRedefined);
            if (!bound.as(kept.id()).equals(kept)) {
                within(view, () -> refill(view, bound, turn));
                return;
            }
            running.put(kept.id(), new Running(bound.open(kept.id()), bound.tables().timeline()));
        }
        Running own = Objects.requireNonNull(running.get(kept.id()));
        if (!isNew) {
            own.timeline().skipTo(turn.before().lastCommit());
        }
        own.timeline().moveTo(now, turn.commit());
        within(view, () -> turn.edit(edit -> own.flow().catchUp(edit, turn.cancellation())));
    }

    private BoundView bind(Relation.View view, Snapshot now, Turn turn, boolean isRedefined) {
        try {
            Context context = resources.contextOf(now, view.query(), turn.cancellation());
            BoundView bound =
                    BoundView.of(view, context, resources.host(), turn.cancellation(), NOWHERE);

            if (isRedefined) {
                bound.open(view.maintained().orElseThrow().id()).close();
            }
            return bound;
        } catch (SqlError error) {
            if (!isRedefined
                    || error.code() == ErrorCode.CANCELLED
                    || error.code() == ErrorCode.TIMED_OUT) {
                throw error.within("in the materialized view " + view.name().table());
            }
            throw SqlError.of(
                            ErrorCode.STILL_IN_USE,
                            "the materialized view %s would no longer work: %s",
                            view.name().table(),
                            error.reason())
                    .withHint("drop the view first, or replace it");
        }
    }

    private void refill(Relation.View view, BoundView bound, Turn turn) {
        long id = resources.store().newTableId();
        turn.edit(edit -> {
            bound.fill(id, turn.now().get(), turn.commit(), edit, turn.cancellation());
            edit.define(_ -> List.of(new CatalogChange.Put(view.keptAs(bound.as(id)))));
        });
    }

    private void dropOrphans(Turn turn) {
        Catalog catalog = turn.now().get().catalog();
        Set<Long> owners =
                Stream.concat(
                                ViewOrder.of(catalog).stream()
                                        .map(view -> view.maintained().orElseThrow().id()),
                                catalog.jobs().values().stream().map(Job::id))
                        .collect(Collectors.toSet());
        Set<String> owned =
                owners.stream().map(TableName::stateDatabase).collect(Collectors.toSet());
        List<CatalogChange> drops =
                catalog.databases().keySet().stream()
                        .filter(name -> TableName.holdsState(name) && !owned.contains(name))
                        .<CatalogChange>map(CatalogChange.DropDatabase::new)
                        .toList();
        turn.edit(edit -> edit.define(_ -> drops));
        List.copyOf(running.keySet()).stream()
                .filter(id -> !owners.contains(id))
                .forEach(this::release);
    }

    private void release(long id) {
        Optional.ofNullable(running.remove(id)).ifPresent(each -> each.flow().close());
    }

    private static void within(Relation.View view, Runnable work) {
        try {
            work.run();
        } catch (SqlError error) {
            throw error.within("in the materialized view " + view.name().table());
        }
    }
}
