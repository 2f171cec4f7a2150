package dev.tarn.bind.query.source;

import dev.tarn.connector.ForwardingSource;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.error.SqlError;

/// A stored table that a hint asks to follow, in a statement that was not yet bound as a stream.
public record Endless(TableSource rows) implements ForwardingSource {
    @Override
    public boolean isBounded() {
        return false;
    }

    @Override
    public boolean isStream() {
        return true;
    }

    @Override
    public Source open(ScanRequest request) {
        throw SqlError.unsupported("following a table in this kind of statement");
    }
}
