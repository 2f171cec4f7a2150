package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.Multiset;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.KeyIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Keeps a reduction under retractions at a cost that is logarithmic in the size of a group. Its
/// rows lie in the leaves of a tree, and each node keeps its children's partial results, so a
/// change recomputes one leaf and the nodes above it. The tree grows to the right, and gets a new
/// root when it is full.
///
/// The nodes of a level are numbered from 0, and node `n` has the children `32n` to `32n + 31`.
final class ReductionTree implements Recomputation {
    /// With no more rows than this, a group is a single leaf.
    static final int MOST_ROWS_OF_SMALL_GROUP = 128;

    private static final int STEP_BITS = 5;
    private static final int LEVEL_SHIFT = 56;
    private static final List<Type> NODE = StateShape.longs(2);

    private final Reduction reduction;
    private final Multiset leaves;
    private final LeafPlaces places;

    /// Under a group and a node: a child's number, and one row of its partial result.
    private final StateTable nodes;

    /// Some nodes of one level, of the groups at hand.
    private record Nodes(int level, int[] groups, long[] numbers) {
        int count() {
            return groups.length;
        }

        Batch asKeys(Touched touched) {
            long[] names =
                    Arrays.stream(numbers)
                            .map(number -> ((long) level << LEVEL_SHIFT) | number)
                            .toArray();
            return Batch.of(
                    count(),
                    List.of(LongVector.of(Rows.take(touched.ids(), groups)), LongVector.of(names)));
        }

        Nodes take(int[] taken) {
            return new Nodes(level, Rows.take(groups, taken), Rows.take(numbers, taken));
        }

        Nodes distinct(Touched touched) {
            return take(Groups.of(NODE, asKeys(touched)).firstRows());
        }

        Nodes parents() {
            return new Nodes(
                    level + 1,
                    groups,
                    Arrays.stream(numbers).map(number -> number >>> STEP_BITS).toArray());
        }

        /// These, and the first node of some groups.
        Nodes withFirstOf(int[] more) {
            return new Nodes(
                    level,
                    IntStream.concat(Arrays.stream(groups), Arrays.stream(more)).toArray(),
                    Arrays.copyOf(numbers, count() + more.length));
        }
    }

    ReductionTree(Operator owner, List<Type> types, Reduction reduction) {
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
        places = new LeafPlaces(owner, types);
    }

    @Override
    public Grouped update(Touched groups, Grouped changes) {
        int[] grown =
                Changes.where(
                        groups.count(),
                        group -> groups.isLarge()[group] > groups.wasLarge()[group]);
        if (grown.length > 0) {
            Buckets held =
                    leaves.table().find(new Nodes(0, grown, new long[grown.length]).asKeys(groups));
            places.adopt(
                    groups,
                    grown,
                    Grouped.of(held, leaves.read(held.rows(), NODE.size())).renumbered(grown));
        }
        LeafPlaces.Placed placed = places.place(groups, changes);
        var homes = new Nodes(0, changes.groups(), placed.leafOfRow());
        leaves.update(
                Changes.weighted(
                        homes.asKeys(groups).beside(changes.rows()),
                        Changes.weights(changes.rows())));

        // Leaf 0 takes an old root up under a new one, and gives a group without changes its
        // result.
        int[] heights = heightsOf(placed.lastLeaves());
        int[] oldHeights = heightsOf(placed.oldLastLeaves());
        boolean[] hasChanges = new boolean[groups.count()];
        Nodes moved = mayHaveMoved(groups, homes, changes);
        Rows.mark(hasChanges, moved.groups());
        Nodes touched =
                moved.withFirstOf(
                                Changes.where(
                                        groups.count(),
                                        group ->
                                                !hasChanges[group]
                                                        || heights[group] > oldHeights[group]))
                        .distinct(groups);
        Buckets found = leaves.table().find(touched.asKeys(groups));
        Batch rows =
                leaves.read(found.rows(), NODE.size())
                        .append(List.of(LongVector.of(leaves.table().ids(found.rows()))));
        return climb(
                groups,
                heights,
                touched,
                reduction.ofRows(Grouped.of(found, rows), touched.count()));
    }

    @Override
    public void forget(Touched groups) {
        int[] heights = heightsOf(places.forget(groups));
        var below = new Nodes(0, new int[0], new long[0]);
        for (int level = Arrays.stream(heights).max().orElse(0); ; level--) {
            int height = level;
            Nodes here =
                    new Nodes(level, below.groups(), below.numbers())
                            .withFirstOf(
                                    Changes.where(
                                            heights.length, group -> heights[group] == height));
            if (level == 0) {
                leaves.table().remove(leaves.table().find(here.asKeys(groups)).rows());
                return;
            }
            Buckets found = nodes.find(here.asKeys(groups));
            below = childrenIn(found, here).distinct(groups);
            nodes.remove(found.rows());
        }
    }

    /// The leaves of some changes, without those whose extremes they do not reach.
    private Nodes mayHaveMoved(Touched groups, Nodes homes, Grouped changes) {
        Optional<Reduction.Extremes> extremes = reduction.extremes();
        if (extremes.isEmpty() || groups.largeOnes().length == 0) {
            return homes;
        }
        Nodes parents = homes.parents().distinct(groups);
        Buckets found = nodes.find(parents.asKeys(groups));
        KeyIndex known = KeyIndex.of(NODE);
        known.add(childrenIn(found, parents).asKeys(groups).columns());
        int[] leafOfRow = known.find(homes.asKeys(groups).columns());
        int[] rows = KeyIndex.rowsFound(leafOfRow);
        boolean[] reached =
                extremes.get()
                        .areReached(
                                nodes.read(
                                        found.rows(),
                                        NODE.size() + 1,
                                        nodes.shape().types().size()),
                                new Grouped(leafOfRow, changes.rows()).take(rows));
        return homes.take(
                Changes.where(
                        leafOfRow.length,
                        row -> leafOfRow[row] == KeyIndex.MISSING || reached[leafOfRow[row]]));
    }

    /// Stores the new partial results of some nodes, and recomputes those above them, up to the
    /// roots.
    private Grouped climb(Touched groups, int[] heights, Nodes changed, Grouped partials) {
        IntPredicate isRoot = node -> heights[changed.groups()[node]] == changed.level();
        Grouped ofRoots =
                partials.take(
                                Changes.where(
                                        partials.size(),
                                        row -> isRoot.test(partials.groups()[row])))
                        .renumbered(changed.groups());
        Nodes children = changed.take(Changes.where(changed.count(), isRoot.negate()));
        if (children.count() == 0) {
            return ofRoots;
        }
        Nodes parents = children.parents().distinct(groups);
        removeStale(groups, parents, children);
        Grouped fresh =
                partials.take(
                        Changes.where(
                                partials.size(), row -> !isRoot.test(partials.groups()[row])));
        Nodes owners = changed.take(fresh.groups());
        nodes.add(
                owners.parents()
                        .asKeys(groups)
                        .append(List.of(LongVector.of(owners.numbers())))
                        .beside(fresh.rows()));

        Buckets found = nodes.find(parents.asKeys(groups));
        Batch rows = nodes.read(found.rows(), NODE.size() + 1, nodes.shape().types().size());
        Grouped above =
                climb(
                        groups,
                        heights,
                        parents,
                        reduction.ofPartials(Grouped.of(found, rows), parents.count()));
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

    private Nodes childrenIn(Buckets found, Nodes parents) {
        return new Nodes(
                parents.level() - 1,
                Rows.take(parents.groups(), Grouped.bucketOfEach(found)),
                Changes.longs(nodes.read(found.rows(), NODE.size(), NODE.size() + 1).column(0)));
    }

    /// The level of each root.
    private static int[] heightsOf(long[] lastLeaves) {
        return Arrays.stream(lastLeaves)
                .mapToInt(last ->
                        Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(last), STEP_BITS))
                .toArray();
    }
}
