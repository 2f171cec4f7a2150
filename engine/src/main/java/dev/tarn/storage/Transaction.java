package dev.tarn.storage;

import dev.tarn.connector.Cancellation;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.storage.commit.Core;
import dev.tarn.storage.commit.Draft;
import dev.tarn.storage.commit.Forwardings;
import dev.tarn.storage.commit.Pins;
import dev.tarn.storage.commit.Request;
import dev.tarn.storage.commit.Step;
import dev.tarn.storage.part.Workspace;
import dev.tarn.storage.state.State;
import dev.tarn.storage.upkeep.Tidying;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/// Statements that see one snapshot and their own changes, and commit as one. It takes no lock: its
/// steps are applied to a state of its own, and at the end once more to the latest, where they
/// refuse to overwrite what others have committed meanwhile.
public final class Transaction {
    private static final int STATEMENTS_BETWEEN_TIDYING = 16;

    private final Core core;
    private final Destination log;
    private final Workspace workspace;
    private final Pins.Pin pin;
    private final Forwardings forwardings = new Forwardings();
    private final List<Step> steps = new ArrayList<>();
    private final Map<Long, Integer> statementsByTable = new HashMap<>();
    private final Set<String> operations = new HashSet<>();
    private State own;
    private int openSnapshots;
    private boolean ended;

    Transaction(Core core, Destination log) {
        this.core = core;
        this.log = log;
        workspace = new Workspace(core.folder());
        pin = core.pins().pinWith(workspace::holds);
        own = pin.state();
    }

    /// What it sees now. That stays readable after the transaction has ended.
    public synchronized Snapshot snapshot() {
        checkOpen();
        openSnapshots++;
        return new Snapshot(
                core,
                own,
                OptionalLong.of(own.stamp().number()),
                !steps.isEmpty(),
                this::take,
                this::closeSnapshot);
    }

    /// Ends it, whether or not this succeeds.
    public synchronized void commit(Cancellation cancellation) {
        checkOpen();
        try {
            if (!steps.isEmpty()) {
                String operation =
                        operations.size() == 1 ? operations.iterator().next() : "TRANSACTION";
                log.take(
                        new Request(Optional.of(operation), steps, workspace, cancellation),
                        statementsByTable.keySet());
            }
        } finally {
            rollback();
        }
    }

    public synchronized void rollback() {
        if (!ended) {
            ended = true;
            releaseIfUnused();
        }
    }

    private synchronized void take(Request request, Set<Long> tableIds) {
        checkOpen();
        List<Step> taken = new ArrayList<>(request.steps());
        State next = apply(own, request.steps(), request);
        for (long tableId : tableIds) {
            if (statementsByTable.merge(tableId, 1, Integer::sum) % STATEMENTS_BETWEEN_TIDYING
                    == 0) {
                next = tidy(next, tableId, request, taken);
            }
        }
        own = next;
        steps.addAll(taken);
        request.operation().ifPresent(operations::add);
        workspace.adopt(request.workspace());
    }

    /// Adds the steps that it applies to `taken`.
    private State tidy(State untidy, long tableId, Request request, List<Step> taken) {
        State state = untidy;
        List<Step> merges = List.of(Tidying.ofMarks(tableId, core.sizes()));
        while (!merges.isEmpty()) {
            state = apply(state, merges, request);
            taken.addAll(merges);
            merges =
                    Tidying.ofParts(
                            state.find(tableId).orElseThrow(),
                            ownCommit(),
                            request.workspace(),
                            core.sizes(),
                            request.cancellation());
        }
        return state;
    }

    private State apply(State state, List<Step> some, Request request) {
        var part =
                new Request(request.operation(), some, request.workspace(), request.cancellation());
        return new Draft(state, ownCommit(), part, forwardings).run();
    }

    private long ownCommit() {
        return own.stamp().number() + 1;
    }

    private synchronized void closeSnapshot() {
        openSnapshots--;
        releaseIfUnused();
    }

    private void releaseIfUnused() {
        if (ended && openSnapshots == 0) {
            pin.close();
            workspace.close();
        }
    }

    private void checkOpen() {
        if (ended) {
            throw SqlError.of(ErrorCode.INVALID_TRANSACTION_STATE, "the transaction has ended");
        }
    }
}
