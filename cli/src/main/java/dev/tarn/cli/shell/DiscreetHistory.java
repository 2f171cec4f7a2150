package dev.tarn.cli.shell;

import dev.tarn.error.Secrets;
import java.time.Instant;
import org.jline.reader.impl.history.DefaultHistory;

/// A history that keeps no password.
final class DiscreetHistory extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
        super.add(time, Secrets.hide(line));
    }
}
