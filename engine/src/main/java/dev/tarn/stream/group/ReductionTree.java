package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.Multiset;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.Hashing;
import dev.tarn.vector.key.KeyIndex;
import dev.tarn.vector.sort.RadixSorter;
import dev.tarn.vector.sort.SortColumn;
import dev.tarn.vector.sort.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Keeps a reduction under retractions at a cost that is logarithmic in the size of a group. Its
/// rows are dealt by their hash to the leaves of a tree, and each node keeps its children's partial
/// results, so a change recomputes one leaf and the nodes above it. As a group grows, so does its
/// depth. A small one is a single leaf.
///
/// A node's *path* is a 1, and then five bits for each step down from the root.
final class ReductionTree implements Recomputation {
    private static final int STEP_BITS = 5;
    private static final int MOST_LEAF_ROWS = 128;
    private static final long ROOT = 1;
    private static final List<Type> NODE = StateShape.longs(2);

    private final List<Type> types;
    private final Reduction reduction;
    private final Multiset leaves;

    /// Under a group and a path: a child's path, and one row of its partial result.
    private final StateTable nodes;

    /// Distinct nodes of the groups at hand.
    private record Nodes(int[] groups, long[] paths) {
        Batch asKeys(Touched touched) {
            return Batch.of(
                    groups.length,
                    List.of(LongVector.of(Rows.take(touched.ids(), groups)), LongVector.of(paths)));
        }

        Nodes take(int[] taken) {
            return new Nodes(Rows.take(groups, taken), Rows.take(paths, taken));
        }

        Groups distinct(Touched touched) {
            return Groups.of(NODE, asKeys(touched));
        }

        Nodes parents() {
            return new Nodes(
                    groups, Arrays.stream(paths).map(path -> path >>> STEP_BITS).toArray());
        }
    }

    ReductionTree(Operator owner, List<Type> types, Reduction reduction) {
        this.types = types;
        this.reduction = reduction;
        leaves =
                new Multiset(
                        owner.newState(
                                "leaves",
                                Multiset.shape(StateShape.concat(NODE, types), NODE.size(), 0)));
        nodes =
                owner.newState(
                        "nodes",
                        StateShape.bag(
                                NODE,
                                StateShape.concat(StateShape.longs(1), reduction.partialTypes())));
    }

    static int depthFor(long rowCount) {
        int depth = 0;
        for (long leafRows = rowCount; leafRows > MOST_LEAF_ROWS; leafRows >>= STEP_BITS) {
            depth++;
        }
        return depth;
    }

    @Override
    public Grouped update(Touched groups, Grouped changes) {
        int[] deepened =
                Changes.where(
                        groups.count(),
                        group -> groups.depths()[group] > groups.oldDepths()[group]);
        Grouped all = Grouped.concat(types, List.of(takeOut(groups, deepened), changes));
        long[] hashes = Hashing.ofRows(types, all.rows().columns(), all.size());
        var places = new Nodes(all.groups(), new long[all.size()]);
        Arrays.setAll(
                places.paths(), row -> leafOf(hashes[row], groups.depths()[all.groups()[row]]));
        leaves.update(
                Changes.weighted(
                        places.asKeys(groups).beside(all.rows()), Changes.weights(all.rows())));

        Nodes level = touchedLeaves(groups, places);
        Buckets found = leaves.table().find(level.asKeys(groups));
        Batch rows =
                leaves.read(found.rows(), NODE.size())
                        .append(List.of(LongVector.of(leaves.table().ids(found.rows()))));
        return climb(
                groups, level, reduction.ofRows(Grouped.of(found, rows), level.groups().length));
    }

    @Override
    public void forget(Touched groups) {
        takeOut(groups, Rows.range(0, groups.count()));
    }

    /// A group without changes has one too, so that its result is worked out like any other.
    private static Nodes touchedLeaves(Touched groups, Nodes places) {
        Nodes changed = places.take(places.distinct(groups).firstRows());
        boolean[] hasChanges = new boolean[groups.count()];
        Rows.mark(hasChanges, changed.groups());
        int[] others = Rows.where(hasChanges, false);
        return new Nodes(
                IntStream.concat(Arrays.stream(changed.groups()), Arrays.stream(others)).toArray(),
                LongStream.concat(
                                Arrays.stream(changed.paths()),
                                Arrays.stream(others)
                                        .mapToLong(group -> leafOf(0, groups.depths()[group])))
                        .toArray());
    }

    /// Stores the new partial results of some nodes, and recomputes those above them, up to the
    /// roots.
    private Grouped climb(Touched groups, Nodes level, Grouped partials) {
        Grouped ofRoots =
                partials.take(
                                Changes.where(
                                        partials.size(),
                                        row -> level.paths()[partials.groups()[row]] == ROOT))
                        .renumbered(level.groups());
        Nodes children =
                level.take(
                        Changes.where(level.groups().length, node -> level.paths()[node] != ROOT));
        if (children.groups().length == 0) {
            return ofRoots;
        }
        Nodes parents = children.parents().take(children.parents().distinct(groups).firstRows());
        removeStale(groups, parents, children);
        Grouped fresh =
                partials.take(
                        Changes.where(
                                partials.size(),
                                row -> level.paths()[partials.groups()[row]] != ROOT));
        Nodes owners = level.take(fresh.groups());
        nodes.add(
                owners.parents()
                        .asKeys(groups)
                        .append(List.of(LongVector.of(owners.paths())))
                        .beside(fresh.rows()));

        Buckets found = nodes.find(parents.asKeys(groups));
        Batch rows = nodes.read(found.rows(), NODE.size() + 1, nodes.shape().types().size());
        Grouped above =
                climb(
                        groups,
                        parents,
                        reduction.ofPartials(Grouped.of(found, rows), parents.groups().length));
        return Grouped.concat(reduction.partialTypes(), List.of(ofRoots, above));
    }

    private void removeStale(Touched groups, Nodes parents, Nodes children) {
        KeyIndex stale = KeyIndex.of(NODE);
        stale.add(children.asKeys(groups).columns());
        Buckets found = nodes.find(parents.asKeys(groups));
        int[] numbers = stale.find(childrenIn(found, parents).asKeys(groups).columns());
        nodes.remove(
                Rows.take(
                        found.rows(),
                        Changes.where(numbers.length, row -> numbers[row] != KeyIndex.MISSING)));
    }

    /// Removes the trees of some groups, and gives their rows, oldest first.
    private Grouped takeOut(Touched groups, int[] chosen) {
        List<Grouped> taken = new ArrayList<>();
        var level = new Nodes(chosen, Changes.filled(chosen.length, ROOT));
        while (level.groups().length > 0) {
            Buckets rows = leaves.table().find(level.asKeys(groups));
            Batch withIds =
                    leaves.read(rows.rows(), NODE.size())
                            .append(List.of(LongVector.of(leaves.table().ids(rows.rows()))));
            taken.add(Grouped.of(rows, withIds).renumbered(level.groups()));
            leaves.table().remove(rows.rows());
            Buckets found = nodes.find(level.asKeys(groups));
            Nodes children = childrenIn(found, level);
            nodes.remove(found.rows());
            level = children.take(children.distinct(groups).firstRows());
        }
        Grouped all = Grouped.concat(StateShape.concat(types, StateShape.longs(1)), taken);
        Grouped sorted =
                all.take(
                        RadixSorter.sort(
                                        List.of(
                                                SortColumn.ascending(
                                                        IntegerType.BIGINT,
                                                        all.rows().column(types.size()))),
                                        all.size(),
                                        Threads.CALLER)
                                .order());
        return new Grouped(sorted.groups(), Changes.columns(sorted.rows(), 0, types.size()));
    }

    private Nodes childrenIn(Buckets found, Nodes parents) {
        return new Nodes(
                Rows.take(parents.groups(), Grouped.bucketOfEach(found)),
                Changes.longs(nodes.read(found.rows(), NODE.size(), NODE.size() + 1).column(0)));
    }

    private static long leafOf(long hash, long depth) {
        long firstLeaf = ROOT << (STEP_BITS * depth);
        return firstLeaf | (hash & (firstLeaf - 1));
    }
}
