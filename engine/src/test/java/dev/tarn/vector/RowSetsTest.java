package dev.tarn.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowSetsTest {
    @Test
    void bitsAgreeWithLists() {
        var random = new Random(1);
        for (int round = 0; round < 500; round++) {
            int size = 1 + random.nextInt(300);
            int first = random.nextInt(200);
            BitSet nullRows = some(random, random.nextInt(first + size + 1));
            Nulls nulls = Nulls.of(nullRows);
            var rows = new RowBits(some(random, size).toLongArray());
            var places = new RowBits(some(random, rows.count()).toLongArray());

            assertThat(nulls.select(first, rows).rows())
                    .isEqualTo(nulls.take(first, rows.rows()).rows())
                    .isEqualTo(
                            IntStream.range(0, rows.count())
                                    .filter(place -> nullRows.get(first + rows.rows()[place]))
                                    .toArray());
            assertThat(nulls.slice(first, first + size).toBitSet())
                    .isEqualTo(nullRows.get(first, first + size));
            assertThat(nulls.otherRows(first + size))
                    .isEqualTo(Rows.complement(nulls.rows(), first + size))
                    .isEqualTo(
                            IntStream.range(0, first + size)
                                    .filter(row -> !nullRows.get(row))
                                    .toArray());
            assertThat(rows.at(places).rows())
                    .isEqualTo(rows.rowsAt(places.rows()))
                    .isEqualTo(Rows.take(rows.rows(), places.rows()));
        }
    }

    private static BitSet some(Random random, int size) {
        int tenths = random.nextInt(11);
        var bits = new BitSet();
        IntStream.range(0, size).filter(_ -> random.nextInt(10) < tenths).forEach(bits::set);
        return bits;
    }
}
