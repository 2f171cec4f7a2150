package dev.tarn.storage.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.storage.rig.FailingDisk;
import dev.tarn.storage.rig.Rig;
import dev.tarn.storage.write.Sizes;
import dev.tarn.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StretchScanTest {
    @Test
    void aBatchOfTextThatCompressesWellIsStillSmall() {
        try (var rig = new Rig(new FailingDisk(1), Rig.FOLDER, Sizes.DEFAULT)) {
            rig.run(
                    "CREATE TABLE t AS SELECT repeat('abcdefgh', 125) || i AS s FROM range(20000)"
                            + " r(i)");
            var request =
                    new ScanRequest(List.of(0), List.of(), Batch.DEFAULT_ROWS, new Cancellation());
            List<Long> sizes = new ArrayList<>();
            try (Source source =
                    new StoredSource("t", rig.table("t"), Reading.Plain.CURRENT).open(request)) {
                for (var morsel = source.claim(); morsel.isPresent(); morsel = source.claim()) {
                    morsel.get().read(batch -> sizes.add(batch.retainedBytes()));
                }
            }
            assertThat(sizes).isNotEmpty().allMatch(bytes -> bytes <= 4 << 20);
        }
    }
}
